"""Renders the operations table as the crate `gg`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from attrs import frozen

from gg_arm_rust.naming import NAMING
from gg_arm_rust.spelling import string_literal, type_name, unused, variant_name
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
    pascal,
    render_template,
    write_comment,
)

ROOT = "crate.rs"
"""The root's name is a keyword, so no module's file can have it."""
LARGE_MODULE = 24
"""A module with more operations than this is rendered to be cheap to build and to link."""

_RUNTIME = Path(__file__).parent / "runtime/sdk"
_SCALARS = {
    "boolean": "bool",
    "integer": "i64",
    "float": "f64",
    "string": "String",
    "json": "serde_json::Value",
}


@frozen
class OptionNames:
    """Names what the SDK adds to a module for optional arguments, clear of the table's names."""

    functions: frozenset[str]
    types: frozenset[str]

    @classmethod
    def of(cls, module: Module) -> OptionNames:
        functions = frozenset(operation.name for operation in module.operations)
        return cls(functions, frozenset(named.name for named in module.types))

    def with_name(self, operation: Operation) -> str:
        return unused(f"{operation.name}_with", self.functions)

    def options_name(self, operation: Operation) -> str:
        return unused(f"{pascal(operation.name)}Options", self.types)


def render_sdk(modules: Sequence[Module]) -> dict[str, str]:
    files = {f"_runtime/{path.name}": path.read_text("utf-8") for path in _RUNTIME.glob("*.rs")}
    files[ROOT] = render_template(
        "gg_arm_rust", "crate.rs.jinja", modules=modules, spell=NAMING.spell
    )
    return files | {f"{NAMING.spell(module.id)}.rs": _module(module) for module in modules}


def _owned(type_: Type | None, home: str) -> str:
    """Returns the type of a field or a result, as the module `home` writes it."""
    match type_:
        case None:
            return "()"
        case Scalar(kind):
            return _SCALARS[kind]
        case ListOf(item):
            return f"Vec<{_owned(item, home)}>"
        case MapOf(value):
            return f"BTreeMap<String, {_owned(value, home)}>"
        case Maybe(inner):
            return f"Option<{_owned(inner, home)}>"
    path = "" if type_.module == home else f"crate::{NAMING.spell(type_.module)}::"
    return path + type_name(type_.name)


def is_copied(type_: Type) -> bool:
    """Says whether an argument is passed by value rather than borrowed."""
    if isinstance(type_, Scalar):
        return type_.kind in ("boolean", "integer", "float")
    return isinstance(type_, Enum)


def _module(module: Module) -> str:
    option_names = OptionNames.of(module)
    helpers: dict[str, Callable[..., object]] = {
        "borrowed": partial(_borrowed, home=module.id),
        "comment": write_comment,
        "function_comment": _function_comment,
        "field_doc": _field_doc,
        "generics": _generics,
        "has_default": _has_default,
        "options_argument": _options_argument,
        "options_name": option_names.options_name,
        "owned": partial(_owned, home=module.id),
        "string_literal": string_literal,
        "sent": _sent,
        "spell": NAMING.spell,
        "type_name": type_name,
        "variant_name": variant_name,
        "with_name": option_names.with_name,
    }
    large = len(module.operations) > LARGE_MODULE
    return render_template("gg_arm_rust", "module.rs.jinja", module=module, large=large, **helpers)


def _borrowed(parameter: Field, home: str) -> str:
    if parameter.names_function:
        return f"impl DocsTarget<{_kind(parameter)}>"
    match parameter.type:
        case Scalar("string"):
            return "&str"
        case ListOf(Scalar("string")):
            return "&[impl AsRef<str>]"
        case ListOf(item):
            return f"&[{_owned(item, home)}]"
    return ("" if is_copied(parameter.type) else "&") + _owned(parameter.type, home)


def _kind(parameter: Field) -> str:
    return f"{pascal(parameter.name)}Kind"


def _generics(operation: Operation) -> str:
    kinds = [_kind(parameter) for parameter in operation.required if parameter.names_function]
    return f"<{', '.join(kinds)}>" if kinds else ""


def _sent(parameter: Field, name: str) -> str:
    if parameter.names_function:
        return f"{name}.key()"
    return f"_runtime::Strings({name})" if parameter.type == ListOf(Scalar("string")) else name


def _has_default(type_: Type) -> bool:
    """Says whether a type implements `Default`. An enum does not, nor a record that needs one."""
    if isinstance(type_, Record):
        return all(_has_default(field.type) for field in type_.fields)
    return not isinstance(type_, Enum)


def _options_argument(operation: Operation) -> str:
    return unused("options", [parameter.name for parameter in operation.required])


def _field_doc(field: Field) -> str:
    default = f" The default is `{field.default}`." if field.default is not None else ""
    return field.doc + default


def _function_comment(operation: Operation, with_options: bool) -> str:
    arguments = [MemberDoc(NAMING.spell(p.name), "", _field_doc(p)) for p in operation.required]
    if with_options:
        names = ", ".join(f"`{NAMING.spell(option.name)}`" for option in operation.options)
        listed = f"The optional arguments: {names}."
        arguments.append(MemberDoc(_options_argument(operation), "", listed))
    errors = [MemberDoc(failure.code, "", failure.when) for failure in operation.raises]
    prose = (operation.brief, operation.detail)
    return write_comment(
        "///", *prose, Arguments=arguments, Returns=operation.returns, Errors=errors
    )
