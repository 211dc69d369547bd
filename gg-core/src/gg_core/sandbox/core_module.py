"""The adapter for core modules: WASI preview 1, with `gg.call` and `gg.take`."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import struct
import time
from collections.abc import Callable

import wasmtime

from gg_core.sandbox.engines import engine_for, native_code, settings_of
from gg_core.sandbox.session import MAX_MESSAGE_BYTES, current
from gg_core.sandbox.traps import read_trap
from gg_core.sandbox.wasi_relay import FUNCTIONS, Relay
from gg_core.schema.execution import Frame, Guest

_SUCCESS, _BAD_ADDRESS, _INVALID, _NOT_PERMITTED = 0, 21, 28, 63
_CREATE_OR_TRUNCATE, _RIGHT_TO_WRITE = 1 | 8, 1 << 6
_CLOCK, _ABSOLUTE = 0, 1
_MAX_VECTORS = 1024
_SUBSCRIPTION = struct.Struct("<QB7xI4xQQH6x")
_EVENT = struct.Struct("<QHB21x")


def load(guest: Guest) -> Callable[[wasmtime.Store], None]:
    """Gives a function that runs the guest in a store."""
    return _load_shared(guest) if guest.shared else _link(guest, wasmtime.Module.from_file)


@functools.cache
def _load_shared(guest: Guest) -> Callable[[wasmtime.Store], None]:
    code = str(native_code(guest))
    return _link(guest, lambda engine, _: wasmtime.Module.deserialize_file(engine, code))


def _link(
    guest: Guest, read: Callable[[wasmtime.Engine, str], wasmtime.Module]
) -> Callable[[wasmtime.Store], None]:
    engine = engine_for(settings_of(guest))
    module = read(engine, str(guest.wasm))

    def run(store: wasmtime.Store) -> None:
        try:
            current.relay = Relay(engine)
            exports = _linker(engine).instantiate(store, module).exports(store)
            start, stopped = exports["_start"], exports.get("gg_stopped")
            assert isinstance(start, wasmtime.Func)
            if isinstance(stopped, wasmtime.Func):
                current.session.ask_where = lambda: stopped(store)
            start(store)
        finally:
            if not guest.shared:
                module.close()

    return run


@functools.cache
def _linker(engine: wasmtime.Engine) -> wasmtime.Linker:
    linker = wasmtime.Linker(engine)
    linker.define_wasi()
    linker.allow_shadowing = True
    wasi = "wasi_snapshot_preview1"
    imports: list[tuple[str, str, str, int, Callable[..., int | None]]] = [
        *(
            (wasi, f, kinds, 1, functools.partial(_change, f))
            for f, (kinds, _) in FUNCTIONS.items()
        ),
        ("gg", "call", "IIII", 1, _call),
        ("gg", "take", "I", 0, _take),
        (wasi, "fd_write", "IIII", 1, _write),
        (wasi, "poll_oneoff", "IIII", 1, _poll),
        (wasi, "proc_exit", "I", 0, _exit),
    ]
    types = {"I": wasmtime.ValType.i32(), "L": wasmtime.ValType.i64()}
    for module, name, parameters, results, function in imports:
        signature = wasmtime.FuncType([types[kind] for kind in parameters], [types["I"]] * results)
        linker.define_func(module, name, signature, function, access_caller=True)
    return linker


class _Memory:
    """The caller's linear memory. An address outside it is an `IndexError`."""

    def __init__(self, caller: wasmtime.Caller) -> None:
        memory = caller.get("memory")
        self._base = self._size = 0
        if isinstance(memory, wasmtime.Memory) and (size := memory.data_len(caller)):
            self._base, self._size = ctypes.addressof(memory.data_ptr(caller).contents), size

    def _locate(self, address: int, length: int) -> int:
        address &= 0xFFFFFFFF
        if length < 0 or address + length > self._size:
            raise IndexError(address)
        return self._base + address

    def read(self, address: int, length: int) -> bytes:
        return ctypes.string_at(self._locate(address, length), length)

    def write(self, address: int, data: bytes) -> None:
        ctypes.memmove(self._locate(address, len(data)), data, len(data))


def _call(caller: wasmtime.Caller, name: int, name_length: int, payload: int, length: int) -> int:
    session, memory = current.session, _Memory(caller)
    session.probe = lambda: _probe(caller)
    try:
        # One byte past the limit is enough for the message to be refused.
        message = memory.read(payload, min(length, MAX_MESSAGE_BYTES + 1))
        session.reply = session.serve(memory.read(name, min(name_length, 200)), message)
    except IndexError:
        _misbehaved("gg.call")
    return len(session.reply)


def _take(caller: wasmtime.Caller, destination: int) -> None:
    try:
        _Memory(caller).write(destination, current.session.reply)
    except IndexError:
        _misbehaved("gg.take")
    current.session.reply = b""


def _misbehaved(function: str) -> None:
    current.session.trap = read_trap(f"{function} was given an address outside the memory")
    current.session.halt()


def _probe(caller: wasmtime.Caller) -> tuple[Frame, ...]:
    """Reads the guest's stack by calling an export that traps, since only a trap reveals it."""
    probe = caller.get("gg_probe")
    try:
        if isinstance(probe, wasmtime.Func):
            probe(caller)
    except (wasmtime.Trap, wasmtime.WasmtimeError) as error:
        return read_trap(str(error)).frames
    return ()


def _change(name: str, caller: wasmtime.Caller, *arguments: int) -> int:
    """Notes a change to a file that WASI refuses, since the program may ignore the failure."""
    error = current.relay.call(caller, name, arguments)
    if error == _NOT_PERMITTED and (
        name != "path_open" or arguments[4] & _CREATE_OR_TRUNCATE or arguments[5] & _RIGHT_TO_WRITE
    ):
        address, length = arguments[FUNCTIONS[name][1] :][:2]
        with contextlib.suppress(IndexError):
            path = _Memory(caller).read(address, min(length, 4096))
            current.session.refuse("write", path.decode(errors="replace"))
    return error


def _write(caller: wasmtime.Caller, descriptor: int, vectors: int, count: int, written: int) -> int:
    stream = current.session.streams.get(descriptor)
    if stream is None:
        return current.relay.call(caller, "fd_write", (descriptor, vectors, count, written))
    memory, total = _Memory(caller), 0
    try:
        table = memory.read(vectors, 8 * min(count, _MAX_VECTORS))
        for address, length in struct.iter_unpack("<II", table):
            data = memory.read(address, min(length, MAX_MESSAGE_BYTES - total))
            if not current.session.over:
                stream.write(data)
            total += len(data)
        memory.write(written, struct.pack("<I", total))
    except IndexError:
        return _BAD_ADDRESS
    return _SUCCESS


def _poll(caller: wasmtime.Caller, subscriptions: int, events: int, count: int, ready: int) -> int:
    """Replaces WASI's wait, which cannot be interrupted. A descriptor is always ready."""
    if not 0 < count <= _MAX_VECTORS:
        return _INVALID
    memory = _Memory(caller)
    try:
        waits = []
        table = memory.read(subscriptions, count * _SUBSCRIPTION.size)
        for tag, kind, clock, timeout, _, flags in _SUBSCRIPTION.iter_unpack(table):
            if flags & _ABSOLUTE:
                timeout -= time.monotonic_ns() - current.started if clock else time.time_ns()
            waits.append((max(timeout, 0) / 1e9 if kind == _CLOCK else 0, tag, kind))
        soonest = min(waits)[0]
        current.session.probe = lambda: _probe(caller)
        current.session.sleep(soonest)
        fired = [_EVENT.pack(tag, _SUCCESS, kind) for wait, tag, kind in waits if wait == soonest]
        memory.write(events, b"".join(fired))
        memory.write(ready, struct.pack("<I", len(fired)))
    except IndexError:
        return _BAD_ADDRESS
    return _SUCCESS


def _exit(_caller: wasmtime.Caller, status: int) -> None:
    # WASI's own exit turns a status past 125, such as the usual -1, into an anonymous error.
    if not current.session.over:
        current.session.status = status
        current.session.halt()
