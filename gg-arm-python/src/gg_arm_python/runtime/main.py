"""The guest's entry point. The top level runs once, when the guest is built, and is snapshotted."""

import atexit
import gc
import importlib
import json
import logging
import os
import sys
import types
from pathlib import Path
from typing import Any

import wit_world

from . import (
    bridge,
    databases,
    dates,
    documenting,
    executors,
    filesystem,
    heap,
    importing,
    library,
    modes,
    packages,
    refusals,
    reporting,
    system,
    writing,
)
from .bridge import call, resource

# These modules are imported into the snapshot, so that no program waits for them.
_COMMON = """
    ast base64 bisect collections contextlib copy csv dataclasses datetime decimal difflib enum
    fnmatch fractions functools glob hashlib heapq inspect io itertools math operator pathlib pprint
    random re shlex statistics string textwrap tokenize tomllib typing unicodedata _colorize
"""

library.STANDARD.install()
for _name in _COMMON.split():
    importlib.import_module(_name)
for _part in (system, filesystem, modes, writing, refusals, executors, databases, dates):
    _part.install()
library.STANDARD.adopt_imported()
_finders: list[Any] = sys.meta_path
_finders.insert(0, importing.Finder())
_finders.append(library.YAML)
sys.modules["gg"] = importing.sdk
sys.path[:] = ["", packages.FOLDER]
sys.path_importer_cache.clear()
sys.dont_write_bytecode = True
_here = Path(__file__).parent
for _name, _declarations in json.loads((_here / "builtin.json").read_bytes()).items():
    importing.add_module(_name, _declarations)
_WARMUP = (_here / "warmup.py").read_text()
_REPLY = json.dumps({"ok": {"text": "one two\nthree two ", "lines": 2, "whole": True}})


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def run(self) -> None:
        if workspace := call("guest.workspace", {}):
            os.chdir(workspace)
        _warm_up()
        source = resource(reporting.PROGRAM)
        if source is None:
            _run_tool(**json.loads(resource("tool")))
        else:
            _run_program(source)

    def stopped(self) -> str:
        """Reports the frames of a program whose time is up. The program is never resumed."""
        gc.disable()
        sys.setrecursionlimit(sys.getrecursionlimit() + 50)
        return reporting.where()


def _warm_up() -> bool:
    """Runs a sample program, so that the memory that a real one needs is already copied."""
    host, bridge.transport = bridge.transport, lambda operation, payload: _REPLY
    _run_program(_WARMUP)
    bridge.transport = host
    # The sample's objects are freed, so that the program's take the same pages.
    names = vars(sys.modules["__main__"])
    completed = "rows" in names
    names.clear()
    return completed


def _compiled(source: str, path: str) -> types.CodeType | None:
    try:
        return importing.compile_file(source, path)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        _reserve.clear()
        reporting.report_rejection(error)
        return None


def _run_program(source: str) -> None:
    code = _compiled(source, reporting.PROGRAM)
    if code is None:
        return
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = reporting.PROGRAM
    sys.argv = [reporting.PROGRAM]
    try:
        exec(code, vars(main))
    except SystemExit as ending:
        if ending.code not in (None, 0):
            reporting.report_uncaught(ending, ending.code if isinstance(ending.code, int) else 1)
    except BaseException as error:
        _reserve.clear()
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
        reporting.report_uncaught(error)
    atexit._run_exitfuncs()
    if len(vars(logging)["_handlerList"]) > 1:
        logging.shutdown()
    system.finalise(vars(main))
    system.flush()


def _run_tool(action: str, files: list[str]) -> None:
    for path in files:
        if action == "check":
            _compiled(resource(f"tool/{path}"), path)
        elif action == "compile-folder":
            packages.compile_folder(path)
        else:
            found = documenting.document(path.removesuffix(".py"), resource(f"tool/{path}"))
            call("tool.result", found)


# logging's own exit handler touches many pages, so it is run only for a program that has logged.
atexit._clear()
# This is released when a program runs out of memory, so that its traceback can be rendered.
_reserve = [bytes(4 << 20)]
heap.settle_abstract_classes()
for _ in range(100):
    assert _warm_up(), "the warm-up failed"
gc.collect()
_filling = heap.fill_holes()
gc.freeze()
# CPython 3.14.0 paces its collector by the old objects that it has yet to scan. A freeze leaves
# none, and it then scans the whole heap at every second collection: filling a list is quadratic.
_old: list[list[None]] = [[] for _ in range(100)]
gc.collect()
