"""Where records lie, and how gg-lab writes its own files."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from gg_core import LaunchError, runs_folder

RUNS = "runs"
RESULTS = "results.json"


def records_folder(folder: Path | None) -> Path:
    if folder is None:
        return runs_folder()
    if not folder.is_dir():
        raise LaunchError(f"{folder} is not a folder")
    return folder / RUNS if (folder / RUNS).is_dir() else folder


def write_private(path: Path, pieces: Iterable[str]) -> None:
    """Writes a file atomically, for its user alone, since it repeats what a record holds."""
    try:
        if path.exists() and not path.is_file():
            raise LaunchError(f"cannot write {path}: it is not a regular file")
        target = path.resolve()
        with tempfile.TemporaryDirectory(prefix=".gg-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(pieces)
            os.replace(draft, target)
    except OSError as error:
        raise LaunchError(f"cannot write {path}: {error.strerror}") from None
