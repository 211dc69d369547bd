"""Keeps the standard library in memory, since its folder exists only during the build."""

import json
import marshal
import os
import sys
import types
import zlib
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, NamedTuple

_LEFT_OUT = {"test", "idlelib", "tkinter", "turtledemo", "ensurepip", "venv", "site-packages"}

AFTER_IMPORT: dict[str, Callable[[types.ModuleType], None]] = {}
"""Each function adapts the standard module of that name, once a program has imported it."""


class _Stored(NamedTuple):
    path: str
    code: bytes
    source: bytes


class Library:
    """A finder and loader for the Python files under a folder."""

    def __init__(self, root: str, package: str = "") -> None:
        self._modules: dict[str, _Stored] = {}
        for folder, folders, files in os.walk(os.path.join(root, package)):
            folders[:] = [name for name in folders if name not in _LEFT_OUT]
            for path in (os.path.join(folder, name) for name in files if name.endswith(".py")):
                name = os.path.relpath(path, root)[:-3].replace("/", ".").removesuffix(".__init__")
                with open(path, "rb") as file:
                    source = file.read()
                code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
                self._modules[name] = _Stored(path, code, zlib.compress(source))

    def install(self) -> None:
        finders: list[Any] = sys.meta_path
        finders.insert(finders.index(PathFinder), self)

    def adopt_imported(self) -> None:
        """Lets tracebacks show the source of the modules that were read from the folder."""
        for name, module in sys.modules.items():
            spec = getattr(module, "__spec__", None)
            if name in self._modules and spec and spec.origin == self._modules[name].path:
                vars(module)["__loader__"] = spec.loader = self

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if (stored := self._modules.get(name)) is None:
            return None
        loader: Any = self
        package = stored.path.endswith("/__init__.py")
        spec = ModuleSpec(name, loader, origin=stored.path, is_package=package)
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        exec(marshal.loads(self._modules[module.__name__].code), vars(module))
        if adapt := AFTER_IMPORT.get(module.__name__):
            adapt(module)

    def get_source(self, name: str) -> str:
        return zlib.decompress(self._modules[name].source).decode()


STANDARD = Library(os.path.dirname(os.path.dirname(json.__file__)))
GRIFFE = Library(os.path.dirname(os.path.dirname(__file__)), "griffe")
YAML = Library(os.path.dirname(os.path.dirname(__file__)), "yaml")
