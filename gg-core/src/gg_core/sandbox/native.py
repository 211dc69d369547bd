"""Every use of wasmtime's private bindings. They are why its major version is pinned."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable
from typing import Any

import wasmtime
import wasmtime.component
from wasmtime import _ffi

ffi: Any = _ffi

# The C API has no setter for source lines in backtraces. Each new configuration reads this, so it
# is set once, before gg has threads, and beneath `os.environ`, from which commands get theirs.
os.putenv("WASMTIME_BACKTRACE_DETAILS", "1")

_WINCH = 2
_FINALIZER = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
_NO_FINALIZER = ctypes.cast(0, _FINALIZER)
_EPOCH_CALLBACK = ffi.dll.wasmtime_store_epoch_deadline_callback.argtypes[1]

# wasmtime holds bare pointers to these callbacks for as long as the process lives.
_callbacks: list[object] = []


def use_winch(config: wasmtime.Config) -> None:
    ffi.wasmtime_config_strategy_set(config.ptr(), _WINCH)


def set_stack(config: wasmtime.Config, size: int) -> None:
    # wasmtime aborts the process unless the unused async stack is the larger of the two.
    ffi.wasmtime_config_async_stack_size_set(config.ptr(), size + (1 << 20))
    config.max_wasm_stack = size


def epoch_watcher(on_tick: Callable[[], int | None]) -> Callable[[wasmtime.Store], None]:
    """Gives a function that makes a store ask `on_tick` how many epochs it may go on for."""

    def on_epoch(_context: Any, _data: Any, next_deadline: Any, _kind: Any) -> int:
        if (epochs := on_tick()) is None:
            error = ffi.wasmtime_error_new(b"stopped by gg")
            return ctypes.cast(error, ctypes.c_void_p).value or 0
        next_deadline[0] = epochs
        return 0

    callback = _EPOCH_CALLBACK(on_epoch)
    _callbacks.append(callback)

    def watch(store: wasmtime.Store) -> None:
        ffi.wasmtime_store_epoch_deadline_callback(store.ptr(), callback, None, _NO_FINALIZER)
        store.set_epoch_deadline(1)

    return watch


def call_with_integers(caller: wasmtime.Caller, function: Any, arguments: tuple[int, ...]) -> int:
    """Calls a function that returns an `i32`, in a tenth of the time that the public way takes."""
    values = (ffi.wasmtime_val_raw_t * len(arguments))()
    for value, argument in zip(values, arguments, strict=True):
        value.i64 = argument
    trap = ctypes.POINTER(ffi.wasm_trap_t)()
    if error := ffi.wasmtime_func_call_unchecked(
        caller._context(), ctypes.byref(function._func), values, len(values), ctypes.byref(trap)
    ):
        raise wasmtime.WasmtimeError._from_ptr(error)
    if trap:
        raise wasmtime.Trap._from_ptr(trap)
    return int(values[0].i32)


def define_call(
    root: wasmtime.component.LinkerInstance, serve: Callable[[bytes, bytes], bytes]
) -> None:
    """Defines the import `call: func(string, string) -> string`. `serve` must not raise.

    The public way looks up the function's type on every call, which triples a call's cost.
    """

    def on_call(
        _data: Any, _store: Any, _type: Any, arguments: Any, _count: int, results: Any, _one: int
    ) -> int:
        operation, payload = arguments[0].of.string, arguments[1].of.string
        reply = serve(
            ctypes.string_at(operation.data, operation.size),
            ctypes.string_at(payload.data, payload.size),
        )
        result = results[0]
        result.kind = ffi.WASMTIME_COMPONENT_STRING
        vector = result.of.string
        ffi.wasm_byte_vec_new_uninitialized(ctypes.byref(vector), len(reply))
        ctypes.memmove(vector.data, reply, len(reply))
        return 0

    callback = ffi.wasmtime_component_func_callback_t(on_call)
    _callbacks.append(callback)
    name = ctypes.create_string_buffer(b"call")
    if error := ffi.wasmtime_component_linker_instance_add_func(
        root.ptr(), name, len(name.value), callback, None, _NO_FINALIZER
    ):
        raise wasmtime.WasmtimeError._from_ptr(error)
