"""Runs one program: from a source text to what the model reads about it."""

from __future__ import annotations

import contextlib
import functools
import itertools
import json
import os
import shutil
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from gg_core import sandbox
from gg_core.arm.calling import Arm
from gg_core.arm.host import Host
from gg_core.arm.messages import CodeModule, Program, Rejection, Sdk, ToolchainStatus
from gg_core.host.cache import cached, digest
from gg_core.host.trimming import trim
from gg_core.host.usage import ExceededError
from gg_core.membrane.table import Table
from gg_core.sandbox.limits import out_of_disk, out_of_memory, timed_out
from gg_core.schema.catalogue import ModuleDoc
from gg_core.schema.codec import decode, encode
from gg_core.schema.execution import Attempt, Executable, Execution, Limits
from gg_core.schema.failures import ErrorType, Failure, InternalError, LaunchError
from gg_core.schema.stop import Stop

TOOL_LIMITS = Limits(timeout_secs=600, max_memory_bytes=2 << 30)
# Arms trim their own reports. This only stops one that does not from flooding the window.
MAX_FAILURE_LINES, MAX_FAILURE_LINE_CHARS = 200, 1000

_users: Counter[object] = Counter()
_users_lock = threading.Lock()


@frozen
class Prepared:
    program: Program
    result: Executable | Rejection
    compile_ms: float


def new_host(stop: Stop, *, unconfined: bool) -> Host:
    return Host(lambda tool: sandbox.execute(tool, limits=TOOL_LIMITS, stop=stop), unconfined, stop)


class ArmRuntime:
    """One arm with its SDK built, ready to compile a source and run it behind a gate."""

    def __init__(self, arm: Arm, table: Table, scratch: Path, host: Host) -> None:
        self.arm = arm
        self.host = host
        self._require_toolchain()
        self._sandbox = sandbox.Sandbox()
        self._table = table
        self._scratch = scratch
        self._numbers = itertools.count()
        self._emptied: list[Path] = []
        self._lock = threading.RLock()
        self._sdk: Sdk | None = None
        self._kept: dict[str, Prepared] = {}
        self._modules: dict[tuple[str, str], tuple[CodeModule, ModuleDoc]] = {}
        with _users_lock:
            _users[arm.plugin] += 1

    def _require_toolchain(self) -> None:
        status: ToolchainStatus = self.arm.call("gg_toolchain_status")
        if not status.ready and not status.installable:
            raise LaunchError(f"the {self.arm.info.id} arm cannot run: {status.detail}")
        self.toolchain = status.detail if status.ready else None

    @property
    def sdk(self) -> Sdk:
        """Installs the toolchain and renders the SDK, if they are not in the cache."""
        if self._sdk is None:
            with self._lock:
                self._sdk = self._sdk or self._render()
        return self._sdk

    @property
    def catalogue(self) -> tuple[ModuleDoc, ...]:
        sdk = self.sdk

        def generate(folder: Path) -> None:
            modules = self.arm.call("gg_generate_catalogue", module=None, sdk=sdk, host=self.host)
            (folder / "catalogue.json").write_text(encode(list(modules)))

        entry = cached(f"catalogue-{self.arm.info.id}", sdk.digest, generate)
        return decode(json.loads((entry / "catalogue.json").read_bytes()), tuple[ModuleDoc, ...])

    @contextlib.contextmanager
    def prepared(
        self, source: str, modules: Sequence[CodeModule] = (), *, check_only: bool = False
    ) -> Iterator[Prepared]:
        """Compiles a program in a folder that lasts for the block."""
        with self._folder() as folder:
            yield self._prepare(source, folder, modules, check_only)

    def prepared_once(self, source: str) -> Prepared:
        """Compiles one of gg's own programs, and keeps it for whoever runs it next."""
        with self._lock:
            if source not in self._kept:
                self._kept[source] = self._prepare(source, self._new_folder(), (), False)
            return self._kept[source]

    def run(
        self,
        prepared: Prepared,
        *,
        limits: Limits,
        stop: Stop,
        gate: sandbox.Gate | None = None,
        workspace: Path | None = None,
        temporary: Path | None = None,
        folders: Sequence[tuple[Path, str]] = (),
    ) -> Attempt:
        result = prepared.result
        if isinstance(result, Rejection):
            failure = Failure(ErrorType.COMPILE_ERROR, result.text, result.line)
            return Attempt(
                _bounded(failure), compile_ms=prepared.compile_ms, refusals=result.refusals
            )
        guest = evolve(result.guest, folders=(*result.guest.folders, *folders))
        result = evolve(result, guest=guest)
        started = time.perf_counter()
        execution = self._sandbox.execute(
            result, limits=limits, stop=stop, gate=gate, workspace=workspace, temporary=temporary
        )
        duration = _since(started)
        explained = self._explain(execution, result, prepared.program, limits)
        refusals = (*execution.refusals, *(explained.refusals if explained else ()))
        logs = execution.stdout + execution.stderr
        return Attempt(explained, logs, prepared.compile_ms, duration, refusals)

    def warm(self) -> None:
        """Builds and loads all that a first program would have to wait for."""
        source = self.arm.call("gg_write_opening_program", calls=())
        attempt = self.run(self.prepared_once(source), limits=TOOL_LIMITS, stop=self.host.stop)
        if attempt.failure:
            raise InternalError(f"the arm's own empty program failed:\n{attempt.failure.text}")

    def build_module(self, name: str, source: str) -> tuple[CodeModule, ModuleDoc] | Rejection:
        if (name, source) not in self._modules:
            folder = self._new_folder()
            module = CodeModule(name, self._write(folder, name, source), folder)
            arguments = {"module": module, "sdk": self.sdk, "host": self.host}
            answer = self._compile("gg_wrap_module", **arguments)
            if isinstance(answer, Rejection):
                shutil.rmtree(folder, ignore_errors=True)
                return answer
            try:
                documented = self.arm.call("gg_generate_catalogue", **arguments)
            except InternalError as error:
                # A documentation tool meets any text here, and the run need not end for that.
                return Rejection(f"It compiles, but its documentation could not be read. {error}")
            self._modules[name, source] = module, documented[0]
        return self._modules[name, source]

    def close(self) -> None:
        self._sandbox.close()
        with _users_lock:
            _users[self.arm.plugin] -= 1
            if not _users[self.arm.plugin]:
                del _users[self.arm.plugin]
                self.arm.call("gg_shut_down")

    def _render(self) -> Sdk:
        self.arm.call("gg_install_toolchain", host=self.host)
        if self.toolchain is None:
            self._require_toolchain()
        modules = self._table.spelled(self.arm.info.naming)
        key = digest(self.arm.fingerprint, repr(modules))

        def render(folder: Path) -> None:
            for name, text in self.arm.call("gg_render_sdk", modules=modules).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(text.encode())

        return Sdk(modules, cached(f"sdk-{self.arm.info.id}", key, render), key)

    def _prepare(
        self, source: str, folder: Path, modules: Sequence[CodeModule], check_only: bool
    ) -> Prepared:
        sdk, started = self.sdk, time.perf_counter()
        program = Program(self._write(folder, "program", source), folder, (*modules,), check_only)
        result = self._compile("gg_prepare_program", program=program, sdk=sdk, host=self.host)
        return Prepared(program, result, _since(started))

    def _compile(self, hook: str, **arguments: object) -> Any:
        try:
            return self.arm.call(hook, **arguments)
        except ExceededError as error:
            return Rejection(str(error))

    def _explain(
        self, execution: Execution, executable: Executable, program: Program, limits: Limits
    ) -> Failure | None:
        if not execution.failed:
            return None
        if execution.out_of_disk:
            return out_of_disk(limits)
        ask = functools.partial(
            self.arm.call,
            execution=execution,
            executable=executable,
            program=program,
            sdk=self.sdk,
            host=self.host,
        )
        if execution.timed_out:
            frames = next(iter(ask("gg_locate_timeout")), execution.backtrace)
            return timed_out(execution.stderr, frames, program, limits)
        failure: Failure = ask("gg_render_failure")
        if failure.type is ErrorType.OUT_OF_MEMORY:
            failure = out_of_memory(failure, limits)
        return _bounded(failure)

    def _write(self, folder: Path, stem: str, source: str) -> Path:
        path = folder / f"{stem}{self.arm.info.extensions[0]}"
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o444), "wb") as file:
            file.write(source.encode())
        return path

    def _new_folder(self) -> Path:
        folder = self._scratch / f"{self.arm.info.id}-{next(self._numbers)}"
        try:
            self._emptied.pop().rename(folder)
        except IndexError:
            folder.mkdir()
        return folder

    @contextlib.contextmanager
    def _folder(self) -> Iterator[Path]:
        folder = self._new_folder()
        try:
            yield folder
        finally:
            try:
                # Removing a folder and making the next can take a tenth of an interpreted turn.
                for name in os.listdir(folder):
                    os.unlink(folder / name)
                self._emptied.append(folder)
            except OSError:
                shutil.rmtree(folder, ignore_errors=True)


def _bounded(failure: Failure) -> Failure:
    text = trim(failure.text, max_lines=MAX_FAILURE_LINES, max_line_chars=MAX_FAILURE_LINE_CHARS)
    return evolve(failure, text=text)


def _since(started: float) -> float:
    return round((time.perf_counter() - started) * 1000, 3)
