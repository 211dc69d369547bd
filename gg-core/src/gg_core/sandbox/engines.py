"""Engines, and the native code of the guests that programs share."""

from __future__ import annotations

import os
import platform
import sys
import threading
from pathlib import Path

import wasmtime
import wasmtime.component
from attrs import frozen

from gg_core.host.cache import cached, digest
from gg_core.host.processes import Launch, run_process
from gg_core.sandbox import native
from gg_core.schema.execution import Guest

_lock = threading.Lock()


@frozen
class Settings:
    compiler: str
    stack_bytes: int
    exceptions: bool


_engines: dict[Settings, wasmtime.Engine] = {}


def settings_of(guest: Guest) -> Settings:
    return Settings(guest.compiler, guest.stack_bytes, guest.exceptions)


def engine_for(settings: Settings) -> wasmtime.Engine:
    with _lock:
        if settings not in _engines:
            _engines[settings] = wasmtime.Engine(_configure(settings))
        return _engines[settings]


def _configure(settings: Settings) -> wasmtime.Config:
    config = wasmtime.Config()
    config.epoch_interruption = True
    native.set_stack(config, settings.stack_bytes)
    if settings.compiler == "winch":
        native.use_winch(config)
    if settings.exceptions:
        config.wasm_exceptions = True
        config.gc_support = True
    return config


def native_code(guest: Guest) -> Path:
    """Returns a shared guest's native code. Another process compiles it, to free the memory."""
    settings = settings_of(guest)
    library = Path(native.ffi.filename).stat()
    status = guest.wasm.stat()
    key = digest(
        repr((settings, guest.kind, platform.machine(), _processor(), library.st_size)),
        # An interpreter is too large to hash at every start; its cache entry is keyed by content.
        repr((str(guest.wasm), status.st_size)) if status.st_size > 8 << 20 else guest.wasm,
    )

    def build(folder: Path) -> None:
        arguments = (
            guest.wasm,
            guest.kind,
            guest.compiler,
            guest.stack_bytes,
            int(guest.exceptions),
        )
        code = "from gg_core.sandbox.engines import compile_here; compile_here()"
        command = (sys.executable, "-P", "-c", code, *map(str, arguments))
        done = run_process(Launch(command, folder, os.environ), timeout=3600, max_output=1 << 16)
        done.check(f"compiling {guest.wasm.name}")

    doing = f"compiling {guest.wasm.name} to native code"
    return cached(f"native-{guest.wasm.stem}", key, build, doing=doing) / "guest.cwasm"


def _processor() -> str:
    """Names the processor's features, since a cache of native code may move between machines."""
    if sys.platform != "linux":
        return platform.processor()
    with open("/proc/cpuinfo") as info:
        return next((line for line in info if line.startswith(("flags", "Features"))), "")


def compile_here() -> None:
    wasm, kind, compiler, stack_bytes, exceptions = sys.argv[1:]
    engine = engine_for(Settings(compiler, int(stack_bytes), exceptions == "1"))
    compiled = (wasmtime.component.Component if kind == "component" else wasmtime.Module).from_file(
        engine, wasm
    )
    Path("guest.cwasm").write_bytes(compiled.serialize())
