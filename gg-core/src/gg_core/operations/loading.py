"""Loading the code of a skill or a memory, and keeping its pages true."""

from __future__ import annotations

import re

from gg_core.arm.messages import Rejection
from gg_core.host.cache import digest
from gg_core.operations.caller import Caller
from gg_core.operations.views import open_pages
from gg_core.schema.failures import ApiError
from gg_core.schema.naming import snake
from gg_core.window.items import Band

# A module of one of these names would stand where the SDK or the program does.
_TAKEN = frozenset({"gg", "lib", "program", "main", "std", "core"})


def module_name(caller: Caller, name: str) -> str:
    legal = snake(name)
    if not re.search("[A-Za-z0-9]", name):
        legal = f"module_{digest(name)[:6]}"
    taken = legal in _TAKEN or legal in caller.language.info.naming.reserved
    return f"{legal}_module" if taken else legal


def rejected(owner: str, rejection: Rejection) -> ApiError:
    return ApiError("invalid-argument", f"the code of {owner} was rejected:\n{rejection.text}")


def load_code(caller: Caller, owner: str, name: str, source: str, prose: str) -> None:
    """Opens a page for each of the module's functions, and refreshes its other open pages."""
    module = module_name(caller, name)
    holder = caller.state.get("loaded", module, {}).get("owner", owner)
    if holder != owner:
        raise ApiError("conflict", f"the module {module} is loaded already, from {holder}")
    shelf = caller.language.load(module, source, prose)
    if isinstance(shelf, Rejection):
        raise rejected(owner, shelf)
    caller.state.put("loaded", module, {"owner": owner, "source": source, "prose": prose})
    caller.window.close(lambda band, key: _belongs(band, key, module) and key not in shelf.by_key)
    functions = [entry for entry in shelf.entries if entry.kind == "function"]
    held = [entry for entry in shelf.entries if caller.window.current(Band.DOCS, entry.key)]
    open_pages(caller, [*functions, *held] if functions else shelf.entries)


def unload_code(caller: Caller, owner: str | None = None) -> None:
    """Unloads one owner's module, or else every module, and closes its pages."""
    for module, loaded in list(caller.state.items("loaded")):
        if owner in (None, loaded["owner"]):
            caller.language.unload(module)
            caller.state.put("loaded", module, None)
            caller.window.close(lambda band, key: _belongs(band, key, module))  # noqa: B023


def _belongs(band: Band, key: str, module: str) -> bool:
    return band is Band.DOCS and key.partition(".")[0] == module
