"""Lets gg see a core module's WASI calls that change files, and still have wasmtime make them.

wasmtime finds a call's memory among the exports of the module that made the call. So the host
cannot call WASI itself, and goes through a small module that shares the guest's memory.
"""

from __future__ import annotations

import functools

import wasmtime

from gg_core.sandbox import native

# Each function's parameters (`L` has 64 bits), and which of them starts the path that it changes.
FUNCTIONS = {
    "fd_write": ("IIII", 0),
    "path_create_directory": ("III", 1),
    "path_filestat_set_times": ("IIIILLI", 2),
    "path_link": ("IIIIIII", 5),
    "path_open": ("IIIIILLII", 2),
    "path_remove_directory": ("III", 1),
    "path_rename": ("IIIIII", 4),
    "path_symlink": ("IIIII", 3),
    "path_unlink_file": ("III", 1),
}
_INTERRUPTED = 27


class Relay:
    """The relay of one store. It is instantiated when the guest first needs it."""

    def __init__(self, engine: wasmtime.Engine) -> None:
        self._engine = engine
        self._exports: wasmtime._instance.InstanceExports | None = None

    def call(self, caller: wasmtime.Caller, name: str, arguments: tuple[int, ...]) -> int:
        try:
            if self._exports is None:
                memory = caller["memory"]
                assert isinstance(memory, wasmtime.Memory)
                linker = wasmtime.Linker(self._engine)
                linker.define_wasi()
                linker.define(caller, "guest", "memory", memory)
                module = _module(self._engine, memory.type(caller).is_64)
                self._exports = linker.instantiate(caller, module).exports(caller)
            return native.call_with_integers(caller, self._exports[name], arguments)
        except (wasmtime.Trap, wasmtime.WasmtimeError, KeyError):
            # The guest has been stopped, or gave an address outside its memory.
            return _INTERRUPTED


@functools.cache
def _module(engine: wasmtime.Engine, wide: bool) -> wasmtime.Module:
    imports = f'(memory (export "memory") (import "guest" "memory") {"i64" if wide else ""} 0)'
    functions = ""
    for name, (kinds, _) in FUNCTIONS.items():
        signature = f"(param {kinds.replace('I', 'i32 ').replace('L', 'i64 ')}) (result i32)"
        arguments = "".join(f"local.get {index} " for index in range(len(kinds)))
        imports += f'(func ${name} (import "wasi_snapshot_preview1" "{name}") {signature})'
        functions += f'(func (export "{name}") {signature} {arguments} call ${name})'
    return wasmtime.Module(engine, f"(module {imports} {functions})")
