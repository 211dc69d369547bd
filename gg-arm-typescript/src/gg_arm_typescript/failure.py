"""Renders a failed or stopped run, with its frames resolved through tsc's source maps."""

from __future__ import annotations

import posixpath

from attrs import evolve

import gg_guest_js
from gg_arm_typescript.daemon import PROGRAM
from gg_core.arm import Executable, Execution, Failure, Frame
from gg_guest_js import Locator, StackFrame, locate_through_maps


def render_failure(execution: Execution, executable: Executable) -> Failure:
    return gg_guest_js.render_failure(execution, PROGRAM, _locator(executable))


def locate_timeout(execution: Execution, executable: Executable) -> list[Frame]:
    return gg_guest_js.locate_timeout(execution, _locator(executable))


def _locator(executable: Executable) -> Locator:
    through_maps = locate_through_maps(executable)

    def locate(frame: StackFrame) -> StackFrame | None:
        # A map names its source from its own folder, and tsc's diagnostics from the root.
        found = through_maps(frame)
        folder = posixpath.dirname(frame.file or "")
        return found and evolve(found, file=posixpath.join(folder, found.file or ""))

    return locate
