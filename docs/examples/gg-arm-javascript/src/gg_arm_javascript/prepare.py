"""JavaScript needs no compiler: the guest checks the model's bytes, then runs the same bytes."""

from collections.abc import Mapping

from gg_core.arm import CodeModule, Executable, Host, Program, Rejection, Sdk
from gg_guest_js import (
    FolderModules,
    build_executable,
    check_modules,
)

ENTRY = "program.js"


def specifier(module: CodeModule) -> str:
    return f"lib/{module.name}.js"


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    own = {ENTRY: program.source} | {specifier(each): _text(each) for each in program.modules}
    modules = (own, *_sdk_modules(sdk))
    return check_modules(host, ENTRY, *modules) or build_executable(ENTRY, *modules)


def wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Rejection | None:
    name = specifier(module)
    return check_modules(host, name, {name: _text(module)}, *_sdk_modules(sdk))


def _sdk_modules(sdk: Sdk) -> tuple[Mapping[str, str], ...]:
    files = FolderModules(sdk.folder)
    return {"gg": files["index.js"]}, files


def _text(module: CodeModule) -> str:
    return module.path.read_bytes().decode()
