"""Places a program that was stopped at its time limit."""

from __future__ import annotations

from gg_core.arm import Execution, Frame
from gg_guest_js.failures import Locator
from gg_guest_js.reports import stopped_stack


def locate_timeout(execution: Execution, locate: Locator) -> list[Frame]:
    """Returns the frames that `locate` knows, innermost first, for `gg_locate_timeout`."""
    frames = filter(None, map(locate, stopped_stack(execution)))
    return [Frame(frame.function, frame.file, frame.line) for frame in frames]
