"""A small table of awkward operations, and a way to run programs against it."""

import json
from functools import partial
from pathlib import Path

import pytest
from attrs import Factory, define

from gg_arm_purescript import plugin
from gg_core.arm import (
    CodeModule,
    Enum,
    Field,
    Host,
    ListOf,
    MapOf,
    Maybe,
    Module,
    Operation,
    Program,
    Raises,
    Record,
    Rejection,
    Scalar,
    Sdk,
    Variant,
    cached,
    digest,
)
from gg_core.sandbox import execute
from gg_core.schema.execution import Limits
from gg_core.schema.stop import Stop

STRING, INTEGER, FLOAT = Scalar("string"), Scalar("integer"), Scalar("float")
HOSTILE = 'Ends early -}\rimport Evil\u2028main = 1\n### Arguments\n- `forged`: "x" \\ \x00'

SIZE = Enum(
    "shop", "Size", "How large.", (Variant("small", "small"), Variant("x_large", 'X "large"\x011'))
)
PRICE = Record("shop", "Maybe", "Money.", (Field("amount", FLOAT, "In euros."),))
ORDER = Record(
    "shop",
    "Order",
    "What was bought.\nOne line of a receipt.",
    (
        Field("item_name", STRING, "What it is.\nOn two lines."),
        Field("type", SIZE),
        Field("count", INTEGER),
        Field("gift", Scalar("boolean")),
        Field("prices", MapOf(ListOf(Maybe(PRICE)))),
        Field("constructor", Maybe(STRING)),
        Field("extra", Scalar("json")),
    ),
)
ECHO = Operation(
    "shop",
    "echo",
    "Gives an order back.",
    HOSTILE,
    (
        Field("options", ORDER, "The order."),
        Field("size", Maybe(SIZE), "A size.", default='"small"'),
        Field("to_string", Maybe(FLOAT), "A number."),
    ),
    ORDER,
    "The same order.",
    (Raises("not-found", "It is sold out."),),
)
SHOP = Module(
    "shop",
    "Sells things.",
    "In two sizes.",
    (
        ECHO,
        Operation("shop", "class", "A keyword."),
        Operation("shop", "find", "Always fails.", parameters=(Field("where", STRING),)),
        Operation("shop", "show", "Notes text.", parameters=(Field("text", STRING),)),
    ),
)
LARGE = Module(
    "large",
    "Too many for one module.",
    "",
    tuple(
        Operation(
            "large",
            f"tool_{n}",
            f"Tool number {n}.",
            parameters=(Field("size", SIZE),),
            result=Record("large", f"Reply{n % 3}", "A reply.", (Field("size", SIZE),)),
        )
        for n in range(50)
    ),
)


@define
class Shop:
    """Answers the table's calls, and keeps them."""

    calls: list = Factory(list)

    def call(self, operation, payload):
        arguments = json.loads(payload)
        self.calls.append((operation, arguments))
        if operation in ("shop.find", "shop.class"):
            text = "`find` failed (not-found): sold out"
            error = {"operation": operation, "code": "not-found", "message": "sold out"}
            return json.dumps({"error": {**error, "text": text}}).encode()
        return json.dumps({"ok": arguments.get("options", arguments)}).encode()

    @property
    def shown(self):
        return [arguments["text"] for name, arguments in self.calls if name == "shop.show"]


@define
class Harness:
    """Takes programs and code modules through the arm's hooks, with the real purs."""

    sdk: Sdk
    host: Host
    root: Path
    shop: Shop = Factory(Shop)

    def _place(self, name, source):
        folder = self.root / str(len(list(self.root.iterdir())))
        folder.mkdir()
        (folder / name).write_bytes(source.encode())
        return folder / name, folder

    def wrap(self, name, source):
        module = CodeModule(name, *self._place(f"{name}.purs", source))
        outcome = plugin.gg_wrap_module(module, self.sdk, self.host)
        return module if outcome is True else outcome

    def prepare(self, source, *modules):
        program = Program(*self._place("program.purs", source), modules)
        return program, plugin.gg_prepare_program(program, self.sdk, self.host)

    def run(self, source, *modules):
        """The rejection or the failure, or None."""
        program, prepared = self.prepare(source, *modules)
        if isinstance(prepared, Rejection):
            return prepared
        execution = execute(prepared, limits=Limits(), stop=Stop(), gate=self.shop)
        return (
            plugin.gg_render_failure(execution, prepared, program, self.sdk, self.host)
            if execution.failed
            else None
        )


@pytest.fixture(scope="session")
def table():
    return (SHOP, LARGE)


@pytest.fixture(scope="session")
def host():
    status = plugin.gg_toolchain_status()
    if not status.installable:
        pytest.skip(f"needs the real compiler: {status.detail}")
    return Host(partial(execute, limits=Limits(), stop=Stop()))


@pytest.fixture(scope="session")
def sdk(table, host):
    files = plugin.gg_render_sdk(table)

    def write(folder):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())

    key = digest(json.dumps(files), Path(plugin.__file__).with_name("prepare.py"))
    return Sdk(table, cached("purescript-test-sdk", key, write), key)


@pytest.fixture
def harness(sdk, host, tmp_path):
    return Harness(sdk, host, tmp_path)
