"""Uses the engine as the compiler, for a language that has no other."""

from __future__ import annotations

import json
from collections.abc import Mapping

from gg_core.arm import Host, InternalError, Rejection
from gg_guest_js.executables import build_executable
from gg_guest_js.failures import locate_through_maps, render_failure
from gg_guest_js.reports import read_report


def check_modules(host: Host, entry: str, *modules: Mapping[str, str]) -> Rejection | None:
    """Parses and links `entry` and all that it imports, and runs none of it."""
    # The whole graph is loaded before its first module runs, and that one ends the program.
    root = {"gg:check": f'import "gg:stop"; import {json.dumps(entry)};'}
    executable = build_executable("gg:check", root, *modules)
    execution = host.execute(executable)
    if not execution.failed:
        return None
    if read_report(execution) is None:
        raise InternalError(f"the JavaScript engine failed to read {entry}: {execution}")
    failure = render_failure(execution, entry, locate_through_maps(executable, unmapped=[entry]))
    return Rejection(failure.text, failure.line)
