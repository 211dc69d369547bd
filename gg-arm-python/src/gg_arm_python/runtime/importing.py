"""Imports the packages `gg` and `lib`, whose source the host supplies.

gg-core's own modules are in the snapshot. Any other is filled one declaration at a time, when a
program first names it, so that a turn pays nothing for the tools that it does not call.
"""

import __future__

import io
import linecache
import sys
import types
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

import _gg

from . import bridge
from .errors import ApiError

_FLAGS = __future__.annotations.compiler_flag


def compile_file(source: str, path: str) -> types.CodeType:
    # `splitlines` would also split at characters that do not end a line of Python.
    lines = io.StringIO(source, newline=None).readlines()
    linecache.cache[path] = (len(source), None, lines, path)
    try:
        return compile(source, path, "exec", dont_inherit=True)
    except SyntaxError as error:
        # Python looks for the line on disk, where the workspace may have a file of the same name.
        if error.lineno:
            error.text = linecache.getline(path, error.lineno) or error.text
        raise


class _SdkModule(types.ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return dir(self)
        source = None if name.startswith("_") else bridge.resource(f"{self.__name__}.{name}")
        if source is None:
            message = f"module {self.__name__!r} has no attribute {name!r}"
            raise AttributeError(message, name=name, obj=self)
        if self is sdk:
            return add_module(name, [])
        _declare(self, source)
        return vars(self)[name]

    def __dir__(self) -> list[str]:
        return str(bridge.resource(f"{self.__name__}.")).split()


def add_module(name: str, declarations: list[str]) -> types.ModuleType:
    module = sys.modules[f"gg.{name}"] = _SdkModule(f"gg.{name}")
    vars(module).update(_gg=_gg, gg=sdk, __path__=[])
    setattr(sdk, name, module)
    for source in declarations:
        _declare(module, source)
    return module


def _declare(module: types.ModuleType, source: str) -> None:
    exec(compile(source, "gg/sdk.py", "exec", _FLAGS, dont_inherit=True), vars(module))


class Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        if name == "lib" and bridge.resource("lib"):
            # The workspace may have a package of the same name, which the modules then join.
            own = PathFinder.find_spec(name)
            joined = own and own.submodule_search_locations is not None
            return own if joined else ModuleSpec(name, loader, is_package=True)
        if name.startswith("lib.") and bridge.resource(_path(name)) is not None:
            return ModuleSpec(name, loader, origin=_path(name))
        if name.startswith("gg.") and name.count(".") == 1 and bridge.resource(name) is not None:
            return ModuleSpec(name, loader)
        return None

    def create_module(self, spec: ModuleSpec) -> types.ModuleType | None:
        return getattr(sdk, spec.name[3:]) if spec.name.startswith("gg.") else None

    def exec_module(self, module: types.ModuleType) -> None:
        if module.__name__.startswith("lib."):
            module.__file__ = path = _path(module.__name__)
            exec(compile_file(bridge.resource(path), path), vars(module))


def _path(name: str) -> str:
    return f"{name.removeprefix('lib.')}.py"


sdk = _SdkModule("gg")
vars(sdk).update(ApiError=ApiError, __path__=[])
