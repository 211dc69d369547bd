"""Builds the catalogue from the JSON that rustdoc writes for the SDK or for a code module."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from attrs import evolve

from gg_arm_rust import prepare, toolchain
from gg_arm_rust.naming import NAMING
from gg_arm_rust.rustdoc import error_type, generics, signature, type_text, where
from gg_arm_rust.sdk import ROOT
from gg_arm_rust.spelling import crate_name
from gg_arm_rust.toolchain import Toolchain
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

Index: TypeAlias = Mapping[int, Json]
"""rustdoc's items, by id."""

_HEADINGS = ("Arguments", "Parameters", "Returns", "Errors")
_ALIAS = re.compile(r'doc\(alias = "(\w+)"\)')


def sdk_catalogue(sdk: Sdk, host: Host) -> list[ModuleDoc]:
    tools = toolchain.install(host)
    arguments = [
        str(sdk.folder / ROOT),
        "--document-hidden-items",
        *tools.externs(*prepare.SDK_CRATES),
    ]
    index, root = _document("gg", arguments, [sdk.folder], tools, host)
    exports = dict(_exports(index, root))
    catalogue = []
    for module in sdk.modules:
        name = NAMING.spell(module.id)
        item = exports.pop(name)
        catalogue.append(_module(index, item, _exports(index, item), module.id, f"gg::{name}"))
    shared = _module(index, root, iter(exports.items()), "", "gg")
    types = tuple(evolve(each, import_line=f"use gg::{each.name};") for each in shared.types)
    return [evolve(shared, import_line="use gg::ApiError;", types=types), *catalogue]


def module_catalogue(module: CodeModule, sdk: Sdk, host: Host) -> ModuleDoc:
    tools = toolchain.install(host)
    sdk_build = prepare.build_sdk(sdk, tools, host)
    name = crate_name(module.name)
    arguments = [str(module.path), *prepare.dependencies(sdk_build, tools)]
    index, root = _document(name, arguments, [module.folder, sdk_build], tools, host)
    return _module(index, root, _nested_exports(index, root), module.name, name)


def _document(
    crate: str, source: Sequence[str], read: Sequence[Path], tools: Toolchain, host: Host
) -> tuple[Index, Json]:
    options = ["-Zunstable-options", "--output-format=json", "--cap-lints=allow", "-o", "."]
    with tempfile.TemporaryDirectory(prefix="gg-rustdoc-") as scratch:
        tools.run(
            "rustdoc",
            [*source, f"--crate-name={crate}", "--crate-type=lib", *options],
            Path(scratch),
            host,
            read=read,
            unstable=True,
            timeout=prepare.SDK_SECS,
        ).check("rustdoc")
        document = json.loads(Path(scratch, f"{crate}.json").read_bytes())
    index = {item["id"]: item for item in document["index"].values()}
    return index, index[document["root"]]


def _exports(index: Index, module: Json, seen: Sequence[Json] = ()) -> Iterator[tuple[str, Json]]:
    """Finds a module's public names, following `pub use` as far as the crate's own items."""
    for item in (index[id_] for id_ in module["inner"]["module"]["items"]):
        use = item["inner"].get("use")
        if use is None:
            yield item["name"], item
        elif (target := index.get(use["id"])) and not use["is_glob"]:
            yield use["name"], target
        elif target and "module" in target["inner"] and target not in seen:
            yield from _exports(index, target, (*seen, module))


def _nested_exports(
    index: Index, module: Json, seen: Sequence[Json] = ()
) -> Iterator[tuple[str, Json]]:
    for name, item in _exports(index, module):
        if "module" not in item["inner"]:
            yield name, item
        elif item not in seen:
            for inner, nested in _nested_exports(index, item, (*seen, module)):
                yield f"{name}::{inner}", nested


def _module(
    index: Index, item: Json, exports: Iterator[tuple[str, Json]], id_: str, path: str
) -> ModuleDoc:
    functions: dict[str, FunctionDoc] = {}
    types: list[TypeDoc] = []
    for name, export in exports:
        if "function" not in export["inner"]:
            types += filter(None, [_type(index, name, export)])
            continue
        function = _function(name, export)
        alias = _ALIAS.search(" ".join(a["other"] for a in export["attrs"] if "other" in a))
        # The SDK's form with options gives its plain form's name as an alias: they are one entry.
        if alias and path.startswith("gg::"):
            plain = functions[alias[1]]
            shapes = plain.signatures + function.signatures
            function = evolve(plain, signatures=shapes, aliases=(name,))
        functions[function.name] = function
    comment = read_comment(item["docs"])
    return ModuleDoc(
        id_,
        path,
        f"use {path};",
        comment.brief,
        comment.detail,
        tuple(functions.values()),
        tuple(types),
    )


def _function(name: str, item: Json) -> FunctionDoc:
    function, comment = item["inner"]["function"], read_comment(item["docs"], *_HEADINGS)
    described = {
        each.name: each.description
        for each in comment.items("Arguments") + comment.items("Parameters")
    }
    parameters = tuple(
        MemberDoc(argument, type_text(type_), described.get(argument, ""))
        for argument, type_ in function["sig"]["inputs"]
    )
    output = function["sig"]["output"]
    shape = SignatureDoc(signature(name, function), parameters, type_text(output))
    whens = [f"`{each.name}`: {each.description}" for each in comment.items("Errors")]
    failures = tuple(
        FailureDoc(error_type(output) or shape.result, when)
        for when in whens or filter(None, [comment.sections["Errors"]])
    )
    return FunctionDoc(
        name, (shape,), comment.brief, comment.detail, comment.sections["Returns"], failures
    )


def _type(index: Index, name: str, item: Json) -> TypeDoc | None:
    """Documents an exported item that is not a function."""
    [(kind, inner)] = item["inner"].items()
    members: Sequence[MemberDoc] = ()
    methods: Sequence[int] = ()
    match kind:
        case "struct" | "enum" | "union":
            impls = [index[id_]["inner"]["impl"] for id_ in inner["impls"]]
            methods = [id_ for impl in impls if not impl["trait"] for id_ in impl["items"]]
            declaration = f"pub {kind} {name}{generics(inner['generics'])}"
            if kind == "enum":
                members = [_variant(index, index[id_]) for id_ in inner["variants"]]
            else:
                members = _fields(index, inner.get("kind", inner))
            declaration = _derives(index, inner["impls"]) + declaration + where(inner["generics"])
        case "trait":
            declaration, methods = f"pub trait {name}{generics(inner['generics'])}", inner["items"]
        case "type_alias":
            declaration = f"pub type {name}{generics(inner['generics'])}"
            declaration += f" = {type_text(inner['type'])};"
        case "constant" | "static":
            keyword = "const" if kind == "constant" else kind
            declaration = f"pub {keyword} {name}: {type_text(inner['type'])};"
        case "macro":
            declaration = inner
        case _:
            return None
    comment = read_comment(item["docs"])
    functions = [_method(index[id_]) for id_ in methods if "function" in index[id_]["inner"]]
    if functions:
        # A type's page lists its methods by name alone, and they have no pages of their own.
        body = "".join(f"    {function.type};\n" for function in functions)
        declaration += f" {{\n{body}}}" if kind == "trait" else f"\nimpl {name} {{\n{body}}}"
    return TypeDoc(name, declaration, comment.brief, comment.detail, (*members,), (*functions,))


def _derives(index: Index, impls: Sequence[int]) -> str:
    derived = (index[id_] for id_ in impls if "automatically_derived" in index[id_]["attrs"])
    traits = (item["inner"]["impl"]["trait"]["path"] for item in derived)
    names = [name for name in traits if name != "StructuralPartialEq"]
    return f"#[derive({', '.join(names)})]\n" if names else ""


def _fields(index: Index, shape: Json) -> list[MemberDoc]:
    match shape:
        case {"tuple": ids} | {"fields": ids}:
            pass
        case {"plain": {"fields": ids}} | {"struct": {"fields": ids}}:
            pass
        case _:
            ids = []
    return [
        MemberDoc(item["name"], type_text(item["inner"]["struct_field"]), _prose(item["docs"]))
        for item in (index[id_] for id_ in ids if id_ is not None)
    ]


def _variant(index: Index, item: Json) -> MemberDoc:
    shape = item["inner"]["variant"]["kind"]
    fields = _fields(index, shape)
    if not fields:
        payload = ""
    elif "tuple" in shape:
        payload = f"({', '.join(field.type for field in fields)})"
    else:
        payload = f"{{ {', '.join(f'{field.name}: {field.type}' for field in fields)} }}"
    return MemberDoc(item["name"], payload, _prose(item["docs"]))


def _prose(docs: str | None) -> str:
    comment = read_comment(docs)
    return f"{comment.brief}\n{comment.detail}".strip()


def _method(item: Json) -> MemberDoc:
    text = signature(item["name"], item["inner"]["function"])
    return MemberDoc(item["name"], text, read_comment(item["docs"]).brief)
