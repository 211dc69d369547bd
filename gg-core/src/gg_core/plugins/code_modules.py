"""Loads code that programs can import, and keeps its documentation pages true.

The plugins for skills and memories call these functions.
"""

from __future__ import annotations

import re

from attrs import frozen

from gg_core import ApiError, Band, Caller, Message, Section, hookimpl
from gg_core.arm import Rejection, digest, snake

# A module of one of these names would stand where the SDK or the program does.
_TAKEN = frozenset({"gg", "lib", "program", "main", "std", "core"})


@frozen
class _Loaded:
    owner: str
    source: str
    prose: str


_LOADED = Section("loaded", _Loaded)


def check_code(caller: Caller, owner: str, name: str, source: str) -> None:
    """Compiles a module without loading it. `owner` names what holds it, for an error."""
    if rejection := caller.language.build(_module_name(caller, name), source):
        raise _rejected(owner, rejection)


def load_code(caller: Caller, owner: str, name: str, source: str, prose: str) -> None:
    """Loads a module, opens a page for each of its functions, and refreshes its other pages."""
    module = _module_name(caller, name)
    if (earlier := caller.state.get(_LOADED[module])) and earlier.owner != owner:
        raise ApiError("conflict", f"the module {module} is loaded already, from {earlier.owner}")
    index = caller.language.load(module, source, prose)
    if isinstance(index, Rejection):
        raise _rejected(owner, index)
    caller.state.put(_LOADED[module], _Loaded(owner, source, prose))
    caller.window.close(lambda band, key: _belongs(band, key, module) and key not in index.by_key)
    functions = [entry for entry in index.entries if entry.kind == "function"]
    held = [entry for entry in index.entries if caller.window.current(Band.DOCS, entry.key)]
    caller.open_pages([*functions, *held] if functions else index.entries)


def unload_code(caller: Caller, owner: str | None = None) -> None:
    """Unloads one owner's module, or else every module, and closes its pages."""
    for module, loaded in list(caller.state.items(_LOADED)):
        if owner in (None, loaded.owner):
            caller.language.unload(module)
            caller.state.put(_LOADED[module], None)
            caller.window.close(lambda band, key: _belongs(band, key, module))  # noqa: B023


@hookimpl
def gg_continue_agent(caller: Caller, resumed: bool) -> None:
    """A resumed agent gets its modules back. A fork and a successor start with none."""
    if not resumed:
        unload_code(caller)
    for name, loaded in list(caller.state.items(_LOADED)):
        if isinstance(caller.language.load(name, loaded.source, loaded.prose), Rejection):
            unload_code(caller, loaded.owner)
            caller.window.append(Message("Notice", f"The module {name} no longer compiles."))


def _module_name(caller: Caller, name: str) -> str:
    legal = snake(name)
    if not re.search("[A-Za-z0-9]", name):
        legal = f"module_{digest(name)[:6]}"
    taken = legal in _TAKEN or legal in caller.language.info.naming.reserved
    return f"{legal}_module" if taken else legal


def _rejected(owner: str, rejection: Rejection) -> ApiError:
    return ApiError("invalid-argument", f"the code of {owner} was rejected:\n{rejection.text}")


def _belongs(band: Band, key: str, module: str) -> bool:
    return band is Band.DOCS and key.partition(".")[0] == module
