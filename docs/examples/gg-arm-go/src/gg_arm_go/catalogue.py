"""Builds the catalogue with go/doc, which `tools/reader.go` calls in the sandbox."""

import tempfile
from pathlib import Path

from gg_arm_go.naming import NAMING
from gg_arm_go.prepare import Build, build_sdk
from gg_core import arm

READER = Path(__file__).parent / "tools/reader.go"


def sdk_catalogue(sdk: arm.Sdk, host: arm.Host) -> list[arm.ModuleDoc]:
    paths = {"": "gg"} | {module.id: f"gg/{NAMING.module(module.id)}" for module in sdk.modules}
    return _read({id_: (path, sdk.folder / f"{path}.go") for id_, path in paths.items()}, sdk, host)


def module_catalogue(module: arm.CodeModule, sdk: arm.Sdk, host: arm.Host) -> arm.ModuleDoc:
    return _read({module.name: (f"lib/{module.name}", module.path)}, sdk, host)[0]


def _read(files: dict[str, tuple[str, Path]], sdk: arm.Sdk, host: arm.Host) -> list[arm.ModuleDoc]:
    sources = {path: file.read_bytes().decode() for path, file in files.values()}
    with tempfile.TemporaryDirectory() as folder:
        reader = Build(Path(folder), [build_sdk(sdk, host)], host).link(READER)
        assert isinstance(reader, arm.Executable), reader
        done = host.execute(arm.Executable(reader.guest, {"": " ".join(sources), **sources}))
    assert not done.failed, done.stderr
    found = zip(files, done.results, strict=True)
    return [arm.read_module_doc(each, "*gg.ApiError", id=id_) for id_, each in found]
