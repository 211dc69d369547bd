"""Builds the catalogue from clang's syntax tree of the SDK's headers or of a code module's."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from attrs import evolve

from gg_arm_cpp.clang import RUNTIME, zig
from gg_arm_cpp.clang_ast import children, code, end, place, read_comment, read_dump, start
from gg_arm_cpp.naming import NAMING
from gg_arm_cpp.prepare import EXCERPTS
from gg_arm_cpp.sdk import header_name
from gg_arm_cpp.toolchain import install
from gg_arm_cpp.wrapping import module_header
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
)

ROOT_TYPES = ("api_error", "json_value", "name_or_function")
BODIES = ("CompoundStmt", "CXXTryStmt", "CXXCtorInitializer")
TYPES = ("CXXRecordDecl", "EnumDecl", "TypeAliasDecl", "TypedefDecl")
TEMPLATES = ("FunctionTemplateDecl", "ClassTemplateDecl", "TypeAliasTemplateDecl")
FUNCTIONS = ("FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl")


def sdk_catalogue(sdk: Sdk, host: Host) -> list[ModuleDoc]:
    flags = [*install().flags, *(f"-includegg/{name}.hpp" for name in ROOT_TYPES)]
    root = tuple(
        evolve(_type(node, node, _source(node)), import_line=f"#include <gg/{node['name']}.hpp>")
        for node in _dump("gg::", flags, host)
        if node.get("name") in ROOT_TYPES and node.get("completeDefinition")
    )
    docs = [ModuleDoc("", "gg", "#include <gg/api_error.hpp>", types=root)]
    flags = [f"-I{RUNTIME}/catalogue", f"-I{sdk.folder}", *install().flags]
    flags += [f"-include{header_name(module.id)}" for module in sdk.modules]
    nodes = {node["name"]: node for node in _dump("gg::", flags, host, RUNTIME, sdk.folder)}
    for module in sdk.modules:
        name = NAMING.spell(module.id)
        doc = _module(module.id, f"gg::{name}", header_name(module.id), [nodes[name]])
        docs.append(_spread_options(doc, [bool(op.options) for op in module.operations]))
    return docs


def module_catalogue(module: CodeModule, sdk: Sdk, host: Host) -> ModuleDoc:
    name, header = NAMING.spell(module.name), module_header(module)
    flags = [*install().flags, f"-I{module.folder / EXCERPTS}", f"-I{sdk.folder}"]
    flags += ["-fparse-all-comments", f"-include{module.folder / header}"]
    nodes = _dump(f"lib::{name}", flags, host, sdk.folder, module.folder)
    own = [node for node in nodes if node["kind"] == "NamespaceDecl" and node["name"] == name]
    return _module(module.name, f"lib::{name}", header, own)


def _dump(names: str, flags: Sequence[str], host: Host, *read: Path) -> list[Json]:
    command = [zig(), "clang", *flags, "-fsyntax-only", "-xc++", "/dev/null"]
    command += ["-Xclang", "-ast-dump=json", "-Xclang", f"-ast-dump-filter={names}"]
    with tempfile.TemporaryDirectory(prefix="gg-cpp-") as scratch:
        readable = [*install().folders, *read]
        done = host.run(command, Path(scratch), read=readable, timeout=600, max_output=2 << 30)
    return list(read_dump(done.check("clang, reading documentation,").stdout))


def _source(node: Json) -> bytes:
    return Path(place(node["loc"])["file"]).read_bytes()


def _module(id_: str, path: str, header: str, namespaces: Sequence[Json]) -> ModuleDoc:
    source = _source(namespaces[0])
    functions: dict[str, list[FunctionDoc]] = defaultdict(list)
    types: dict[str, TypeDoc] = {}
    for outer, node in _declarations(child for each in namespaces for child in children(each)):
        if node["kind"] == "FunctionDecl":
            functions[node["name"]].append(_function(outer, node, source))
        elif node["kind"] in TYPES and (
            node["name"] not in types or node.get("completeDefinition")
        ):
            types[node["name"]] = _type(outer, node, source)
    comment = read_comment(namespaces[0], source)
    return ModuleDoc(
        id_,
        path,
        f"#include <{header}>",
        comment.brief,
        comment.detail,
        tuple(map(_overloaded, functions.values())),
        tuple(types.values()),
    )


def _declarations(nodes: Iterable[Json]) -> Iterator[tuple[Json, Json]]:
    """Yields a pair for each name's first declaration: its template, or else itself, and itself."""
    for outer in nodes:
        node = children(outer, *FUNCTIONS, *TYPES)[0] if outer["kind"] in TEMPLATES else outer
        redeclared = "previousDecl" in node and node["kind"] in FUNCTIONS
        if node.get("name", "").isidentifier() and not redeclared:
            yield outer, node


def _overloaded(overloads: Sequence[FunctionDoc]) -> FunctionDoc:
    documented = next((each for each in overloads if each.brief), overloads[0])
    return evolve(documented, signatures=tuple(each.signatures[0] for each in overloads))


def _function(outer: Json, node: Json, source: bytes) -> FunctionDoc:
    comment = read_comment(outer if children(outer, "FullComment") else node, source)
    parameters = tuple(
        MemberDoc(
            parameter.get("name", ""),
            parameter["type"]["qualType"],
            comment.parameters.get(parameter.get("name", ""), ""),
            _initializer(parameter, source),
        )
        for parameter in children(node, "ParmVarDecl")
    )
    before, _, after = node["type"]["qualType"].partition(") -> ")
    result = after or before.partition(" (")[0].partition("(")[0]
    failures = tuple(FailureDoc(*text.partition(" ")[::2]) for text in comment.throws)
    signature = SignatureDoc(_head(outer, node, source), parameters, result)
    return FunctionDoc(
        node["name"], (signature,), comment.brief, comment.detail, comment.returns, failures
    )


def _head(outer: Json, node: Json, source: bytes) -> str:
    """Returns a function as its author declared it, without its body."""
    bodies = [start(body) for body in children(node, *BODIES) if "range" in body]
    text = code(source, start(outer), min(bodies, default=end(node)))
    return text.removeprefix("inline ").partition(" : ")[0]


def _initializer(node: Json, source: bytes) -> str | None:
    written = [child for child in children(node) if child["kind"] != "FullComment"]
    given = "init" in node or node.get("hasInClassInitializer")
    return code(source, start(written[0]), end(written[0])) if given and written else None


def _type(outer: Json, node: Json, source: bytes) -> TypeDoc:
    comment = read_comment(outer if children(outer, "FullComment") else node, source)
    members, methods = [], {}
    for holder, member in _declarations(_public(node)):
        about = read_comment(holder if children(holder, "FullComment") else member, source)
        if member["kind"] in ("FieldDecl", "EnumConstantDecl"):
            type_ = member["type"]["qualType"] if member["kind"] == "FieldDecl" else ""
            members.append(
                MemberDoc(member["name"], type_, " ".join(about.text.split()), about.default)
            )
        elif member["kind"] == "CXXMethodDecl" and member["name"] not in methods:
            description = f"`{_head(holder, member, source)}` {about.brief}".rstrip()
            methods[member["name"]] = MemberDoc(member["name"], description=description)
    declaration = code(source, start(outer), end(node)).partition("{")[0].rstrip()
    return TypeDoc(
        node["name"],
        declaration,
        comment.brief,
        comment.detail,
        tuple(members),
        tuple(methods.values()),
    )


def _public(node: Json) -> Iterator[Json]:
    visible = node.get("tagUsed") != "class"
    for member in children(node):
        if member["kind"] == "AccessSpecDecl":
            visible = member["access"] == "public"
        elif visible:
            yield member


def _spread_options(module: ModuleDoc, has_options: Sequence[bool]) -> ModuleDoc:
    """Lists the fields of a function's options under it, as arguments passed by name."""
    types = {type_.name: type_ for type_ in module.types}
    functions = []
    for function, spread in zip(module.functions, has_options, strict=True):
        (signature,) = function.signatures
        if spread:
            *required, options = signature.parameters
            fields = types[options.type.split()[1].rpartition("::")[2]].members
            named = [evolve(field, by_name=True) for field in fields]
            signature = evolve(signature, parameters=(*required, *named))
        functions.append(evolve(function, signatures=(signature,)))
    return evolve(module, functions=tuple(functions))
