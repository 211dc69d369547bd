"""Reads the catalogue from tsc's checker, through `tools/catalogue.js`."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path

from gg_arm_typescript import toolchain
from gg_arm_typescript.naming import NAMING
from gg_arm_typescript.prepare import specifier
from gg_arm_typescript.sdk import DECLARATIONS
from gg_core.arm import CodeModule, Host, Json, ModuleDoc, Sdk, read_module_doc

IMPORT_LINE = 'import * as gg from "gg";'
# This leaves room for thousands of attached tools.
MAX_CATALOGUE_BYTES = 256 << 20
TIMEOUT_SECS = 600


def sdk_catalogue(sdk: Sdk, host: Host) -> list[ModuleDoc]:
    ids = {NAMING.spell(module.id): module.id for module in sdk.modules} | {"": ""}
    modules = []
    for found in _read([sdk.folder / DECLARATIONS], host):
        id_, path = ids[found["name"]], f"gg.{found['name']}".rstrip(".")
        modules.append(read_module_doc(found, id=id_, path=path, import_line=IMPORT_LINE))
    return modules


def module_catalogue(module: CodeModule, sdk: Sdk, host: Host) -> ModuleDoc:
    (found,) = _read([sdk.folder / DECLARATIONS, module.path], host)
    line = f'import * as {NAMING.spell(module.name)} from "{specifier(module)}";'
    return read_module_doc(found, id=module.name, path=specifier(module), import_line=line)


def _read(files: list[Path], host: Host) -> Json:
    node, tools = toolchain.NODE.install(), toolchain.install()
    with tempfile.TemporaryDirectory(prefix="gg-catalogue-") as folder:
        done = host.run(
            [node / "bin/node", tools / "catalogue.js", *files],
            Path(folder),
            read=[node, tools, *files],
            timeout=TIMEOUT_SECS,
            max_output=MAX_CATALOGUE_BYTES,
        )
    return json.loads(done.check("tsc's documentation reader").stdout)
