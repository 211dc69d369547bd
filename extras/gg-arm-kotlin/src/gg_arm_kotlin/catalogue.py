"""Builds the catalogue from what the compiler's plugin read while it compiled a library."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from gg_arm_kotlin.prepare import DOCUMENTATION, compiled_sdk
from gg_arm_kotlin.spelling import object_name, unescape_comment
from gg_core.arm import (
    CodeModule,
    FailureDoc,
    FunctionDoc,
    Host,
    Json,
    MemberDoc,
    ModuleDoc,
    Sdk,
    SignatureDoc,
    TypeDoc,
    split_brief,
)


def sdk_catalogue(sdk: Sdk, host: Host) -> list[ModuleDoc]:
    files = _read(compiled_sdk(sdk, host))
    classes = {member["name"]: member for file in files for member in file["members"]}
    error = _type(classes["ApiError"], "ApiError", "import gg.ApiError")
    modules = (_sdk_module(module.id, classes) for module in sdk.modules)
    return [ModuleDoc("", "gg", error.import_line, types=(error,)), *modules]


def _sdk_module(identifier: str, classes: dict[str, Json]) -> ModuleDoc:
    name = object_name(identifier)
    part, members = classes[name], list(classes[name]["members"])
    # A large module inherits some of its functions from numbered classes.
    while part["supertypes"]:
        part = classes[part["supertypes"][0]]
        members += part["members"]
    return ModuleDoc(
        identifier,
        f"gg.{name}",
        f"import gg.{name}",
        *split_brief(unescape_comment(classes[name]["comment"])),
        functions=_functions(members, f"{name}."),
        types=tuple(_types(members, f"{name}.")),
    )


def module_catalogue(module: CodeModule) -> ModuleDoc:
    (file,) = _read(module.folder)
    return ModuleDoc(
        module.name,
        file["package"],
        f"import {file['package']}.*",
        functions=_functions(file["members"], ""),
        types=tuple(_types(file["members"], "")),
    )


def _read(folder: Path) -> Json:
    return json.loads((folder / DOCUMENTATION).read_text())


def _tagged(declaration: Json, *tags: str) -> list[tuple[str, str]]:
    """Returns the subject and the text of each of a comment's tags that has one of these names."""
    found = (each for each in declaration["tags"] if each[0] in tags)
    return [(subject, unescape_comment(text).strip()) for _, subject, text in found]


def _words(*words: str) -> str:
    return " ".join(filter(None, words))


def _parameter_list(declaration: Json) -> str:
    parameters = (
        _words(each["keywords"], f"{each['name']}: {each['type']}")
        + (f" = {each['default']}" if each["default"] else "")
        for each in declaration["parameters"]
    )
    return f"({', '.join(parameters)})"


def _parameters(declaration: Json) -> Iterator[MemberDoc]:
    described = dict(_tagged(declaration, "param", "property"))
    for each in declaration["parameters"]:
        yield MemberDoc(each["name"], each["type"], described.get(each["name"], each["comment"]))


def _functions(members: Sequence[Json], qualifier: str) -> tuple[FunctionDoc, ...]:
    """Documents the functions among the members. A top-level property counts as one."""
    overloads: dict[str, list[Json]] = {}
    for member in members:
        if member["kind"] in ("function", "property"):
            overloads.setdefault(member["name"], []).append(member)
    return tuple(_function(each, qualifier) for each in overloads.values())


def _function(overloads: Sequence[Json], qualifier: str) -> FunctionDoc:
    first = overloads[0]
    return FunctionDoc(
        first["name"],
        tuple(_signature(each, qualifier) for each in overloads),
        *split_brief(unescape_comment(first["comment"])),
        returns=" ".join(text for _, text in _tagged(first, "return")),
        failures=tuple(FailureDoc(*each) for each in _tagged(first, "throws", "exception")),
    )


def _signature(function: Json, qualifier: str) -> SignatureDoc:
    is_function = function["kind"] == "function"
    owner = f"{function['receiver']}." if function["receiver"] else qualifier
    call = owner + function["name"] + (_parameter_list(function) if is_function else "")
    result = "" if function["type"] == "Unit" else function["type"]
    return SignatureDoc(
        _words(function["keywords"], function["generics"], call) + (result and f": {result}"),
        tuple(_parameters(function)) if is_function else (),
        result,
    )


def _types(members: Sequence[Json], qualifier: str) -> Iterator[TypeDoc]:
    for member in members:
        if member["kind"] == "class":
            yield _type(member, qualifier + member["name"])
            yield from _types(member["members"], f"{qualifier}{member['name']}.")


def _type(read: Json, name: str, import_line: str = "") -> TypeDoc:
    is_constructible = read["isConstructible"] and "enum" not in read["keywords"]
    declaration = _words(read["keywords"], name + read["generics"])
    declaration += _parameter_list(read) if is_constructible else ""
    declaration += f" : {', '.join(read['supertypes'])}" if read["supertypes"] else ""
    stored = {
        each["name"] for each in read["parameters"] if each["keywords"][-3:] in ("val", "var")
    }
    return TypeDoc(
        read["name"],
        declaration,
        *split_brief(unescape_comment(read["comment"])),
        members=(
            *_members(read, "entry"),
            *(each for each in _parameters(read) if each.name in stored),
            *_members(read, "property"),
        ),
        methods=tuple(_members(read, "function")),
        import_line=import_line,
    )


def _members(owner: Json, kind: str) -> Iterator[MemberDoc]:
    for member in owner["members"]:
        if member["kind"] == kind:
            name = member["name"] + (_parameter_list(member) if kind == "function" else "")
            description = " ".join(unescape_comment(member["comment"]).split())
            yield MemberDoc(name, member.get("type", ""), description)
