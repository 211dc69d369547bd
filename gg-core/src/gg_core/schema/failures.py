"""Every way in which something can go wrong, by whose fault it is."""

from __future__ import annotations

from enum import StrEnum
from typing import Literal, TypeAlias, get_args

from attrs import frozen

Code: TypeAlias = Literal[
    "invalid-argument",
    "not-found",
    "conflict",
    "limit-exceeded",
    "unavailable",
    "denied",
    "io-error",
]
CODES: tuple[Code, ...] = get_args(Code)


class ApiError(Exception):
    """A call failed. The program receives this as its own language's catchable error."""

    def __init__(self, code: Code, message: str) -> None:
        if code not in CODES:
            raise ValueError(f"an ApiError's code must be one of {', '.join(CODES)}, not {code!r}")
        super().__init__(code, message)
        self.code = code
        self.message = str(message)

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def check_size(what: str, text: str, limit: int, advice: str = "") -> int:
    """Returns a text's size in bytes, or raises the error for one that is over its limit."""
    if (size := len(text.encode())) > limit:
        over = f"{what} is {size} bytes, over the {limit} allowed{advice}"
        raise ApiError("limit-exceeded", over)
    return size


class LaunchError(Exception):
    """gg refuses to start, for a reason that the user can fix. The exit status is 2."""


class InternalError(Exception):
    """gg or a toolchain failed. The model is never blamed for it. The exit status is 3."""


class StoppedError(Exception):
    """The run was interrupted, or ran out of time, in the middle of some work."""


class ErrorType(StrEnum):
    COMPILE_ERROR = "compile_error"
    API_ERROR = "program_api_error"
    UNKNOWN_NAME = "program_unknown_name"
    THROW = "program_throw"
    TIMEOUT = "sandbox_timeout"
    OUT_OF_MEMORY = "sandbox_out_of_memory"
    TRAP = "sandbox_trap"
    NO_PROGRAM = "no_program"

    @property
    def family(self) -> str:
        """The coarser class that a turn's `error` field carries."""
        families = {"program": "program_fault", "sandbox": "sandbox_limit"}
        return families.get(self.partition("_")[0], self.value)


RefusalKind: TypeAlias = Literal["write", "process", "network", "package"]


@frozen
class Refusal:
    """Something that a program tried in its language's own way, and that the sandbox lacks."""

    kind: RefusalKind
    subject: str = ""
    """The path, command, host or package, if it is known."""


@frozen
class Failure:
    """Why a program failed, in the words that the model reads."""

    type: ErrorType
    text: str
    line: int | None = None
    """The line of the program that the language blamed, if it named one."""
    refusals: tuple[Refusal, ...] = ()

    @property
    def heading(self) -> str:
        headings = {ErrorType.COMPILE_ERROR: "Compiler error", ErrorType.NO_PROGRAM: "Notice"}
        return headings.get(self.type, "Runtime error")
