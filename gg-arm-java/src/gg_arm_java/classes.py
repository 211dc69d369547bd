"""Serves translated classes to the guest's linker as it asks for them."""

from __future__ import annotations

import base64
import functools
import io
import json
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from gg_core.arm import Json

CLASS_FILES = "classes.jar"
TRANSLATED = "translated.zip"
# Parsing this much code that is not needed costs the guest less than asking for one method.
MAX_INLINED_CHARS = 1500


@frozen
class TranslatedClass:
    header: str
    methods: Mapping[str, str]

    @classmethod
    def of(cls, translation: Json) -> TranslatedClass:
        methods = translation["methods"]
        is_small = sum(map(len, methods.values())) <= MAX_INLINED_CHARS
        header = json.dumps({**translation["header"], "code": methods if is_small else {}})
        return cls(header, {**methods, "details": translation["details"]})


@frozen(eq=False)
class Resources(Mapping[str, str]):
    """Serves a class's header under its name, and its methods and details as `class::key`."""

    class_path: Sequence[Mapping[str, TranslatedClass]]

    def __getitem__(self, name: str) -> str:
        class_name, _, key = name.partition("::")
        for classes in self.class_path:
            if class_name in classes:
                found = classes[class_name]
                return found.methods[key] if key else found.header
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        for classes in self.class_path:
            for name, found in classes.items():
                yield name
                yield from (f"{name}::{key}" for key in found.methods)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Archive(Mapping[str, TranslatedClass]):
    """Unpacks each class of an archive once. A data file's text is served as its header."""

    def __init__(self, path: Path) -> None:
        # The archive is held in memory, so that no file stays open and the folder may be removed.
        self._zip = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        self._names = frozenset(self._zip.namelist())
        self._unpacked: dict[str, TranslatedClass] = {}

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> TranslatedClass:
        if name not in self._unpacked:
            text = self._zip.read(name).decode()
            is_data = name.startswith("/")
            found = TranslatedClass(text, {}) if is_data else TranslatedClass.of(json.loads(text))
            self._unpacked[name] = found
        return self._unpacked[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def open_archive(path: Path) -> Archive:
    return _open_archive(path, path.stat().st_mtime_ns)


@functools.lru_cache(maxsize=32)
def _open_archive(path: Path, _modified: int) -> Archive:
    return Archive(path)


def save_unit(folder: Path, reply: Json) -> None:
    """Keeps a compiled SDK or module: a jar for the compiler, and its translation."""
    with zipfile.ZipFile(folder / CLASS_FILES, "w") as archive:
        for name, encoded in reply["classFiles"].items():
            archive.writestr(name, base64.b64decode(encoded))
    with zipfile.ZipFile(folder / TRANSLATED, "w") as archive:
        for name, translation in reply["classes"].items():
            archive.writestr(name, json.dumps(translation))
