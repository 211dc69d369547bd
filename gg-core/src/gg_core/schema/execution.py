"""What the sandbox is given to run, and what it saw."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from attrs import field, frozen

from gg_core.schema.failures import Failure, Refusal
from gg_core.schema.types import Json


@frozen
class Guest:
    """A WebAssembly file, and how wasmtime must treat it."""

    wasm: Path
    kind: Literal["core", "component"] = "core"
    """A core module is entered through `_start`, a component through `run`."""
    shared: bool = False
    """True for an interpreter that many programs run on: it is optimised once, cached and kept
    loaded. False for one program's own binary, which is compiled for each run."""
    compiler: Literal["cranelift", "winch"] = "cranelift"
    stack_bytes: int = 8 << 20
    """The native stack that the guest may use, beyond its own stack in linear memory."""
    exceptions: bool = False
    """Whether the guest uses WebAssembly exception handling."""
    early: bool = False
    """For a shared guest: gg may start it before there is a program, and hold its calls."""
    folders: tuple[tuple[Path, str], ...] = ()
    """The arm's own data, such as time zones: read-only folders, and the guest's names for them."""


@frozen
class Executable:
    """A prepared program."""

    guest: Guest
    resources: Mapping[str, str] = field(factory=dict)
    """Text that the guest may ask for by name with `guest.resource`. It may be a lazy mapping."""
    source_maps: Mapping[str, str] = field(factory=dict)
    """For each resource that a compiler emitted from the model's or an author's file, the source
    map that the compiler emitted with it."""


@frozen
class Frame:
    """A frame of a WebAssembly backtrace. The location comes from the guest's DWARF."""

    function: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    offset: int | None = None
    """The instruction's offset in the WebAssembly file."""


@frozen
class Trap:
    message: str
    """wasmtime's words for the cause, such as `wasm trap: call stack exhausted`."""
    frames: tuple[Frame, ...] = ()
    """The stack at the trap, innermost first."""


@frozen
class Execution:
    """How one run of a guest ended."""

    stdout: str = ""
    stderr: str = ""
    reports: tuple[Json, ...] = ()
    """What the guest sent to `feedback.report-error`, in a shape of the arm's choosing."""
    status: int = 0
    """The status that the program exited with."""
    trap: Trap | None = None
    backtrace: tuple[Frame, ...] = ()
    """The stack at the guest's last `guest.backtrace` call, or where its time ran out."""
    timed_out: bool = False
    results: tuple[Json, ...] = ()
    """What a tool of the arm's own sent to `tool.result`. Unlike output, it is never cut."""
    refusals: tuple[Refusal, ...] = ()
    """The first refusal of each kind, whether or not the program noticed it."""
    out_of_disk: bool = False

    @property
    def failed(self) -> bool:
        return bool(self.reports or self.status or self.trap or self.timed_out or self.out_of_disk)


@frozen
class Limits:
    """The ceilings on one program."""

    timeout_secs: float = 30
    max_memory_bytes: int = 256 << 20
    max_temporary_bytes: int = 1 << 30


@frozen
class Attempt:
    """What came of one program."""

    failure: Failure | None
    logs: str = ""
    compile_ms: float = 0
    duration_ms: float = 0
    refusals: tuple[Refusal, ...] = ()
