"""Renders the operations table as PureScript modules."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from attrs import Factory, define, frozen

from gg_arm_purescript.naming import NAMING
from gg_arm_purescript.spelling import Constructors, atom, sdk_module, string_literal, type_name
from gg_core.arm import (
    Enum,
    Field,
    ListOf,
    MapOf,
    Maybe,
    MemberDoc,
    Module,
    Operation,
    Record,
    Scalar,
    Type,
    render_template,
    write_comment,
)

RUNTIME = Path(__file__).parent / "runtime" / "sdk"
DOC = "-- |"
SCALARS = {"boolean": "Boolean", "integer": "Int", "float": "Number", "string": "String"}

# purs reads the whole interface of every module that a program imports, and the guest parses all
# of its code. So a large module is rendered in parts, and a turn takes only those that it names.
MAX_WHOLE_OPERATIONS = 40
PART_OPERATIONS = 16

Named: TypeAlias = Enum | Record


@frozen
class Part:
    """One PureScript module: the whole of a table's module, or a slice of it."""

    name: str
    types: tuple[Named, ...]
    operations: tuple[Operation, ...]


def render_sdk(modules: Sequence[Module]) -> dict[str, str]:
    fixed = sorted(path for path in RUNTIME.rglob("*") if path.is_file())
    files = {path.relative_to(RUNTIME).as_posix(): path.read_text("utf-8") for path in fixed}
    parts = {module.id: tuple(_split(module)) for module in modules}
    homes = {(t.module, t.name): p.name for each in parts.values() for p in each for t in p.types}
    constructors = Constructors(modules)
    for module in modules:
        name, comment = sdk_module(module.id), write_comment(DOC, module.brief, module.detail)
        for part in parts[module.id]:
            renderer = _Renderer(part, homes, constructors)
            files[source_path(part.name)] = renderer.module(comment if part.name == name else "")
        if source_path(name) not in files:
            files[source_path(name)] = render_facade(
                name, [part.name for part in parts[module.id]], comment
            )
    return files


def render_facade(name: str, parts: Sequence[str], comment: str = "") -> str:
    """Renders a module that exports all that these parts do."""
    return _render("facade", name=name, parts=parts, comment=comment)


def source_path(module: str) -> str:
    return module.replace(".", "/") + ".purs"


def _split(module: Module) -> Iterator[Part]:
    name = sdk_module(module.id)
    if len(module.operations) <= MAX_WHOLE_OPERATIONS:
        yield Part(name, module.types, module.operations)
        return
    declared: set[str] = set()
    for number, start in enumerate(range(0, len(module.operations), PART_OPERATIONS), 1):
        operations = module.operations[start : start + PART_OPERATIONS]
        reached = Module(module.id, "", "", operations).types
        types = tuple(named for named in reached if named.name not in declared)
        declared.update(named.name for named in types)
        yield Part(f"{name}.Part{number}", types, operations)


def _render(template: str, **values: object) -> str:
    return render_template("gg_arm_purescript", f"{template}.purs.jinja", **values)


def _shape_name(named: Named) -> str:
    """Names a type's conversion. No name from the table has a prime, so none clashes with it."""
    return f"shape'{named.name}"


@frozen
class _Member:
    label: str
    key: str
    type: str
    shape: str


@frozen
class _Variant:
    constructor: str
    value: str
    renamed: bool


@define
class _Renderer:
    """Renders one part, and collects the imports that it turns out to need."""

    part: Part
    homes: Mapping[tuple[str, str], str]
    """The PureScript module that declares each type, by the table's module and name."""
    constructors: Constructors
    imports: set[str] = Factory(
        lambda: {"import Effect (Effect)", "import Gg.Internal.Wire as Wire"}
    )

    def module(self, comment: str) -> str:
        types, operations = self.part.types, self.part.operations
        declarations = [self._enum(t) if isinstance(t, Enum) else self._record(t) for t in types]
        declarations += map(self._function, operations)
        exports = [NAMING.spell(operation.name) for operation in operations]
        exports += [type_name(t) + ("(..)" if isinstance(t, Enum) else "") for t in types]
        exports += map(_shape_name, types)
        return _render(
            "module",
            name=self.part.name,
            comment=comment,
            exports=exports,
            imports=sorted(self.imports),
            declarations=declarations,
        )

    def _enum(self, enum: Enum) -> str:
        variants = []
        for variant in enum.variants:
            constructor = self.constructors.name(enum, variant)
            renamed = variant.value != variant.name
            variants.append(_Variant(constructor, string_literal(variant.value), renamed))
        comment = write_comment(DOC, enum.doc)
        name, shape = type_name(enum), _shape_name(enum)
        return _render("enum", comment=comment, name=name, shape=shape, variants=variants)

    def _record(self, record: Record) -> str:
        comment = write_comment(DOC, record.doc, Fields=tuple(map(self._item, record.fields)))
        return _render(
            "record",
            comment=comment,
            name=type_name(record),
            shape=_shape_name(record),
            fields=[self._member(member, member.type) for member in record.fields],
        )

    def _function(self, operation: Operation) -> str:
        required = [self._member(each, each.type) for each in operation.required]
        options = [
            self._member(each, each.type.inner)
            for each in operation.options
            if isinstance(each.type, Maybe)
        ]
        binders = [each.label for each in required]
        inputs = [each.type for each in required]
        context = ""
        if options:
            self.imports.add("import Prim.Row (class Union)")
            row = ", ".join(f"{each.label} :: {each.type}" for each in options)
            context = f"forall given omitted. Union given omitted ({row}) => "
            binders.append("options'" if "options" in binders else "options")
            inputs.append("Record given")
        result, shape = self._type(operation.result) if operation.result else ("Unit", "Wire.unit")
        comment = write_comment(
            DOC,
            operation.brief,
            operation.detail,
            Arguments=tuple(map(self._item, operation.required)),
            Options=tuple(map(self._item, operation.options)),
            Returns=operation.returns,
            Throws=tuple(
                MemberDoc("ApiError", "", f"`{r.code}`: {r.when}") for r in operation.raises
            ),
        )
        return _render(
            "function",
            comment=comment,
            id=operation.id,
            name=NAMING.spell(operation.name),
            signature=context + " -> ".join([*inputs, f"Effect {atom(result)}"]),
            binders=binders,
            required=required,
            options=options,
            result=atom(shape),
        )

    def _item(self, member: Field) -> MemberDoc:
        default = None if member.default == "null" else member.default
        type_ = member.type.inner if isinstance(member.type, Maybe) else member.type
        if default and isinstance(type_, Enum):
            names = {each.value: self.constructors.name(type_, each) for each in type_.variants}
            default = names.get(json.loads(default))
        return MemberDoc(NAMING.spell(member.name), "", member.doc, default)

    def _member(self, member: Field, type_: Type) -> _Member:
        spelled, shape = self._type(type_)
        return _Member(NAMING.spell(member.name), member.name, spelled, atom(shape))

    def _type(self, type_: Type) -> tuple[str, str]:
        """Returns the type's spelling, and the expression for its shape."""
        match type_:
            case Scalar("json"):
                self.imports |= {"import Gg (Json)", "import Gg.Internal.Json as Wire"}
                return "Json", "Wire.json"
            case Scalar(kind):
                return SCALARS[kind], f"Wire.{SCALARS[kind].lower()}"
            case ListOf(item):
                return self._applied("Array", "array", item)
            case MapOf(value):
                self.imports |= {"import Data.Map (Map)", "import Gg.Internal.Map as Wire"}
                return self._applied("Map String", "map", value)
            case Maybe(inner):
                self.imports.add("import Data.Maybe (Maybe)")
                return self._applied("Maybe", "maybe", inner)
        home = self.homes[type_.module, type_.name]
        if home == self.part.name:
            return type_name(type_), _shape_name(type_)
        self.imports.add(f"import {home} as {home}")
        return f"{home}.{type_name(type_)}", f"{home}.{_shape_name(type_)}"

    def _applied(self, constructor: str, function: str, argument: Type) -> tuple[str, str]:
        spelled, shape = self._type(argument)
        return f"{constructor} {atom(spelled)}", f"Wire.{function} {atom(shape)}"
