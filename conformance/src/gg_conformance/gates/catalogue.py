"""Every operation is documented, reachable and callable, and values cross unchanged."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterable, Mapping

import attrs

from gg_conformance.examples import example, example_fields, without_defaults
from gg_conformance.gates.authorship import PLAIN
from gg_conformance.harness import MODULE, Harness
from gg_conformance.reading import Reading, UnmetError, places
from gg_core import Agent
from gg_core.arm import ErrorType, Invocation, Json, Module, Operation

TEXTS = [
    *("", " ", "\"'`\\", "\\u0041 \\n", "a\r\nb\rc\n", "\t\x00\x01\x1b\x7f1", "\x85\u2028\u2029"),
    *("é e\u0301 日本語 🦀", "\ufeff\ufffd\U0010ffff", "${x} {y} %s ??/ */ -}", "null"),
]
AWKWARD: Mapping[str, Json] = {
    "texts": TEXTS,
    "integers": [0, -1, 2**31, -(2**31) - 1, 2**53, -(2**53)],
    "floats": [0.0, 3.0, -0.1, 1 / 3, 1e21, 1e-7, 5e-324, 1.7976931348623157e308],
    "flags": [False, True],
    "kinds": ["", "a b", "A-B", "1", "é"],
    "grid": [[], [1], [2, 3]],
    "gaps": [None, "", "x"],
    "by_key": {
        key: {"name": key, "count": 1}
        for key in ("", "__proto__", "constructor", "snake_case", "camelCase", '"\n🦀')
    },
    "nothing": {},
    "absent": None,
    "empty": "",
    "zero": 0,
    "anything": [None, True, 7, 2**53, -0.5, "x", [], {}, {"a_b": [{"__proto__": None}]}],
}


def documented(harness: Harness) -> None:
    agent = harness.agent()
    pages = open_pages(harness, agent, agent.table.operations.values())
    for module in harness.run().arms.runtime(harness.id).sdk.modules:
        for operation in module.operations:
            _expect_documented(harness, operation, pages)
    root = [key for key in pages if key.count(".") == 1]
    if not root:
        raise UnmetError("a page that declares a failure must open the SDK's error type with it")


def import_lines(harness: Harness) -> None:
    agent = harness.agent(with_module=True)
    runtime = harness.run().arms.runtime(harness.id)
    built = runtime.build_module(MODULE, harness.fixtures.sample("module").source)
    assert isinstance(built, tuple)
    modules = (*runtime.catalogue, built[1])
    lines = [module.import_line for module in modules]
    lines += [each.import_line for module in modules for each in module.types if each.import_line]
    source = harness.fixtures.sample("plain").replacing("IMPORT", "\n".join(dict.fromkeys(lines)))
    seen = harness.play("plain, with every import line of the catalogue", source, agent)
    seen.expect(all(lines), "a module has no import line")
    if (unused := harness.fixtures.settings.unused_import) and seen.turn.error:
        seen.expect_error(ErrorType.COMPILE_ERROR)
        others = [line for line in seen.error.split("\n") if places(line) and unused not in line]
        seen.expect(unused in seen.error and not others, f"the only errors must be {unused!r}")
    else:
        seen.expect_success()
        seen.expect_view(*PLAIN)


def callable(harness: Harness) -> None:
    """Has one program call every operation. Stubs answer, with every kind of result."""
    table = harness.run().table
    received: list[tuple[str, Json]] = []

    def answer(operation: Operation, _caller: object, arguments: Json) -> Json:
        received.append((operation.id, without_defaults(operation, arguments)))
        return operation.result and example(operation.result, "result", on_host=True)

    calls = [call for module in table.modules for call in example_calls(module)]
    real = table.handlers
    table.handlers = {id_: functools.partial(answer, op) for id_, op in table.operations.items()}
    try:
        seen = harness.play("a call of every operation", harness.write(*calls))
    finally:
        table.handlers = real
    wanted = []
    for call in calls:
        given = [each for each in call.operation.parameters if each.name in call.arguments]
        arguments = without_defaults(call.operation, example_fields(given, on_host=True))
        wanted.append((call.operation.id, arguments))
    expect_received(seen, received, wanted)


def round_trip(harness: Harness) -> None:
    """Echoes a record twice, to see what the arm wrote and then what its SDK read and sent back."""
    inner = harness.call("post.echo", "tools", value=AWKWARD)
    harness.tools.received.clear()
    source = harness.write(harness.call("post.echo", "tools", value=inner))
    seen = harness.play("a record of awkward values", source, harness.agent("tools"))
    seen.expect_success()
    seen.expect(len(harness.tools.received) == 2, "the tool must be called twice")
    for way, (_, record) in zip(("as written", "sent back"), harness.tools.received, strict=True):
        for name, value in attrs.asdict(record).items():
            # The values are compared as text, since True, 1 and 1.0 are equal in Python.
            got, sent = (json.dumps(each, sort_keys=True) for each in (value, AWKWARD[name]))
            seen.expect(got == sent, f"{name}, {way}, must arrive as {sent}, not {got}")


def module_pages(harness: Harness) -> None:
    harness.add_skill(MODULE, harness.fixtures.sample("module").source)
    seen = harness.play("module", harness.write(harness.call("skills.use_skill", name=MODULE)))
    seen.expect_success()
    for name in map(harness.arm.info.naming.spell, ("twice", "explode")):
        seen.expect(f"Documentation: {MODULE}.{name}" in seen.headings, f"{name} must have a page")
    for message in seen.turn.messages:
        if message.heading.startswith(f"Documentation: {MODULE}."):
            seen.expect("\n\n" in message.body, f"{message.selector} must have a brief")


def example_calls(module: Module) -> list[Invocation]:
    """Returns a call of each operation, and a second with its options if it has any."""
    return [
        Invocation(operation, example_fields(fields))
        for operation in module.operations
        for fields in dict.fromkeys((operation.required, operation.parameters))
    ]


def expect_received(
    seen: Reading, received: list[tuple[str, Json]], sent: list[tuple[str, Json]]
) -> None:
    seen.expect_success()
    for got, wanted in zip([*received, "nothing"], [*sent, "nothing"], strict=False):
        seen.expect(got == wanted, f"the host must receive {wanted}, and received {got}")


def key_of(harness: Harness, operation: Operation) -> str:
    return f"gg.{operation.module}.{harness.arm.info.naming.spell(operation.name)}"


def open_pages(harness: Harness, agent: Agent, operations: Iterable[Operation]) -> dict[str, str]:
    """Opens these operations' documentation, and returns every page that opened, by key."""
    calls = [harness.call("views.open_docs_view", target=key_of(harness, op)) for op in operations]
    seen = harness.play("the documentation", harness.write(*calls), agent)
    seen.expect_success()
    return {message.selector or "": message.body for message in seen.turn.messages}


def _expect_documented(harness: Harness, operation: Operation, pages: Mapping[str, str]) -> None:
    key = key_of(harness, operation)
    page = pages.get(key, "")
    # A language with no named arguments documents the options on a type that the page names.
    words = set(re.findall(r"\w+", page))
    types = [text for name, text in pages.items() if name.rpartition(".")[2] in words]
    wanted = [("its brief", operation.brief, page), ("its result", operation.returns, page)]
    for each in operation.parameters:
        where = "\n".join([page, *types]) if each.optional else page
        wanted += [(f"the parameter {each.name}", text, where) for text in (each.name, each.doc)]
    failures = page.partition("Fails with")[2]
    for raised in operation.raises:
        wanted += [(f"the failure {raised.code}", t, failures) for t in (raised.code, raised.when)]
    for what, text, where in wanted:
        if _letters(text) not in _letters(where):
            raise UnmetError(f"the page of {key} must give {what}: {text!r}", page)


def _letters(text: str) -> str:
    """Keeps only letters and digits, since tools differ in markup, wrapping and case."""
    return re.sub(r"[\W_]", "", text.lower())


CELLS = (documented, import_lines, callable, round_trip, module_pages)
