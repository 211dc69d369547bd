"""Builds the catalogue from what the doclet read."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence

from gg_arm_java.daemon import POOL
from gg_arm_java.prepare import WRAPPED, compiled_sdk, sdk_sources
from gg_arm_java.sdk import OPERATIONS_PER_CLASS
from gg_arm_java.spelling import class_name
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
    classes = POOL.request(host, "document", sdk_sources(sdk))["classes"]
    # What a large module inherits from its numbered classes is reached through the module.
    by_name: dict[str, dict[str, Json]] = {}
    for each in json.loads(_without_parts(json.dumps(classes), sdk)):
        whole: dict[str, Json] = by_name.setdefault(each["qualifiedName"], each)
        if whole is not each:
            whole["methods"] += each["methods"]
            whole["types"] += each["types"]
    error = _type(by_name["gg.ApiError"])
    return [
        ModuleDoc("", "gg", error.import_line, types=(error,)),
        *(_module(each.id, [by_name[f"gg.{class_name(each.id)}"]]) for each in sdk.modules),
    ]


def _without_parts(text: str, sdk: Sdk) -> str:
    for module in sdk.modules:
        if len(module.operations) > OPERATIONS_PER_CLASS:
            name = class_name(module.id)
            text = re.sub(rf"\b{name}_\d+\b", name, text)
    return text


def module_catalogue(module: CodeModule, sdk: Sdk, host: Host) -> ModuleDoc:
    sources = {module.path.name: (module.folder / WRAPPED).read_bytes().decode()}
    units = [compiled_sdk(sdk, host)]
    return _module(module.name, POOL.request(host, "document", sources, units)["classes"])


def _module(identifier: str, classes: Sequence[Json]) -> ModuleDoc:
    """Documents static methods as functions, and a class with any other member as a type."""
    if not classes:
        return ModuleDoc(identifier, "lib", "import lib.*;")
    path = classes[0]["qualifiedName"]
    if len(classes) > 1:
        path = path.rpartition(".")[0]
    overloads: dict[str, list[tuple[Json, Json]]] = {}
    for owner in classes:
        for method in owner["methods"]:
            if method["static"]:
                overloads.setdefault(method["name"], []).append((owner, method))
    return ModuleDoc(
        identifier,
        path,
        f"import {path}{'.*' if len(classes) > 1 else ''};",
        *split_brief(classes[0]["comment"]),
        functions=tuple(map(_function, overloads.values())),
        types=tuple(each for owner in classes for each in _types(owner)),
    )


def _types(owner: Json, outermost: Json = None) -> Iterator[TypeDoc]:
    has_objects = any(not method["static"] for method in owner["methods"])
    if outermost or has_objects or owner["members"] or owner["constructors"]:
        yield _type(owner, outermost)
    for nested in owner["types"]:
        yield from _types(nested, outermost or owner)


def _type(read: Json, outermost: Json = None) -> TypeDoc:
    # The type has the name that a program uses after it imports the outermost class.
    top = outermost or read
    name = top["name"] + read["qualifiedName"].removeprefix(top["qualifiedName"])
    constructors = [
        MemberDoc(f"new {name}{each['parameterList']}", "", _brief(each))
        for each in read["constructors"]
    ]
    methods = [
        MemberDoc(each["name"] + each["parameterList"], each["result"], _brief(each))
        for each in read["methods"]
        if outermost or not each["static"]
    ]
    return TypeDoc(
        read["name"],
        read["declaration"].replace(f" {read['name']}", f" {name}", 1),
        *split_brief(read["comment"]),
        members=(*constructors, *(MemberDoc(**member) for member in read["members"])),
        methods=tuple(methods),
        import_line=f"import {top['qualifiedName']};",
    )


def _brief(method: Json) -> str:
    return " ".join(method["comment"].split())


def _function(overloads: Sequence[tuple[Json, Json]]) -> FunctionDoc:
    first = overloads[0][1]
    return FunctionDoc(
        first["name"],
        tuple(_signature(owner, method) for owner, method in overloads),
        *split_brief(first["comment"]),
        returns=first["returns"],
        failures=tuple(FailureDoc(**failure) for failure in first["failures"]),
    )


def _signature(owner: Json, method: Json) -> SignatureDoc:
    call = f"{owner['name']}.{method['name']}{method['parameterList']}"
    return SignatureDoc(
        " ".join(filter(None, ["static", method["generics"], method["result"], call])),
        tuple(MemberDoc(**parameter) for parameter in method["parameters"]),
        method["result"],
    )
