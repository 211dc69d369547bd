"""Records what passes between an arm, its compiler and its guest, for the gates to judge."""

from __future__ import annotations

import contextlib
import functools
import os
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any, cast

from attrs import Factory, define, evolve, field, frozen

from gg_core.arm import (
    Completed,
    Executable,
    Execution,
    Failure,
    Host,
    Program,
    Rejection,
    hookimpl,
)


@frozen
class Command:
    """A process that the arm ran or started through its host."""

    arguments: tuple[str, ...]
    folder: Path
    read: tuple[Path, ...]


@define
class Trace:
    """What happened to one program."""

    program: Program | None = None
    executable: Executable | None = None
    execution: Execution | None = None
    """The execution, if the program failed and the arm was asked why."""
    files: set[tuple[Path, bytes]] = Factory(set)
    """The contents of the preparation's files, before each command and after the last."""
    commands: list[Command] = Factory(list)
    completed: list[Completed] = Factory(list)
    tool_runs: list[Execution] = Factory(list)
    to_daemons: bytearray = Factory(bytearray)
    from_daemons: bytearray = Factory(bytearray)
    to_tools: dict[str, str] = Factory(dict)
    to_guest: dict[str, str] = Factory(dict)
    """The resources that the program's guest asked for."""
    unconfined: list[str] = Factory(list)
    """The processes that the arm started without its host."""


_Prepared = Executable | Rejection
_preparing: ContextVar[Trace | None] = ContextVar("preparing", default=None)


class Tracer:
    """A plugin that wraps the hooks of the arm under test, and fills in `trace`."""

    def __init__(self) -> None:
        self.trace = Trace()
        self.daemons: list[Command] = []
        _watch_spawning()

    @hookimpl(wrapper=True)
    def gg_prepare_program(self, program: Program) -> Generator[None, _Prepared, _Prepared]:
        trace = self.trace
        trace.program = program
        with _attributed_to(trace):
            answer = yield
        trace.files |= _files(program.folder)
        if isinstance(answer, Executable):
            trace.executable = answer
            return evolve(answer, resources=_Served(answer.resources, trace.to_guest))
        return answer

    @hookimpl(wrapper=True)
    def gg_render_failure(self, execution: Execution) -> Generator[None, Failure, Failure]:
        self.trace.execution = execution
        return (yield)

    @hookimpl
    def gg_replace_host(self, host: Host) -> Host:
        def execute(tool: Executable) -> Execution:
            served = _Served(tool.resources, self.trace.to_tools)
            self.trace.tool_runs.append(done := host.execute(evolve(tool, resources=served)))
            return done

        return _WatchedHost(execute, host.unconfined, host.stop, tracer=self)


@frozen
class _WatchedHost(Host):
    tracer: Tracer = field(kw_only=True)

    def run(self, command: Sequence[str | Path], folder: Path, **options: Any) -> Completed:
        trace = self.tracer.trace
        if _preparing.get():
            trace.files |= _files(folder)
            trace.commands.append(_command(command, folder, options))
        with _attributed_to(None):
            trace.completed.append(done := super().run(command, folder, **options))
        return done

    def start(
        self, command: Sequence[str | Path], folder: Path, **options: Any
    ) -> subprocess.Popen[bytes]:
        tracer = self.tracer
        tracer.daemons.append(_command(command, folder, options))
        with _attributed_to(None):
            process = super().start(command, folder, **options)
        process.stdin = _tap(process.stdin, lambda data: tracer.trace.to_daemons.extend(data))
        process.stdout = _tap(process.stdout, lambda data: tracer.trace.from_daemons.extend(data))
        return process


def _command(command: Sequence[str | Path], folder: Path, options: Mapping[str, Any]) -> Command:
    return Command(tuple(map(str, command)), folder, tuple(options.get("read", ())))


def _files(folder: Path) -> set[tuple[Path, bytes]]:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {(path, path.read_bytes()) for path in paths if path.is_file() and not path.is_symlink()}


@frozen(eq=False)
class _Served(Mapping[str, str]):
    """Notes the resources that are asked for, since an arm may have too many to list."""

    resources: Mapping[str, str]
    served: dict[str, str]

    def __getitem__(self, name: str) -> str:
        self.served[name] = text = self.resources[name]
        return text

    def __iter__(self) -> Iterator[str]:
        return iter(self.resources)

    def __len__(self) -> int:
        return len(self.resources)


@frozen
class _Tap:
    pipe: Any
    note: Callable[[bytes], None]

    def write(self, data: bytes) -> Any:
        self.note(data)
        return self.pipe.write(data)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.readline, b"")

    def __getattr__(self, name: str) -> Any:
        method = getattr(self.pipe, name)
        if name not in ("read", "read1", "readline"):
            return method

        def read(*size: int) -> Any:
            self.note(data := method(*size))
            return data

        return read


def _tap(pipe: IO[bytes] | None, note: Callable[[bytes], None]) -> IO[bytes]:
    return cast("IO[bytes]", _Tap(pipe, note))


@contextlib.contextmanager
def _attributed_to(trace: Trace | None) -> Iterator[None]:
    token = _preparing.set(trace)
    try:
        yield
    finally:
        _preparing.reset(token)


@functools.cache
def _watch_spawning() -> None:
    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        spawns = event in ("subprocess.Popen", "os.system", "os.posix_spawn")
        if spawns and (trace := _preparing.get()):
            trace.unconfined.append(os.fsdecode(arguments[0]))

    sys.addaudithook(audit)
