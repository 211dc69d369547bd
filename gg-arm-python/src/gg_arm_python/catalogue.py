"""Turns what griffe read into catalogue entries."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import evolve

from gg_arm_python import failure
from gg_arm_python.naming import NAMING
from gg_arm_python.prepare import tool
from gg_core.arm import (
    CodeModule,
    FailureDoc,
    FunctionDoc,
    Host,
    InternalError,
    Json,
    MemberDoc,
    ModuleDoc,
    Sdk,
    SignatureDoc,
    TypeDoc,
    split_brief,
    trim,
)


def sdk_catalogue(sdk: Sdk, host: Host) -> list[ModuleDoc]:
    stems = {"": "__init__", **{module.id: NAMING.spell(module.id) for module in sdk.modules}}
    files = {
        f"{stem}.py": (sdk.folder / f"gg/{stem}.py").read_bytes().decode()
        for stem in stems.values()
    }
    modules = []
    for (id_, stem), found in zip(stems.items(), _read(files, sdk, host), strict=True):
        module = _module(found, id_, f"gg.{stem}" if id_ else "gg", "import gg")
        # A model only catches the error and builds the records, so their base classes are hidden.
        declare = "@dataclass class {}" if id_ else "class {}(Exception)"
        types = (evolve(each, declaration=declare.format(each.name)) for each in module.types)
        modules.append(evolve(module, types=tuple(types)))
    return modules


def module_catalogue(module: CodeModule, sdk: Sdk, host: Host) -> ModuleDoc:
    [found] = _read({module.path.name: module.path.read_bytes().decode()}, sdk, host)
    return _module(found, module.name, f"lib.{module.name}", f"from lib import {module.name}")


def _read(files: Mapping[str, str], sdk: Sdk, host: Host) -> list[Json]:
    execution = host.execute(tool("document", files, sdk))
    if execution.failed:
        raise InternalError(f"griffe failed:\n{failure.render_failure(execution).text}")
    return list(execution.results)


def _module(found: Json, id_: str, path: str, import_line: str) -> ModuleDoc:
    types = [_type(each) for each in found["types"]]
    for each in found["aliases"]:
        declaration = f"type {each['name']} = {each['value']}"
        types.append(TypeDoc(each["name"], declaration, *split_brief(each["text"])))
    brief, detail = split_brief(found["text"])
    for each in _members(found["constants"], found):
        value = trim(each.default or "", max_lines=1, max_line_chars=100)
        detail += f"\nConstant: {each.name} = {value} {each.description}".rstrip()
    functions = tuple(map(_function, found["functions"]))
    return ModuleDoc(id_, path, import_line, brief, detail.strip(), functions, tuple(types))


def _function(found: Json) -> FunctionDoc:
    signatures = tuple(
        SignatureDoc(shape["text"], _members(shape["parameters"], found), shape["result"])
        for shape in found["shapes"]
    )
    failures = tuple(FailureDoc(*each) for each in found["raises"])
    return FunctionDoc(
        found["name"], signatures, *split_brief(found["text"]), found["returns"], failures
    )


def _type(found: Json) -> TypeDoc:
    methods = tuple(
        MemberDoc(each["name"], each["shapes"][0]["text"], split_brief(each["text"])[0])
        for each in found["methods"]
    )
    members = _members(found["fields"], found)
    return TypeDoc(
        found["name"], found["declaration"], *split_brief(found["text"]), members, methods
    )


def _members(declared: list[Json], owner: Json) -> tuple[MemberDoc, ...]:
    """Fills in what the owner's docstring says of each argument or field."""
    members = []
    for member in (MemberDoc(**each) for each in declared):
        type_, description = owner["members"].get(member.name, ("", ""))
        members.append(
            evolve(member, type=member.type or type_, description=member.description or description)
        )
    return tuple(members)
