"""Reads how a program died: what the runtime said, and the frames in the model's own files."""

from __future__ import annotations

from pathlib import PurePosixPath

from attrs import evolve

from gg_arm_cpp.prepare import guest
from gg_arm_cpp.toolchain import install
from gg_core.arm import (
    ErrorType,
    Executable,
    Execution,
    Failure,
    Frame,
    Host,
    Program,
    locate_loop,
    read_ending,
    render_backtrace,
    trim,
)

KINDS = {"api": ErrorType.API_ERROR, "memory": ErrorType.OUT_OF_MEMORY}
THROWN = "uncaught exception of type "


def render_failure(execution: Execution, program: Program, host: Host) -> Failure:
    said, trap = execution.stderr, execution.trap
    report = next((each for each in execution.reports if isinstance(each, dict)), None)
    frames = trap.frames if trap else execution.backtrace
    ending = ""
    if report:
        kind = KINDS.get(str(report.get("kind")), ErrorType.THROW)
        if mangled := str(report.get("type", "")):
            before, marker, after = said.rpartition(THROWN + mangled)
            said = before + (marker and THROWN + _demangle(mangled, host)) + after
            # The trap's own frames are what was left once the exception had unwound the stack.
            frames = execution.backtrace if report.get("traced") else frames
        else:
            ending = "Aborted"
    else:
        failure = read_ending(execution)
        kind, ending = failure.type, failure.text
        # An optimised function may keep nothing on the program's stack, so wasmtime's overflows.
        if "call stack exhausted" in ending:
            kind, ending = ErrorType.THROW, f"stack overflow: {ending}"
    trace, line = render_backtrace([_readable(frame) for frame in frames], program)
    return Failure(kind, "\n".join(filter(None, [trim(said), ending, *trace])), line)


def locate_timeout(execution: Execution, executable: Executable, host: Host) -> list[Frame]:
    frames = locate_loop(execution.backtrace, executable.guest.wasm, host)
    return [_readable(frame) for frame in frames]


def _demangle(mangled: str, host: Host) -> str:
    tool = Executable(guest(install().demangler), {"type": mangled})
    return host.execute(tool).stdout or mangled


def _readable(frame: Frame) -> Frame:
    """Clears a frame's file, unless that is an author's file or a standard header."""
    # clang gives these names to the two forms of `main`.
    is_main = frame.function in ("__original_main", "__main_argc_argv")
    path = str(PurePosixPath(frame.file or ""))
    header = path.partition(f"{install().headers.name}/c++/")[2]
    file = f"include/c++/{header}" if header else None if "/" in path or not frame.file else path
    return evolve(frame, function="main" if is_main else frame.function, file=file)
