"""Moves the objects that a command made into the real repository, once their hashes are checked."""

from __future__ import annotations

import hashlib
import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gg_core.plugins.shell.git import files
from gg_core.plugins.shell.git.running import Git

_LOOSE = re.compile(r"objects/([0-9a-f]{2})/([0-9a-f]{38}|[0-9a-f]{62})")
_LARGE = re.compile(r"lfs/objects/[0-9a-f]{2}/[0-9a-f]{2}/([0-9a-f]{64})")
_PACK = re.compile(r"objects/pack/pack-[0-9a-f]+\.pack")
_BLOCK_BYTES = 1 << 20


class DamagedError(OSError):
    def __init__(self) -> None:
        super().__init__("an object does not match its name")


def import_objects(copy: Path, real: Path, git: Git, packs: set[str]) -> None:
    """Adds the copy's new objects to the real repository, and each new pack's name to `packs`."""
    for name, status in files.walk(copy, lambda name: name.split("/")[0] in ("objects", "lfs")):
        if not stat.S_ISREG(status.st_mode):
            continue
        if _PACK.fullmatch(name) and name not in packs:
            packs.add(name)
            with files.opened(copy / name) as pack:
                git.run(real, ["index-pack", "--stdin"], pack)
        elif found := _LOOSE.fullmatch(name) or _LARGE.fullmatch(name):
            if not (real / name).exists():
                with suppress(DamagedError):
                    _import_object(
                        copy / name, real / name, "".join(found.groups()), found.re is _LOOSE
                    )
            # Git now finds it in the real repository.
            files.remove(copy / name, copy, kept_depth=2)


def _import_object(source: Path, target: Path, expected: str, compressed: bool) -> None:
    hasher = hashlib.sha1() if len(expected) == 40 else hashlib.sha256()
    inflater = zlib.decompressobj()

    def inflated(block: bytes) -> Iterator[bytes]:
        try:
            while part := inflater.decompress(block, _BLOCK_BYTES):
                yield part
                block = inflater.unconsumed_tail
        except zlib.error:
            raise DamagedError from None

    with files.opened(source) as old, files.replacing(target, 0o444) as new:
        while block := old.read(_BLOCK_BYTES):
            new.write(block)
            for part in inflated(block) if compressed else [block]:
                hasher.update(part)
        whole = not compressed or (inflater.eof and not inflater.unused_data)
        if hasher.hexdigest() != expected or not whole:
            raise DamagedError
