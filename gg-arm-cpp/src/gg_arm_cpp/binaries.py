"""Reads function names from a program's WebAssembly, and renames symbols in its object file."""

from __future__ import annotations

import functools
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

_CUSTOM_SECTION, _ELEMENT_SECTION, _FUNCTION_NAMES = 0, 9, 1
_CONTROL_CHARACTERS = bytes(byte & 0x1F or 0x1F for byte in range(256))
_QUALIFIED_NAME = re.compile(r"(?:[\w:<>,*& ]+ )??(\w+(?:::\w+)*)(?:<.*>)?\(")


class FunctionNames(Mapping[str, str]):
    """Holds the resources `function/<address>`, which tell a program what function a pointer is.

    The binary is read only if the program asks for one.
    """

    def __init__(self, wasm: Path) -> None:
        self._wasm = wasm

    def __getitem__(self, key: str) -> str:
        name = self._names[key]
        found = _QUALIFIED_NAME.match(name)
        return found[1] if found else name

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    @functools.cached_property
    def _names(self) -> dict[str, str]:
        table: list[int] = []
        names: dict[int, str] = {}
        for kind, section in _sections(io.BytesIO(self._wasm.read_bytes()[8:])):
            if kind == _ELEMENT_SECTION:
                # wasm-ld writes one segment, at address 1: its count, its flags and that constant.
                section.read(5)
                table = [_number(section) for _ in range(_number(section))]
            elif kind == _CUSTOM_SECTION and _sized(section) == b"name":
                listing = dict(_sections(section))[_FUNCTION_NAMES]
                for _ in range(_number(listing)):
                    index = _number(listing)
                    names[index] = _sized(listing).decode(errors="replace")
        return {f"function/{at}": names.get(index, "") for at, index in enumerate(table, 1)}


def private_name(name: str) -> str:
    """Returns a name of the same length that no source can declare."""
    return name.encode().translate(_CONTROL_CHARACTERS).decode()


def rename_symbols(object_file: Path, names: Mapping[str, str]) -> None:
    """Renames variables. Each new name must be as long as the old one."""
    code, marker, symbols = object_file.read_bytes().rpartition(b"\x07linking")
    for old, new in names.items():
        length = bytes([len(old)])
        symbols = symbols.replace(length + old.encode(), length + new.encode(), 1)
    object_file.write_bytes(code + marker + symbols)


def _sections(stream: io.BytesIO) -> Iterator[tuple[int, io.BytesIO]]:
    while kind := stream.read(1):
        yield kind[0], io.BytesIO(_sized(stream))


def _sized(stream: io.BytesIO) -> bytes:
    return stream.read(_number(stream))


def _number(stream: io.BytesIO) -> int:
    """Reads an unsigned LEB128 number."""
    value = shift = 0
    while (byte := stream.read(1)[0]) & 0x80:
        value |= (byte & 0x7F) << shift
        shift += 7
    return value | byte << shift
