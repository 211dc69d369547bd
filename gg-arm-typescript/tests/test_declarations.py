"""Whatever tsc accepts exists when the program runs, and what it rejects gets the right notice."""

import json
import re

import pytest

from gg_arm_typescript.toolchain import TOOLS

MODULES = re.findall(r'declare module "(\S+)"', (TOOLS / "node.d.ts").read_text())
IMPORTS = "".join(f'import * as m{index} from "{name}";\n' for index, name in enumerate(MODULES))
IMPORTS += 'import fs from "fs"; import readline from "readline"; import stream from "stream";\n'
INSTANCES = [
    *("Buffer.alloc(0)", "new TextDecoder()", "new TextEncoder()", "new DOMException()"),
    *('new URL("http://a/")', "new URLSearchParams()", "new Error()", "/a/", "(() => 1)"),
    *("new WeakRef({})", "new FinalizationRegistry(() => {})", "[].values()", "process.stdout"),
    *("new Intl.Collator()", "new Intl.DateTimeFormat()", "new Intl.NumberFormat()"),
    *("new Intl.PluralRules()", "new Intl.ListFormat()", "new Intl.RelativeTimeFormat()"),
    *("new Intl.Segmenter()", "new Intl.DurationFormat()", 'new Intl.Locale("en")'),
    'new Intl.DisplayNames("en", { type: "region" })',
    *('fs.statSync("/tmp")', "fs.promises", "new stream.Readable()", "new stream.Writable()"),
    *("new stream.Transform()", "readline.createInterface({ input: stream.Readable.from([]) })"),
    *(f"m{index}" for index in range(len(MODULES))),
]
# The first two are not declared. The others declare members that only their instances have.
UNCHECKED = re.compile(r"InternalError|__core-js|(SuppressedError|Iterator|Intl\.\w+)\.prototype")
LISTER = """
function names(value: any): string[] {
  if (!value) return [];
  return [...Object.getOwnPropertyNames(value), ...names(Object.getPrototypeOf(value))];
}
const found: Record<string, string[]> = {};
function visit(path: string, value: any) {
  if (Object(value) === value) found[path] = names(value);
  if (value?.prototype) found[`${path}.prototype`] = names(value.prototype);
}
for (const name of Object.getOwnPropertyNames(globalThis)) visit(name, (globalThis as any)[name]);
for (const name of Object.getOwnPropertyNames(Intl)) visit(`Intl.${name}`, (Intl as any)[name]);
"""


def test_every_declared_member_exists(play, workspace):
    visits = "".join(f"found[{json.dumps(each)}] = names({each});\n" for each in INSTANCES)
    save = 'gg.files.writeFile("found.json", JSON.stringify(found));'
    turn, _ = play(IMPORTS + LISTER + visits + save)
    assert turn.error_type is None, turn.messages
    found = json.loads((workspace / "found.json").read_text())

    # tsc says which of a value's declared methods are not among those that the guest listed.
    source = IMPORTS + (
        "type Methods<T> = 0 extends 1 & T ? never : "
        "{ [K in keyof T & string]: T[K] extends Function ? K : never }[keyof T & string];\n"
        "const methods = <T,>(value: T) => null! as Methods<T>;\n"
        f"const globals: {_union(found['globalThis'])} = null! as keyof typeof globalThis;\n"
    )
    for value, names in found.items():
        if not UNCHECKED.match(value):
            source += f"{{ const name: {_union(names)} = methods({value}); }}\n"
    assert len(found) > 150
    turn, said = play(source)
    assert turn.error_type is None, list(said.values())


def _union(names):
    return " | ".join(map(json.dumps, sorted({*names, "prototype"})))


@pytest.mark.parametrize(
    ("source", "notice"),
    [
        ('const { execSync } = require("child_process");', "another process"),
        ('import "node:https";', "network"),
        ('await fetch("/");', "network"),
        ('import yaml from "js-yaml"; yaml;', '"js-yaml"'),
        ('import { Worker } from "node:worker_threads"; Worker;', '"worker_threads"'),
        ('const fs = require("fs");', None),
        ('import { cells } from "lib/gone"; cells;', None),
        ("__dirname; document; http;", None),
    ],
)
def test_what_is_missing_is_named_without_advice_to_install_types(play, source, notice):
    turn, said = play(source)
    assert turn.error_type == "compile_error"
    assert "Do you need" not in "".join(said.values())
    assert notice in said["Notice"] if notice else "Notice" not in said
