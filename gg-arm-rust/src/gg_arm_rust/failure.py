"""Reads a failed run: Rust's own words, and the frames that the model can open."""

from __future__ import annotations

import re
from collections.abc import Sequence

from attrs import evolve

from gg_core.arm import (
    ErrorType,
    Executable,
    Execution,
    Failure,
    Frame,
    Host,
    Program,
    Refusal,
    locate_loop,
    read_ending,
    render_backtrace,
    trim,
)

_SYMBOL_HASH = re.compile(r"::h[0-9a-f]{16}$")
# The standard library has no line tables, so its frames have their crate's full name.
_LIBRARY_FUNCTION = re.compile(r"(?:std|__rustc)\[\w+\].*::(\w+)")
_UNSUPPORTED = "operation not supported on this platform"
_SOCKET = re.compile(r"\b(?:TcpStream|TcpListener|UdpSocket|to_socket_addrs)\b")


def render_failure(execution: Execution, program: Program) -> Failure:
    ending = read_ending(execution)
    kind, cause = ending.type, ending.text
    if kind is ErrorType.OUT_OF_MEMORY or _passed_through(execution, "rust_oom"):
        kind = ErrorType.OUT_OF_MEMORY
    elif execution.reports:
        kind = ErrorType.API_ERROR
    elif _passed_through(execution, "abort_internal"):
        kind = ErrorType.THROW
    # The library has said why it stops, so the trap or the status that follows adds nothing.
    if _passed_through(execution, "rust_panic", "rust_oom") or (
        execution.reports and not execution.trap
    ):
        cause = ""
    trace, line = render_backtrace([_readable(frame) for frame in _frames(execution)], program)
    parts = [trim(execution.stderr.strip("\n")), cause, *trace]
    # The library's refusal of a socket is inlined into the program, where gg cannot see it happen.
    offline = _UNSUPPORTED in execution.stderr and _SOCKET.search(program.path.read_text("utf-8"))
    refusals = (Refusal("network"),) if offline else ()
    return Failure(kind, "\n".join(filter(None, parts)), line, refusals)


def locate_timeout(execution: Execution, executable: Executable, host: Host) -> list[Frame]:
    frames = locate_loop(execution.backtrace, executable.guest.wasm, host)
    return [_readable(frame) for frame in frames]


def _frames(execution: Execution) -> Sequence[Frame]:
    if execution.trap:
        return execution.trap.frames
    # `?` has unwound the stack, so what is left is the one that the SDK noted at the failed call.
    return execution.backtrace if {"traced": True} in execution.reports else ()


def _readable(frame: Frame) -> Frame:
    in_sdk = (frame.file or "").startswith("gg/")
    function = _SYMBOL_HASH.sub("", frame.function)
    if "/" in (frame.file or ""):
        # The type arguments of a library's function run to hundreds of characters.
        function = function.partition("<")[0] or function
    return evolve(frame, function=function, file=None if in_sdk else frame.file)


def _passed_through(execution: Execution, *functions: str) -> bool:
    """Says whether one of these functions of the standard library was on the stack at the trap."""
    frames = execution.trap.frames if execution.trap else ()
    found = (_LIBRARY_FUNCTION.fullmatch(frame.function) for frame in frames)
    return any(each and each[1] in functions for each in found)
