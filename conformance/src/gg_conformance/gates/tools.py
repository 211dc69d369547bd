"""A user's tools and an MCP server's get the same SDK as gg's own, whatever they are called."""

from __future__ import annotations

from gg_conformance import hostile
from gg_conformance.gates.catalogue import example_calls, expect_received, key_of, open_pages
from gg_conformance.harness import Harness
from gg_conformance.reading import Reading, UnmetError
from gg_conformance.tools import FIELD_NAMES, Address, Item, Parcel, Receipt, Speed
from gg_core.arm import ErrorType, Invocation, Module

PARCEL = {
    "address": {"city": "Tromsø"},
    "items": [{"name": "rope", "count": 2}, {"name": "map", "count": 1}],
    "speed": "next-day",
}


def user_tool(harness: Harness) -> None:
    notes: list[dict[str, str]] = [{}, {"note": "ring twice"}]
    sent = (harness.call("post.send", "tools", parcel=PARCEL, **note) for note in notes)
    seen = _play(
        harness, *(harness.call("post.file_receipt", "tools", receipt=each) for each in sent)
    )
    parcel = Parcel(Address("Tromsø", None), [Item("rope", 2), Item("map", 1)], Speed.NEXT_DAY)
    wanted = [("file_receipt", Receipt(parcel, note.get("note"))) for note in notes]
    expect_received(seen, harness.tools.received, wanted)

    seen = _play(harness, harness.call("post.send", "tools", parcel={**PARCEL, "items": []}))
    seen.expect_error(ErrorType.API_ERROR)
    send = harness.arm.info.naming.spell("send")
    seen.expect_words(f"`{send}` failed (invalid-argument): ValueError: the parcel is empty")


def illegal_names(harness: Harness) -> None:
    module = _module(harness, "store")
    seen = _play(harness, *example_calls(module))
    expect_received(seen, harness.tools.received, [(name, None) for name in FIELD_NAMES])
    _pages(harness, module)


def reserved_names(harness: Harness) -> None:
    _call_all(harness, module := _module(harness, hostile.NAMES))
    _pages(harness, module)


def hostile_descriptions(harness: Harness) -> None:
    _call_all(harness, module := _module(harness, hostile.DESCRIPTIONS))
    for key, page in _pages(harness, module).items():
        if hostile.SURVIVOR not in page.partition("\n\n")[2]:
            raise UnmetError(f"the description of {key} is cut short", page)


def _module(harness: Harness, id_: str) -> Module:
    return next(module for module in harness.run("tools").table.modules if module.id == id_)


def _play(harness: Harness, *calls: Invocation) -> Reading:
    harness.tools.received.clear()
    subject = f"calls of the module {calls[0].operation.module}"
    return harness.play(subject, harness.write(*calls), harness.agent("tools"))


def _call_all(harness: Harness, module: Module) -> None:
    """Calls every operation, and passes each result to a second call so that the SDK reads it."""
    calls, wanted = [], []
    for call in example_calls(module):
        operation, echoes = call.operation, call.operation.result is not None
        again = Invocation(operation, {**call.arguments, hostile.ECHOED: call})
        calls.append(again if echoes else call)
        wanted += [(operation.id, call.arguments)] * (1 + echoes)
    expect_received(_play(harness, *calls), harness.tools.received, wanted)


def _pages(harness: Harness, module: Module) -> dict[str, str]:
    """Returns the page of each of the module's functions."""
    pages = open_pages(harness, harness.agent("tools"), module.operations)
    keys = [key_of(harness, operation) for operation in module.operations]
    if missing := [key for key in keys if key not in pages]:
        raise UnmetError(f"there is no page for {', '.join(missing)}")
    return {key: pages[key] for key in keys}


CELLS = (user_tool, illegal_names, reserved_names, hostile_descriptions)
