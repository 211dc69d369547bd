"""The adapter for components: WASI preview 2, with the import `call` and the export `run`."""

from __future__ import annotations

import functools
from collections.abc import Callable

import wasmtime
from wasmtime.component import Component, Linker

from gg_core.sandbox import native
from gg_core.sandbox.engines import engine_for, native_code, settings_of
from gg_core.sandbox.session import current
from gg_core.schema.execution import Guest
from gg_core.schema.failures import InternalError


def load(guest: Guest) -> Callable[[wasmtime.Store], None]:
    """Gives a function that runs the guest in a store."""
    return _load_shared(guest) if guest.shared else _load(guest)


def _load(guest: Guest) -> Callable[[wasmtime.Store], None]:
    engine = engine_for(settings_of(guest))
    if guest.shared:
        component = Component.deserialize_file(engine, str(native_code(guest)))
    else:
        component = Component.from_file(engine, str(guest.wasm))
    entry = component.get_export_index("run")
    if entry is None:
        raise InternalError(f"{guest.wasm.name} does not export `run`")

    def run(store: wasmtime.Store) -> None:
        instance = _linker(engine).instantiate(store, component)
        function, session = instance.get_func(store, entry), current.session
        assert function is not None

        def ask_where() -> None:
            # The answer is returned, since a component that was stopped may not be free to call.
            if stopped := instance.get_func(store, "stopped"):
                session.serve(b"feedback.report-error", stopped(store).encode())

        session.ask_where = ask_where
        function(store)

    return run


_load_shared = functools.cache(_load)


@functools.cache
def _linker(engine: wasmtime.Engine) -> Linker:
    linker = Linker(engine)
    linker.add_wasip2()
    with linker.root() as root:
        native.define_call(root, lambda name, payload: current.session.serve(name, payload))
    return linker
