"""Refuses to list a folder with a name that is not UTF-8, which under WASI would look empty."""

import errno
import os
from importlib.machinery import FileFinder
from typing import Any

_listdir, _scandir = os.listdir, os.scandir


class _Entries:
    """Tests for each name in turn, so that an import never has to list a folder."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def __contains__(self, name: str) -> bool:
        return os.path.lexists(os.path.join(self._folder, name))


def _fill_cache(finder: FileFinder) -> None:
    vars(finder)["_path_cache"] = _Entries(finder.path)


def listdir(path: Any = None) -> Any:
    try:
        return _listdir(path)
    except OSError as error:
        if error.errno != errno.EILSEQ:
            raise
    # `glob` and `os.walk` would take an OSError for an empty folder.
    raise UnicodeError(f"a name in the folder '{path or '.'}' is not UTF-8; gg.files can list it")


def scandir(path: Any = None) -> Any:
    listdir(path)
    return _scandir(path)


def install() -> None:
    finder: Any = FileFinder
    finder._fill_cache = _fill_cache
    vars(os).update(listdir=listdir, scandir=scandir)
