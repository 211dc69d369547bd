"""The toolchain cache: folders that appear whole, under a lock, and are then never changed."""

from __future__ import annotations

import contextlib
import glob
import hashlib
import json
import os
import shutil
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import frozen

from gg_core.host.folders import cache_folder
from gg_core.schema.failures import LaunchError

MANIFEST = ".gg-manifest.json"

_LOCKS = ".locks"
_PARTIAL = ".partial-"

_verified: set[Path] = set()


@frozen
class CacheEntry:
    name: str
    path: Path
    size_bytes: int


def digest(*parts: str | bytes | Path) -> str:
    """Returns a cache key. A path stands for the contents of its file, or of its folder."""
    hasher = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path) and part.is_dir():
            names = (name for name in _files(part) if "__pycache__" not in name)
            files = sorted(name for name in names if (part / name).is_file())
            part = digest(*(piece for name in files for piece in (name, part / name)))
        data = part.read_bytes() if isinstance(part, Path) else part
        data = data.encode(errors="surrogatepass") if isinstance(data, str) else data
        hasher.update(hashlib.sha256(data).digest())
    return hasher.hexdigest()[:20]


def cache_path(name: str, key: str) -> Path:
    """Returns where an entry lies once it is built."""
    return cache_folder() / f"{name}-{key}"


def is_cached(name: str, key: str) -> bool:
    return (cache_path(name, key) / MANIFEST).exists()


def cached(name: str, key: str, build: Callable[[Path], object], *, doing: str = "") -> Path:
    """Gives an entry's folder, first calling `build` on an empty one if it is missing or damaged.

    The folder is renamed afterwards, so nothing in it may record the path that `build` was given.
    `doing` is shown to the user while a slow build runs.
    """
    entry = cache_path(name, key)
    if entry in _verified and entry.exists():
        return entry
    if not _intact(entry):
        try:
            with entry_lock(entry, doing):
                if not _intact(entry):
                    _build(entry, build, doing)
        except OSError as error:
            raise LaunchError(f"could not build {name} in {entry.parent}: {error}") from error
    _verified.add(entry)
    return entry


def list_cache() -> list[CacheEntry]:
    """Lists gg's entries and what killed builds left, but nothing else in the folder."""
    folder = cache_folder()
    return [
        CacheEntry(path.name, path, _size(path))
        for path in (sorted(folder.iterdir()) if folder.is_dir() else ())
        if (path / MANIFEST).exists() or (folder / _LOCKS / _owner(path).name).exists()
    ]


def clear_cache(prefix: str = "") -> list[CacheEntry]:
    """Removes the entries whose names start with `prefix`, once any build of them has ended."""
    entries = [entry for entry in list_cache() if entry.name.startswith(prefix)]
    for entry in entries:
        try:
            with entry_lock(_owner(entry.path), f"building {entry.name}"):
                remove_tree(entry.path)
        except OSError as error:
            raise LaunchError(f"could not remove {entry.path}: {error}") from error
    return entries


def progress(text: str) -> None:
    print(f"gg: {text}", file=sys.stderr, flush=True)


@contextmanager
def entry_lock(entry: Path, doing: str = "") -> Iterator[None]:
    import filelock

    entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = filelock.FileLock(entry.parent / _LOCKS / entry.name)
    try:
        lock.acquire(timeout=1)
    except filelock.Timeout:
        if doing:
            progress(f"waiting for another process that is {doing}")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _build(entry: Path, build: Callable[[Path], object], doing: str) -> None:
    damaged = os.path.lexists(entry)
    remove_tree(entry)
    for stale in entry.parent.glob(f"{glob.escape(entry.name)}{_PARTIAL}*"):
        with contextlib.suppress(OSError):
            remove_tree(stale)
    # A new name each time, since an installer that outlived a killed gg may still be writing.
    staging = entry.with_name(f"{entry.name}{_PARTIAL}{os.urandom(4).hex()}")
    staging.mkdir()
    started = time.monotonic()
    if doing:
        progress(f"{doing} ({'the cached copy is damaged' if damaged else 'first use only'})")
    try:
        build(staging)
        _write_manifest(staging, {name: _fingerprint(staging / name) for name in _files(staging)})
        staging.rename(entry)
    finally:
        with contextlib.suppress(OSError):
            remove_tree(staging)
    if doing:
        progress(f"done {doing} in {time.monotonic() - started:.0f} s")


def _owner(path: Path) -> Path:
    return path.with_name(path.name.partition(_PARTIAL)[0] or path.name)


def remove_tree(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    path.chmod(0o700)
    (path / MANIFEST).unlink(missing_ok=True)
    # Some installers leave folders that are read-only.
    for parent, folders, _ in os.walk(path):
        for folder in (Path(parent, name) for name in folders):
            if not folder.is_symlink():
                folder.chmod(0o700)
    shutil.rmtree(path)


def _files(folder: Path) -> Iterator[str]:
    """Yields the relative path of each file and link."""
    for parent, folders, names in os.walk(folder):
        links = [name for name in folders if os.path.islink(os.path.join(parent, name))]
        for name in names + links:
            yield os.path.join(parent, name)[len(str(folder)) + 1 :]


def _size(folder: Path) -> int:
    total = 0
    for name in _files(folder):
        with contextlib.suppress(FileNotFoundError):
            total += os.lstat(folder / name).st_size
    return total


def _shape(status: os.stat_result) -> int:
    """Returns a file's type and execute bit. The other bits vary with who restored it."""
    return stat.S_IFMT(status.st_mode) | status.st_mode & stat.S_IXUSR


def _fingerprint(path: Path) -> list[int]:
    status = path.lstat()
    checksum = zlib.crc32(os.readlink(bytes(path))) if stat.S_ISLNK(status.st_mode) else 0
    if stat.S_ISREG(status.st_mode):
        with path.open("rb") as file:
            while chunk := file.read(1 << 20):
                checksum = zlib.crc32(chunk, checksum)
    return [_shape(status), status.st_size, status.st_mtime_ns, checksum]


def _write_manifest(folder: Path, manifest: dict[str, list[int]]) -> None:
    draft = folder / f"{MANIFEST}.{os.urandom(4).hex()}"
    try:
        draft.write_text(json.dumps(manifest))
        draft.rename(folder / MANIFEST)
    finally:
        draft.unlink(missing_ok=True)


def _intact(entry: Path) -> bool:
    """Checks an entry. It reads only the files whose time has changed, as in a restored cache."""
    retimed = {}
    try:
        manifest = json.loads((entry / MANIFEST).read_bytes())
        for name, (shape, size, modified, checksum) in manifest.items():
            status = os.lstat(f"{entry}/{name}")
            if _shape(status) != shape or status.st_size != size:
                return False
            if status.st_mtime_ns != modified:
                retimed[name] = _fingerprint(entry / name)
                if retimed[name][-1] != checksum:
                    return False
    except (OSError, ValueError, AttributeError, TypeError):
        return False
    if retimed:
        with contextlib.suppress(OSError):
            _write_manifest(entry, manifest | retimed)
    return True
