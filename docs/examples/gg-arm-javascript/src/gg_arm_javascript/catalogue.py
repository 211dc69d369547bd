"""Builds the catalogue from the doclets that `jsdoc --explain` prints."""

import html
import json
import tempfile
from collections import defaultdict
from pathlib import Path

from gg_arm_javascript import toolchain
from gg_arm_javascript.prepare import specifier
from gg_arm_javascript.sdk import spell
from gg_core.arm import (
    CodeModule,
    FailureDoc,
    FunctionDoc,
    Host,
    Json,
    MemberDoc,
    ModuleDoc,
    Sdk,
    SignatureDoc,
    TypeDoc,
    split_brief,
)

IMPORT_LINE = 'import * as gg from "gg";'
OPTION = "$options."


def sdk_catalogue(sdk: Sdk, host: Host) -> list[ModuleDoc]:
    files = {module.id: sdk.folder / f"gg/{module.id}.js" for module in sdk.modules}
    files[""] = sdk.folder / "index.js"
    doclets = _run_jsdoc(list(files.values()), host)
    return [
        _module(id_, f"gg.{spell(id_)}".rstrip("."), IMPORT_LINE, doclets[file])
        for id_, file in files.items()
    ]


def module_catalogue(module: CodeModule, host: Host) -> ModuleDoc:
    line = f'import * as {spell(module.name)} from "{specifier(module)}";'
    doclets = _run_jsdoc([module.path], host)[module.path]
    return _module(module.name, specifier(module), line, doclets)


def _run_jsdoc(files: list[Path], host: Host) -> dict[Path, list[Json]]:
    node, tools = toolchain.install()
    jsdoc = tools / "node_modules/jsdoc/jsdoc.js"
    command: list[str | Path] = [node / "bin/node", jsdoc, "--explain", *files]
    with tempfile.TemporaryDirectory() as folder:
        done = host.run(command, Path(folder), read=[node, tools, *files], max_output=1 << 28)
    by_file = defaultdict(list)
    for doclet in json.loads(done.check("JSDoc").stdout):
        if meta := doclet.get("meta"):
            by_file[Path(meta["path"], meta["filename"])].append(doclet)
    return by_file


def _module(id_: str, path: str, import_line: str, doclets: list[Json]) -> ModuleDoc:
    header: Json = next((doclet for doclet in doclets if doclet["kind"] == "module"), {})
    exported = [d for d in doclets if d["meta"]["code"].get("name", "").startswith("exports.")]
    return ModuleDoc(
        id_,
        path,
        import_line,
        *split_brief(_text(header)),
        functions=tuple(_function(doclet) for doclet in exported if _is_function(doclet)),
        types=tuple(_type(doclet) for doclet in doclets if doclet["kind"] == "typedef"),
    )


def _is_function(doclet: Json) -> bool:
    return doclet["kind"] == "function" or "params" in doclet


def _function(doclet: Json) -> FunctionDoc:
    parameters = tuple(map(_member, doclet.get("params", ())))
    names = [each.name for each in parameters if not each.by_name]
    if options := [each.name for each in parameters if each.by_name]:
        names.append(f"{{ {', '.join(options)} }} = {{}}")
    returns = doclet.get("returns", [{}])[0]
    result = _type_text(returns)
    text = f"{doclet['name']}({', '.join(names)})" + (f": {result}" if result else "")
    return FunctionDoc(
        doclet["name"],
        (SignatureDoc(text, parameters, result),),
        *split_brief(_text(doclet)),
        returns=_text(returns),
        failures=tuple(
            FailureDoc(_type_text(tag), _text(tag)) for tag in doclet.get("exceptions", ())
        ),
    )


def _type(doclet: Json) -> TypeDoc:
    return TypeDoc(
        doclet["name"],
        f"@typedef {{{_type_text(doclet)}}} {doclet['name']}",
        *split_brief(_text(doclet)),
        members=tuple(map(_member, doclet.get("properties", ()))),
    )


def _member(tag: Json) -> MemberDoc:
    name = tag.get("name", "")
    return MemberDoc(
        name.removeprefix(OPTION), _type_text(tag), _text(tag), by_name=name.startswith(OPTION)
    )


def _type_text(tag: Json) -> str:
    return " | ".join(tag.get("type", {}).get("names", ()))


def _text(tag: Json) -> str:
    return html.unescape(tag.get("description") or "")
