"""Asks the host for file modes, which WASI lacks."""

import errno
import genericpath
import os
import posixpath
import stat as bits
import types
from typing import Any

from .bridge import call

OPENED: dict[int, Any] = {}
"""The path under which each descriptor was last opened."""

_access, _stat, _fstat, _stat_entry = os.access, os.stat, os.fstat, os.DirEntry.stat


def _ask(path: Any, follow: bool, new: int | None = None) -> Any:
    absolute = os.path.join(os.getcwd(), os.fsdecode(path))
    return call("guest.mode", {"path": absolute, "follow": follow, "set": new})


def _named(path: Any, dir_fd: int | None = None) -> Any:
    if isinstance(path, int):
        return OPENED.get(path, "")
    return path if dir_fd is None else os.path.join(_named(dir_fd), path)


def _with_mode(status: Any, path: Any, follow: bool) -> os.stat_result:
    permissions = _ask(path, follow) if path else None
    (kind, *rest), named = status.__reduce__()[1]
    return os.stat_result((kind | (permissions or 0), *rest), named)


def stat(path: Any, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> os.stat_result:
    try:
        status = _stat(path, dir_fd=dir_fd, follow_symlinks=follow_symlinks)
    except OSError as error:
        error.__traceback__ = None  # A built-in function has no frame.
        raise
    return _with_mode(status, _named(path, dir_fd), follow_symlinks)


def lstat(path: Any, *, dir_fd: int | None = None) -> os.stat_result:
    return stat(path, dir_fd=dir_fd, follow_symlinks=False)


def fstat(fd: int) -> os.stat_result:
    return _with_mode(_fstat(fd), _named(fd), True)


def _entry_stat(entry: Any, *, follow_symlinks: bool = True) -> os.stat_result:
    status = _stat_entry(entry, follow_symlinks=follow_symlinks)
    return _with_mode(status, entry.path, follow_symlinks)


def chmod(path: Any, mode: int, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> None:
    _stat(path, dir_fd=dir_fd, follow_symlinks=follow_symlinks)
    if _ask(_named(path, dir_fd), follow_symlinks, mode) is None:
        raise PermissionError(errno.EPERM, os.strerror(errno.EPERM), path)


def access(path: Any, mode: int, **options: Any) -> bool:
    if not _access(path, mode & ~os.X_OK, **options):
        return False
    return not mode & os.X_OK or bool(stat(path).st_mode & bits.S_IXUSR)


def install() -> None:
    # `os.path.isfile` and its kind need no permissions, so they are spared the call to the host.
    plain = types.ModuleType("os")
    vars(plain).update(vars(os))
    for module in (genericpath, posixpath):
        vars(module).update(os=plain)
    vars(os).update(access=access, chmod=chmod, fstat=fstat, lstat=lstat, stat=stat)
    os.supports_follow_symlinks.update((stat, chmod))
    entry: Any = os.DirEntry
    entry.stat = _entry_stat
