"""Builds the catalogue from what YARD finds, through `tools/catalogue.rb`."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path

from gg_arm_ruby.naming import constant
from gg_arm_ruby.yard import find_yard
from gg_core.arm import CodeModule, Host, Json, ModuleDoc, Sdk, read_module_doc

READER = Path(__file__).parent / "tools/catalogue.rb"


def sdk_catalogue(sdk: Sdk, host: Host) -> list[ModuleDoc]:
    files = {"": sdk.folder / "gg.rb"} | {m.id: sdk.folder / f"gg/{m.id}.rb" for m in sdk.modules}
    return [
        read_module_doc(
            found, id=id_, path=f"GG::{constant(id_)}".rstrip(":"), import_line='require "gg"'
        )
        for id_, found in zip(files, _read(list(files.values()), host), strict=True)
    ]


def module_catalogue(module: CodeModule, host: Host) -> ModuleDoc:
    [found] = _read([module.path], host)
    path = f"lib/{module.name}"
    return read_module_doc(found, id=module.name, path=path, import_line=f'require "{path}"')


def _read(files: list[Path], host: Host) -> list[Json]:
    yard = find_yard()
    command: list[str | Path] = [yard.ruby, "-I", yard.library, READER, *files]
    read = [yard.prefix, yard.library, READER, *files]
    with tempfile.TemporaryDirectory(prefix="gg-yard-") as folder:
        host.run(command, Path(folder), read=read, timeout=600).check("YARD")
        return list(json.loads(Path(folder, "catalogue.json").read_bytes()))
