"""Reads the catalogue from what `purs compile --codegen docs` wrote."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import evolve

from gg_arm_purescript.builds import OUTPUT
from gg_arm_purescript.prepare import build_sdk
from gg_arm_purescript.signatures import (
    print_applied,
    print_constraint,
    print_type,
    record_fields,
    split_signature,
)
from gg_arm_purescript.spelling import code_module, import_line, sdk_module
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
    read_comment,
)

# PureScript has no tags for arguments or failures, so these headings stand in for them.
HEADINGS = ("Arguments", "Options", "Returns", "Throws")


def sdk_catalogue(sdk: Sdk, host: Host) -> list[ModuleDoc]:
    compiled = build_sdk(sdk, host).modules
    catalogue = []
    for module_id in ("", *(module.id for module in sdk.modules)):
        name = sdk_module(module_id)
        parts = [each for each in compiled[name].imports if each.startswith(f"{name}.Part")]
        files = [_load(compiled[each].output) for each in (name, *parts)]
        catalogue.append(read_module(module_id, *files))
    return catalogue


def module_catalogue(module: CodeModule) -> ModuleDoc:
    return read_module(module.name, _load(module.folder / OUTPUT / code_module(module.name)))


def read_module(module_id: str, module: Json, *parts: Json) -> ModuleDoc:
    """Reads a module's entries from its documentation and that of the parts that it exports."""
    declarations = [
        declaration
        for each in (module, *parts)
        for declaration in sorted(each["declarations"], key=lambda d: d["sourceSpan"]["start"])
        if not declaration["title"].startswith("shape'")
    ]
    comment = read_comment(module["comments"])
    return ModuleDoc(
        module_id,
        module["name"],
        import_line(module["name"]),
        comment.brief,
        comment.detail,
        functions=tuple(function for each in declarations for function in _functions(each)),
        types=tuple(filter(None, map(_type, declarations))),
    )


def _load(output: Path) -> Json:
    return json.loads((output / "docs.json").read_bytes())


def _functions(declaration: Json) -> Iterator[FunctionDoc]:
    """Reads the functions of a declaration, which is a value or a class with members."""
    for named in (declaration, *declaration["children"]):
        if named["info"]["declType"] in ("value", "typeClassMember"):
            yield _function(named["title"], named["info"]["type"], named["comments"])


def _function(name: str, type_: Json, comments: str | None) -> FunctionDoc:
    comment, signature = read_comment(comments, *HEADINGS), split_signature(type_)
    parameters = [
        evolve(item, type=print_type(argument))
        for item, argument in zip(comment.items("Arguments"), signature.arguments, strict=False)
    ]
    for constraint in signature.constraints:
        if comment.items("Options") and constraint["constraintClass"] == [["Prim", "Row"], "Union"]:
            types = record_fields(constraint["constraintArgs"][-1])
            parameters += [
                evolve(item, type=types.get(item.name, ""), by_name=True)
                for item in comment.items("Options")
            ]
    text = f"{name} :: {print_type(type_)}"
    return FunctionDoc(
        name,
        (SignatureDoc(text, tuple(parameters), print_type(signature.result)),),
        comment.brief,
        comment.detail,
        comment.sections["Returns"],
        tuple(FailureDoc(item.name, item.description) for item in comment.items("Throws")),
    )


def _type(declaration: Json) -> TypeDoc | None:
    name, info = declaration["title"], declaration["info"]
    comment = read_comment(declaration["comments"], "Fields")
    members: Sequence[MemberDoc] = ()
    match info["declType"]:
        case "typeSynonym":
            text = f"type {_head(name, info['arguments'])} = {print_type(info['type'])}"
            items = {item.name: item for item in comment.items("Fields")}
            fields = record_fields(info["type"]).items()
            members = [
                evolve(items.get(label, MemberDoc(label)), type=type_) for label, type_ in fields
            ]
        case "data":
            constructors = _children(declaration, "dataConstructor")
            cases = [print_applied(c["title"], c["info"]["arguments"]) for c in constructors]
            text = f"{info['dataDeclType']} {_head(name, info['typeArguments'])}"
            text += f" = {' | '.join(cases)}" if cases else ""
            members = [
                MemberDoc(case, description=(constructor["comments"] or "").strip())
                for case, constructor in zip(cases, constructors, strict=True)
            ]
        case "typeClass":
            supers = ", ".join(map(print_constraint, info["superclasses"]))
            text = f"class {f'({supers}) <= ' if supers else ''}{_head(name, info['arguments'])}"
            members = [
                MemberDoc(child["title"], print_type(child["info"]["type"]))
                for child in _children(declaration, "typeClassMember")
            ]
        case _:
            return None
    return TypeDoc(name, text, comment.brief, comment.detail, tuple(members))


def _head(name: str, arguments: Json) -> str:
    return " ".join([name, *(variable for variable, _kind in arguments)])


def _children(declaration: Json, kind: str) -> list[Json]:
    return [child for child in declaration["children"] if child["info"]["declType"] == kind]
