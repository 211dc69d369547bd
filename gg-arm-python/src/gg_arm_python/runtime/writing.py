"""Watches the functions that change files, since a program may ignore a write that was refused."""

import _io
import builtins
import contextlib
import errno
import functools
import gc
import io
import os
from typing import Any

from . import modes
from .refusals import refuse

_CHANGING = "link mkdir remove rename replace rmdir symlink truncate unlink utime"
_TWO_PATHS = {"link", "rename", "replace", "symlink"}
_WRITING_FLAGS = os.O_WRONLY | os.O_CREAT | os.O_TRUNC


class _Watched:
    """Wraps a built-in function. Like one, it does not become a method when a class holds it."""

    def __init__(self, function: Any) -> None:
        self._function = function
        functools.update_wrapper(self, function)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        try:
            return self._call(*arguments, **options)
        except BaseException as error:
            # A built-in function has no frame in a traceback, and a bare `raise` adds none.
            error.__traceback__ = None
            raise

    def _call(self, *arguments: Any, **options: Any) -> Any:
        try:
            return self._function(*arguments, **options)
        except PermissionError as error:
            name, path = self._function.__name__, error.filename
            if name != "mkdir" or not os.path.lexists(path):
                refuse("write", error.filename2 if name in _TWO_PATHS else path)
                raise
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), path)


class _Open(_Watched):
    wrote = False

    def _call(self, file: Any, mode: Any = "r", *arguments: Any, **options: Any) -> Any:
        writes = isinstance(mode, str) and not set(mode).isdisjoint("wxa+")
        opened = (super()._call if writes else self._function)(file, mode, *arguments, **options)
        _Open.wrote |= writes
        if not isinstance(file, int) and "opener" not in options:
            modes.OPENED[opened.fileno()] = file
        return opened


class _OpenDescriptor(_Watched):
    def _call(self, path: Any, flags: int, *arguments: Any, **options: Any) -> Any:
        function = super()._call if flags & _WRITING_FLAGS else self._function
        descriptor = function(path, flags, *arguments, **options)
        modes.OPENED[descriptor] = path
        return descriptor


def wrote() -> bool:
    return _Open.wrote


def flush_files() -> None:
    """Saves what is buffered in the files that a module still holds open."""
    for each in gc.get_objects():
        if type(each) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with contextlib.suppress(OSError, ValueError):
                each.flush()


def install() -> None:
    opener = _Open(open)
    for module in (builtins, io, _io):
        vars(module).update(open=opener)
    vars(os).update({name: _Watched(getattr(os, name)) for name in _CHANGING.split()})
    vars(os).update(open=_OpenDescriptor(os.open))
