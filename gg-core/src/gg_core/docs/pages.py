"""The text of a documentation view."""

from __future__ import annotations

from gg_core.docs.agent_docs import AgentDocs
from gg_core.docs.entries import Entry
from gg_core.schema.catalogue import FunctionDoc, MemberDoc, ModuleDoc, TypeDoc


def entry_page(entry: Entry, docs: AgentDocs) -> str:
    match entry.doc:
        case FunctionDoc():
            sections = _function(entry, entry.doc)
        case TypeDoc():
            sections = _type(entry, entry.doc)
        case ModuleDoc():
            sections = _module(entry, entry.doc, docs)
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in sections)))


def _function(entry: Entry, doc: FunctionDoc) -> list[list[str]]:
    parameters = {p.name: p for signature in doc.signatures for p in signature.parameters}
    head = [signature.text for signature in doc.signatures]
    head += [_reached(entry.module, entry.module.import_line), *map(_member, parameters.values())]
    body = [doc.brief, doc.detail, doc.returns and f"Returns: {doc.returns}"]
    body += [_joined(f"Fails with {each.type}", ": ", each.description) for each in doc.failures]
    if entry.catalogue.sdk and (module := entry.module).brief:
        more = f" Its page, `{module.id}`, says more." if module.detail else ""
        body.append(f"The module: {module.brief}{more}")
    return [head, body]


def _type(entry: Entry, doc: TypeDoc) -> list[list[str]]:
    head = [doc.declaration, _reached(entry.module, doc.import_line or entry.module.import_line)]
    methods = [_joined(f"  {entry.key}.{m.name}", " — ", m.description) for m in doc.methods]
    return [
        head + [_member(member) for member in doc.members],
        [doc.brief, doc.detail],
        ["Member functions:", *methods] if methods else [],
    ]


def _module(entry: Entry, doc: ModuleDoc, docs: AgentDocs) -> list[list[str]]:
    functions = [
        each
        for each in entry.catalogue.entries
        if each.kind == "function" and each.module is doc and docs.can_read(each)
    ]
    return [
        [f"Module `{doc.path}`. Reach it with: {doc.import_line}"],
        [doc.brief, doc.detail],
        ["Functions:", *map(entry_line, functions)] if functions else [],
    ]


def _reached(module: ModuleDoc, import_line: str) -> str:
    return f"Defined in `{module.path}`. Reach it with: {import_line}"


def _member(member: MemberDoc) -> str:
    declared = _joined(_joined(f"  {member.name}", ": ", member.type), " = ", member.default)
    return _joined(declared + " (passed by name)" * member.by_name, " — ", member.description)


def entry_line(entry: Entry) -> str:
    """Returns the line that stands for an entry in a list."""
    return _joined(f"  {entry.key}", " — ", entry.doc.brief)


def _joined(first: str, separator: str, second: str | None) -> str:
    return f"{first}{separator}{second}" if second else first
