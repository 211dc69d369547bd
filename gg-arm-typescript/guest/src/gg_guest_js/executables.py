"""Turns ES modules into something that the sandbox runs."""

from __future__ import annotations

import functools
import importlib.metadata
from collections import ChainMap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, cast

from attrs import frozen

from gg_core.arm import Executable, Guest

PACKAGE = Path(__file__).parent
# What the wheel's build made. This differs from PACKAGE in an editable install.
BUILT = Path(str(importlib.metadata.distribution("gg-guest-js").locate_file("gg_guest_js")))
# The engine measures only its stack in linear memory. The native stack is sized so that the
# engine's check, which throws a catchable RangeError, comes first.
GUEST = Guest(BUILT / "guest.wasm", shared=True, stack_bytes=256 << 20)


def build_executable(
    entry: str, *modules: Mapping[str, str], source_maps: Mapping[str, str] | None = None
) -> Executable:
    """Builds a program that starts at the module named `entry`.

    Each of `modules` maps names to text, and is asked only for what the program imports. The first
    that has a name wins.
    """
    layers: list[Any] = [{"gg:entry": entry}, _runtime(), LIBRARIES, *modules, _node_modules()]
    return Executable(GUEST, cast("Mapping[str, str]", ChainMap(*layers)), source_maps or {})


@frozen(eq=False)
class FolderModules(Mapping[str, str]):
    """Reads a folder's files on demand. A file's name is `prefix` and its relative path."""

    folder: Path
    prefix: str = ""
    suffix: str = ""
    """A file's path is its name and this suffix. With ".map", the mapping gives source maps."""

    def __getitem__(self, name: str) -> str:
        # A program chooses the name, so it must not lead out of the folder.
        relative = name.removeprefix(self.prefix) + self.suffix
        if not name.startswith(self.prefix) or {"", ".."} & set(relative.split("/")):
            raise KeyError(name)
        try:
            return (self.folder / relative).read_bytes().decode()
        except (OSError, ValueError):
            raise KeyError(name) from None

    def __iter__(self) -> Iterator[str]:
        for path in sorted(self.folder.rglob(f"*{self.suffix}")):
            if path.is_file():
                relative = path.relative_to(self.folder).as_posix()
                yield self.prefix + relative.removesuffix(self.suffix)

    def __len__(self) -> int:
        return sum(1 for _ in self)


LIBRARIES = FolderModules(BUILT / "libraries", "gg:libraries/")


@functools.cache
def _runtime() -> dict[str, str]:
    return dict(FolderModules(PACKAGE / "runtime", "gg:", ".js"))


@functools.cache
def _node_modules() -> dict[str, str]:
    """Gives each of Node's modules both of its names, and a default export."""
    return {
        prefix + name.removeprefix("gg:node/"): (
            f'import * as all from "{name}"; export * from "{name}";'
            "export default all.default ?? { ...all };"
        )
        for name in _runtime()
        if name.startswith("gg:node/")
        for prefix in ("node:", "")
    }
