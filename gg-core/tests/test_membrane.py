"""The membrane, and the Python functions that it calls."""

import asyncio
import dataclasses
import enum
import functools
import json
import typing
from typing import Any, Literal, NotRequired, TypedDict

import attrs
import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gg_core import ApiError, LaunchError, Stop, Toolbox
from gg_core.agent.launch import build_table
from gg_core.membrane.gate import Membrane
from gg_core.membrane.table import CallContext
from gg_core.schema.failures import CODES
from gg_core.schema.naming import Naming, Scope, camel, pascal


class Colour(enum.Enum):
    RED = "red"
    DARK_BLUE = "dark blue"


@dataclasses.dataclass
class Point:
    x: float
    label: str | None
    tags: list[str] = dataclasses.field(default_factory=list)


class Extra(TypedDict):
    userId: int
    note: NotRequired[str]


@attrs.frozen
class Shape:
    points: tuple[Point, ...]
    colour: Colour
    weights: dict[str, "int | None"]
    extra: Extra | None = None


def echo(shape: Shape, /, mode: Literal["a", "b"] = "a", *, anything: Any = None) -> Shape:
    assert isinstance(shape.colour, Colour) and all(isinstance(p, Point) for p in shape.points)
    return shape


def membrane(*tools, grant=None):
    table, calls = build_table([], tools), []
    held = frozenset(table.operations if grant is None else grant)

    def perform(operation, arguments):
        return table.handlers[operation](CallContext(Stop()), arguments)

    gate = Membrane(table, held, Naming("camel"), perform, calls.append)

    def call(operation, arguments):
        payload = arguments if isinstance(arguments, bytes) else json.dumps(arguments).encode()
        return json.loads(gate.call(operation, payload).decode())

    return call, calls


ECHO, _ = membrane(echo)
integers = st.integers(-(2**53), 2**53)
floats = st.floats(allow_nan=False, allow_infinity=False)
points = st.fixed_dictionaries(
    {"x": floats, "label": st.none() | st.text(), "tags": st.lists(st.text())}
)
extras = st.fixed_dictionaries({"user_id": integers, "note": st.none() | st.text()})
shapes = st.fixed_dictionaries({
    "points": st.lists(points, max_size=3),
    "colour": st.sampled_from(["red", "dark blue"]),
    "weights": st.dictionaries(st.text(), st.none() | integers, max_size=3),
    "extra": st.none() | extras,
})  # fmt: skip
keys = st.sampled_from(["shape", "points", "colour", "weights", "x", "mode", "anything", "\ud800"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()) | shapes,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)


@given(shapes)
def test_a_value_of_the_declared_type_crosses_unchanged(shape):
    assert ECHO("tools.echo", {"shape": shape}) == {"ok": shape}


@given(values | st.binary())
def test_any_other_message_gets_an_invalid_argument_as_data(message):
    reply = ECHO("tools.echo", message)
    assert "ok" in reply or reply["error"]["code"] == "invalid-argument"


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (b"[" * 100_000, "not valid JSON"),
        (b'{"shape": ' + b"9" * 10_000 + b"}", "not valid JSON"),
        (b'{"shape": {"points": [{"x": NaN}]}}', "`shape.points[0].x` must be a finite number"),
        ({"shape": {"weights": {"a": 2**53 + 1}}}, "within ±2^53"),
        ({"shape": {"weights": {"a": True}}}, "not true"),
        ({"shape": {"colour": "RED"}}, 'must be one of "red", "dark blue"'),
        ({"shap": {}}, "did you mean shape?"),
        (b'{"anything": "caf\xe9"}', "not valid UTF-8"),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_cause(message, cause):
    assert cause in ECHO("tools.echo", message)["error"]["message"]


def test_absent_and_null_both_mean_the_default():
    for point in ({"x": 1}, {"x": 1, "label": None, "tags": None}):
        reply = ECHO("tools.echo", {"shape": {"points": [point], "colour": "red", "weights": {}}})
        assert reply["ok"]["points"] == [{"x": 1.0, "label": None, "tags": []}]


def test_a_withheld_call_is_refused_and_recorded():
    call, calls = membrane(echo, grant=[])
    for operation in ("tools.echo", "no.such"):
        assert call(operation, {"text": "x " * 2500})["error"]["code"] == "unavailable"
    assert [each.code for each in calls] == ["unavailable"] * 2
    assert calls[0].arguments.endswith("(3012 more bytes...)")


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (KeyError("k"), "not-found"),
        (ValueError("v"), "invalid-argument"),
        (PermissionError(), "denied"),
        (RuntimeError("r"), "io-error"),
        (SystemExit(3), "io-error"),
        *((ApiError(code, "m"), code) for code in CODES),
    ],
)
def test_an_exception_becomes_an_api_error(error, code):
    def plain() -> None:
        raise error

    async def awaited() -> None:
        await asyncio.sleep(0)
        raise error

    call, _ = membrane(plain, awaited)
    assert [call(f"tools.{name}", {})["error"]["code"] for name in ("plain", "awaited")] == [
        code
    ] * 2


def test_an_errors_text_is_in_the_arms_spelling():
    def do_it(max_count: int) -> None:
        raise ApiError("conflict", "lower `max_count`, then call `tools.do_it`")

    call, _ = membrane(do_it)
    text = call("tools.do_it", {"max_count": 1})["error"]["text"]
    assert text == "`doIt` failed (conflict): lower `maxCount`, then call `gg.tools.doIt`"


def test_a_result_that_breaks_its_annotation_never_reaches_the_guest():
    def count() -> list[int]:
        return [1, "two"]

    call, _ = membrane(count)
    assert "`[1]` must be an integer" in call("tools.count", {})["error"]["message"]


@dataclasses.dataclass
class Tree:
    children: "list[Tree]"


@pytest.mark.parametrize(
    ("annotation", "named"),
    [
        (bytes, "bytes"),
        (int | str, "int | str"),
        (dict[int, str], "dict[int, str]"),
        (list[set[str]], "set[str]"),
        (Tree, "Tree contains itself"),
        ("Undefined", "Undefined"),
    ],
)
def test_a_type_that_cannot_cross_is_refused_by_name(annotation, named):
    def tool(value: annotation) -> None: ...

    with pytest.raises(LaunchError) as refusal:
        membrane(tool)
    assert "tools.tool" in str(refusal.value) and named in str(refusal.value)


@pytest.mark.parametrize("function", [lambda x: x, lambda *x: x])
def test_a_parameter_needs_a_type(function):
    with pytest.raises(LaunchError, match="x`"):
        membrane(function)


@pytest.mark.parametrize("id_", ["My Tools", "guest", "tools", "fork"])
def test_a_modules_name_must_be_legal_and_free(id_):
    other = Toolbox("other", "Another.")
    other.operation("fork")(echo)
    with pytest.raises(LaunchError, match="module name"):
        membrane(echo, other, Toolbox(id_, "More.", [echo]))


@given(
    st.lists(st.text() | st.sampled_from(["get-item", "get_item", "getItem", "a_1", "a1", "3d"]))
)
def test_claimed_names_are_legal_and_distinct_in_every_casing(texts):
    scope = Scope()
    claimed = [scope.claim(text) for text in texts]
    assert all(name.isascii() and name.isidentifier() and name[0].islower() for name in claimed)
    for style in (str, camel, pascal, str.upper):
        assert len(set(map(style, claimed))) == len(texts)


def test_a_default_makes_an_input_optional_whichever_tool_comes_first():
    @dataclasses.dataclass
    class Order:
        id: typing.NewType("Id", str)
        count: int = 3
        total: int = dataclasses.field(init=False, default=9)

    def get() -> Order:
        return Order("a")

    def put(order: Order):
        return {"order": order, "colour": Colour.RED}

    call, _ = membrane(get, put)
    stored = {"order": {"id": "a", "count": 3, "total": 9}, "colour": "red"}
    for order in ({"id": "a"}, call("tools.get", {})["ok"]):
        assert call("tools.put", {"order": order}) == {"ok": stored}


def test_partials_callable_objects_and_pydantic_models():
    class Query(pydantic.BaseModel):
        text: str = pydantic.Field(description="What to find.", alias="q")
        limit: int = 2

    def find(database: str, query: Query, *, secret: str) -> Query:
        return Query(q=database + secret + query.text)

    class Counter:
        def __call__(self, step: int) -> int:
            return step + 1

    call, _ = membrane(functools.partial(find, "a", secret="b"), Counter())
    assert call("tools.find", {"query": {"text": "c"}}) == {"ok": {"text": "abc", "limit": 2}}
    assert "error" in call("tools.find", {"query": {"text": "c"}, "secret": "mine"})
    assert call("tools.counter", {"step": 1}) == {"ok": 2}


def test_a_field_that_pydantic_excludes_is_in_no_result():
    class User(pydantic.BaseModel):
        name: str
        password: str = pydantic.Field(exclude=True)

    def typed() -> User:
        return User(name="ann", password="secret")

    def untyped():
        return [typed()]

    def add(user: User) -> User:
        return User(name=user.password.upper(), password=user.password)

    call, _ = membrane(typed, untyped)
    assert call("tools.typed", {}) == {"ok": {"name": "ann"}}
    assert call("tools.untyped", {}) == {"ok": [{"name": "ann"}]}

    def row() -> User:
        return {"name": "ann", "password": "secret"}

    def mistyped() -> list[User]:
        return typed()

    call, _ = membrane(add, row, mistyped)
    assert call("tools.row", {}) == {"ok": {"name": "ann", "password": None}}
    assert "secret" not in call("tools.mistyped", {})["error"]["text"]
    added = call("tools.add", {"user": {"name": "ann", "password": "b"}})
    assert added == {"ok": {"name": "B", "password": None}}


def test_a_tools_own_mistake_is_an_error_for_the_program():
    def wraps() -> None:
        raise ApiError("denied", KeyError("key"))

    def invents() -> None:
        raise ApiError("teapot", "No.")

    def circles() -> list[int]:
        loop = {}
        loop["self"] = loop
        return loop

    def overflows() -> Any:
        return 10**5000

    call, _ = membrane(wraps, invents, circles, overflows)
    causes = {"wraps": "key", "invents": "teapot", "circles": "type dict", "overflows": "not JSON"}
    for name, cause in causes.items():
        assert cause in call(f"tools.{name}", {})["error"]["message"]


def test_a_whole_number_that_no_float_holds_is_not_rounded():
    def same(number: float) -> float:
        return number

    assert membrane(same)[0]("tools.same", {"number": 2**60 + 1}) == {"ok": 2**60 + 1}


def test_pydantics_field_on_a_parameter_gives_its_default_description_and_constraints():
    def pay(
        cents: typing.Annotated[int, pydantic.Field(gt=0)],
        fee: typing.Annotated[int, pydantic.Field(default=7)],
        parts: list[pydantic.PositiveInt] = pydantic.Field(default_factory=list),  # noqa: B008
        days: int = pydantic.Field(5, le=30, description="The term."),
    ) -> Any:
        return cents + fee, parts, days

    call, _ = membrane(pay)
    assert call("tools.pay", {"cents": 1}) == {"ok": [8, [], 5]}
    assert call("tools.pay", {"cents": 1, "parts": [2], "days": 3}) == {"ok": [8, [2], 3]}
    for name, value in {"cents": -5, "parts": [0], "days": 31}.items():
        error = call("tools.pay", {"cents": 1, name: value})["error"]
        assert error["code"] == "invalid-argument" and f"`{name}`" in error["message"]
    days = build_table([], [pay]).operations["tools.pay"].parameters[-1]
    assert (days.default, days.doc) == ("5", "The term.")


@pytest.mark.parametrize(
    "sections",
    ["Args:\n    n: A count.\n\nNote:\n    Costs money.", "Costs money.\n\n:param n: A count."],
)
def test_no_text_of_a_docstring_is_lost(sections):
    def tool(n: int, m: typing.Annotated[int, "Another."]) -> None: ...

    tool.__doc__ = f"A first sentence\nthat is wrapped.\n\n{sections}"
    operation = build_table([], [tool]).operations["tools.tool"]
    assert (
        operation.brief == "A first sentence that is wrapped."
        and "Costs money." in operation.detail
    )
    assert [parameter.doc for parameter in operation.parameters] == ["A count.", "Another."]
