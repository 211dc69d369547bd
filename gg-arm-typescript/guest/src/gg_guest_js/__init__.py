"""Runs QuickJS in wasmtime, for arms whose programs become JavaScript. See docs/guest-js.md."""

from gg_guest_js.checking import check_modules
from gg_guest_js.executables import FolderModules, build_executable
from gg_guest_js.failures import Locator, locate_through_maps, locate_timeout, render_failure
from gg_guest_js.reports import Report, StackFrame, Thrown, parse_stack, read_report, stopped_stack
from gg_guest_js.source_maps import Location, SourceMap

__all__ = [
    "FolderModules",
    "Location",
    "Locator",
    "Report",
    "SourceMap",
    "StackFrame",
    "Thrown",
    "build_executable",
    "check_modules",
    "locate_through_maps",
    "locate_timeout",
    "parse_stack",
    "read_report",
    "render_failure",
    "stopped_stack",
]
