"""Renders the operations table as headers: one namespace, and one header, for each module."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from gg_arm_cpp import spelling
from gg_arm_cpp.naming import NAMING
from gg_arm_cpp.spelling import comment, one_line, parameter_type, prose, spell_type
from gg_core.arm import Field, Module, Operation, Record, pascal, render_template


@frozen
class Function:
    """Describes an operation for the templates."""

    operation: Operation
    options: Record | None
    """The optional parameters, which a caller names with designated initializers."""

    @property
    def options_name(self) -> str:
        taken = any(field.name == "options" for field in self.operation.required)
        return "options_" if taken else "options"


def header_name(module_id: str) -> str:
    return f"gg/{NAMING.spell(module_id)}.hpp"


def render_sdk(modules: Sequence[Module]) -> dict[str, str]:
    files = {}
    for module in modules:
        values = {
            "module": module,
            "functions": functions_of(module),
            "spell": NAMING.spell,
            "spelling": spelling,
            "header_name": header_name,
            "signature": _signature,
            "function_comment": _function_comment,
            "field_comment": _field_comment,
        }
        definitions = f"gg/_internal/{NAMING.spell(module.id)}.ipp"
        files[header_name(module.id)] = render_template("gg_arm_cpp", "module.hpp.jinja", **values)
        files[definitions] = render_template("gg_arm_cpp", "module.ipp.jinja", **values)
    return files


def functions_of(module: Module) -> list[Function]:
    taken = {named.name for named in module.types}
    functions = []
    for operation in module.operations:
        name = f"{pascal(operation.name)}Options"
        doc = f"The optional arguments of `{NAMING.spell(operation.name)}`, named in this order."
        options = Record(module.id, name + "_" * (name in taken), doc, operation.options)
        functions.append(Function(operation, options if operation.options else None))
    return functions


def _signature(function: Function, default: str = "") -> str:
    operation = function.operation
    parameters = [
        f"{parameter_type(field, operation.module)} {NAMING.spell(field.name)}"
        for field in operation.required
    ]
    if function.options:
        parameters.append(f"const {function.options.name}& {function.options_name}{default}")
    result = spell_type(operation.result, operation.module) if operation.result else "void"
    return f"{result} {NAMING.spell(operation.name)}({', '.join(parameters)})"


def _function_comment(operation: Operation) -> str:
    commands = [
        f"\\param {NAMING.spell(field.name)} {one_line(field.doc)}" for field in operation.required
    ]
    if operation.result and operation.returns:
        commands.append(f"\\returns {one_line(operation.returns)}")
    commands += [
        f"\\throws gg::api_error `{one_line(raised.code)}`: {one_line(raised.when)}"
        for raised in operation.raises
    ]
    return comment(one_line(operation.brief), prose(operation.detail), *commands)


def _field_comment(field: Field) -> str:
    default = f"\\par Default: {one_line(field.default)}" if field.default else ""
    return comment(prose(field.doc), default, indent="    ")
