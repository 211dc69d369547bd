"""Compiles a profile's packages in the guest, whose bytecode differs from the host's."""

import base64
import contextlib
import importlib.util
import marshal
import os
import warnings
from pathlib import Path

from .bridge import call

FOLDER = "/gg/site-packages"
# The header of bytecode that is never checked against its source.
_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_folder(folder: str) -> None:
    warnings.simplefilter("ignore")
    for file in Path(folder).rglob("*.py"):
        with contextlib.suppress(SyntaxError, ValueError):  # Some packages carry broken samples.
            code = marshal.dumps(compile(file.read_bytes(), file, "exec", dont_inherit=True))
            path = os.path.relpath(importlib.util.cache_from_source(str(file)), folder)
            call("tool.result", {"path": path, "data": base64.b64encode(_HEADER + code).decode()})
