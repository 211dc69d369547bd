"""Renders a failed or stopped run, with its frames placed in the PureScript source."""

from __future__ import annotations

import re

from attrs import evolve

import gg_guest_js
from gg_core.arm import Executable, Execution, Failure, Frame, Program
from gg_guest_js import Locator, StackFrame, locate_through_maps

_TAIL_CALL_LOOP = re.compile(r"while \(!\$tco_done\)|= \$tco_loop\(")


def render_failure(execution: Execution, executable: Executable, program: Program) -> Failure:
    return gg_guest_js.render_failure(
        execution, program.path.name, _locator(executable), libraries=("libraries/",)
    )


def locate_timeout(execution: Execution, executable: Executable) -> list[Frame]:
    locate = _locator(executable)

    def locate_in_loop(frame: StackFrame) -> StackFrame | None:
        """Places the loop that purs makes of a tail call, which has no mapping, at its body."""
        lines = executable.resources.get(frame.file or "", "").split("\n")[: frame.line]
        if not (lines and _TAIL_CALL_LOOP.search(lines[-1])):
            return locate(frame)
        above = (locate(evolve(frame, line=line, column=1)) for line in range(frame.line, 0, -1))
        return next(filter(None, above), None)

    return gg_guest_js.locate_timeout(execution, locate_in_loop)


def _locator(executable: Executable) -> Locator:
    # purs maps only some expressions, so the mapping that covers a column is often another's.
    through_maps = locate_through_maps(executable, sparse=True)

    def locate(frame: StackFrame) -> StackFrame | None:
        found = through_maps(frame)
        if found is None or found.file is None:
            return None
        # A map names its source relative to the module's output folder.
        return evolve(found, file=found.file.removeprefix("../../"))

    return locate
