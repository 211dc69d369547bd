"""Writes calls as a whole program, the way that a model should."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import Factory, define

from gg_arm_purescript.naming import NAMING
from gg_arm_purescript.spelling import Constructors, atom, import_line, sdk_module, string_literal
from gg_core.arm import (
    Enum,
    Field,
    Invocation,
    Json,
    ListOf,
    LiteralWriter,
    MapOf,
    Maybe,
    Module,
    Record,
    Type,
    Variant,
    pascal,
    render_template,
)

INT_RANGE = range(-(2**31), 2**31)


def write_program(calls: Sequence[Invocation], modules: Sequence[Module]) -> str:
    writer = _Writer(Constructors(modules))
    for call in calls:
        expression = writer.call(call)
        writer.statements.append(f"void $ {expression}" if call.operation.result else expression)
    return render_template(
        "gg_arm_purescript",
        "opening.purs.jinja",
        imports=sorted(writer.imports),
        statements=writer.statements or ["pure unit"],
    )


def _number(value: float) -> str:
    """Writes a number. purs refuses the leading zero that Python puts in an exponent."""
    digits, _, exponent = repr(float(value)).partition("e")
    return f"{digits}e{int(exponent)}" if exponent else digits


def _array(items: Sequence[str]) -> str:
    return f"[ {', '.join(items)} ]" if items else "[]"


def _record(fields: Mapping[Field, str]) -> str:
    pairs = ", ".join(f"{NAMING.spell(f.name)}: {text}" for f, text in fields.items())
    return f"{{ {pairs} }}" if pairs else "{}"


@define
class _Writer(LiteralWriter):
    constructors: Constructors
    imports: set[str] = Factory(lambda: {"import Effect (Effect)"})
    statements: list[str] = Factory(list)

    def call(self, call: Invocation) -> str:
        operation = call.operation
        words = [self._qualified(operation.module, NAMING.spell(operation.name))]
        words += map(atom, self.required(call))
        if operation.options:
            words.append(_record(self.given(operation.options, call.arguments)))
        return " ".join(words)

    def value(self, value: Json, type_: Type) -> str:
        written = super().value(value, type_)
        if not isinstance(value, Invocation) or isinstance(type_, Maybe):
            return written
        name = f"result{len(self.statements) + 1}"
        self.statements.append(f"{name} <- {written}")
        return name

    def record(self, record: Record, values: Mapping[str, Json]) -> str:
        return _record({f: self.value(values.get(f.name), f.type) for f in record.fields})

    def optional(self, written: str | None) -> str:
        self.imports.add("import Data.Maybe (Maybe(..))")
        return "Nothing" if written is None else f"Just {atom(written)}"

    def sequence(self, type_: ListOf, items: Sequence[str]) -> str:
        return _array(items)

    def mapping(self, type_: MapOf, entries: Mapping[str, str]) -> str:
        self.imports.add("import Data.Map as Data.Map")
        return f"Data.Map.fromFoldable {self._tuples(entries)}"

    def variant(self, enum: Enum, variant: Variant) -> str:
        return self._qualified(enum.module, self.constructors.name(enum, variant))

    def scalar(self, value: str | float | None) -> str:
        match value:
            case str():
                return string_literal(value)
            case float():
                return _number(value)
            case int() if value not in INT_RANGE:
                return self._qualified("", f"largeInt {atom(_number(value))}")
        return super().scalar(value)

    def json(self, value: Json) -> str:
        match value:
            case None:
                built = "JNull"
            case bool():
                built = f"JBoolean {self.scalar(value)}"
            case int() | float():
                built = f"JNumber {atom(_number(value))}"
            case str():
                built = f"JString {string_literal(value)}"
            case list() | tuple():
                built = f"JArray {_array([self.json(each) for each in value])}"
            case _:
                built = f"JObject {self._tuples({k: self.json(v) for k, v in value.items()})}"
        return self._qualified("", built)

    def _tuples(self, entries: Mapping[str, str]) -> str:
        self.imports.add("import Data.Tuple (Tuple(..))")
        return _array(
            [f"Tuple {string_literal(key)} {atom(each)}" for key, each in entries.items()]
        )

    def _qualified(self, module_id: str, name: str) -> str:
        self.imports.add(import_line(sdk_module(module_id)))
        return f"{pascal(module_id) or 'Gg'}.{name}"
