"""Renders what the model reads when a program fails."""

import gg_guest_js
from gg_arm_javascript.prepare import ENTRY, specifier
from gg_core.arm import Executable, Execution, Failure, Program


def render_failure(execution: Execution, executable: Executable, program: Program) -> Failure:
    readable = [ENTRY, *map(specifier, program.modules)]
    locate = gg_guest_js.locate_through_maps(executable, unmapped=readable)
    return gg_guest_js.render_failure(execution, ENTRY, locate)
