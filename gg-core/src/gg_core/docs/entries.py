"""A catalogue's modules, functions and types, each under its key."""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from gg_core.schema.catalogue import FunctionDoc, ModuleDoc, TypeDoc
from gg_core.schema.naming import Naming
from gg_core.schema.table import Operation

Kind: TypeAlias = Literal["module", "function", "type"]

_IDENTIFIER = re.compile(r"\w+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_STRING = re.compile(r"\"[^\"]*\"|'[^' ]*'")


@frozen(eq=False)
class Entry:
    key: str
    kind: Kind
    doc: ModuleDoc | FunctionDoc | TypeDoc
    module: ModuleDoc
    catalogue: CatalogueIndex
    operation: str | None = None

    @property
    def name(self) -> str:
        return self.doc.id if isinstance(self.doc, ModuleDoc) else self.doc.name

    def types(self, *, result: bool, parameters: bool, errors: bool) -> list[Entry]:
        """Returns the types that a function's declaration or comment names."""
        if not isinstance(self.doc, FunctionDoc):
            return []
        texts = []
        for signature in self.doc.signatures:
            texts += [signature.result] if result else []
            texts += [parameter.type for parameter in signature.parameters] if parameters else []
        texts += [failure.type for failure in self.doc.failures] if errors else []
        return self.catalogue.types_named(texts, self.module)

    def member_types(self) -> list[Entry]:
        members = self.doc.members if isinstance(self.doc, TypeDoc) else ()
        return self.catalogue.types_named([member.type for member in members], self.module)


class CatalogueIndex:
    """The entries of the SDK or of one code module. It is the same for every agent.

    Args:
        sdk: For a code module, where to look for the types that it does not declare.
    """

    def __init__(
        self,
        modules: Sequence[ModuleDoc],
        naming: Naming,
        operations: Mapping[str, Operation],
        sdk: CatalogueIndex | None = None,
    ) -> None:
        self.sdk = sdk
        self._naming = naming
        ids = {(op.module, naming.spell(op.name)): id_ for id_, op in operations.items()}
        entries = []
        for module in modules:
            prefix = module.id if sdk else f"gg.{module.id}".rstrip(".")
            if module.id:
                entries.append(Entry(prefix, "module", module, module, self))
            for function in module.functions:
                key, operation = f"{prefix}.{function.name}", ids.get((module.id, function.name))
                entries.append(Entry(key, "function", function, module, self, operation))
            for type_ in module.types:
                entries.append(Entry(f"{prefix}.{type_.name}", "type", type_, module, self))
        self.entries = sorted(entries, key=lambda entry: (entry.key.lower(), entry.key))
        self.by_key = {entry.key: entry for entry in self.entries}
        self._types: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry.kind == "type":
                self._types[entry.name].append(entry)

    def types_named(self, texts: Iterable[str], module: ModuleDoc) -> list[Entry]:
        found = []
        for text in texts:
            words = _IDENTIFIER.findall(_STRING.sub("", text))
            for position, word in enumerate(words):
                qualifier = words[position - 1].lower().replace("_", "") if position else ""
                if entry := self._type(word, qualifier, module):
                    found.append(entry)
        return list(dict.fromkeys(found))

    def _type(self, name: str, qualifier: str, module: ModuleDoc) -> Entry | None:
        """Finds a type in the module that the text names, or else the nearest of that name."""
        candidates = self._types.get(name, []) + (self.sdk._types.get(name, []) if self.sdk else [])

        def distance(entry: Entry) -> tuple[bool, bool]:
            named = bool(qualifier) and entry.module.id.replace("_", "") == qualifier
            return not named, entry.module is not module

        return min(candidates, key=distance, default=None)

    @functools.cached_property
    def by_spelling(self) -> Mapping[str, list[Entry]]:
        """Every name that an entry answers to, besides its key."""
        found: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            for spelling in set(self._spellings(entry)):
                found[spelling].append(entry)
        return dict(found)

    def _spellings(self, entry: Entry) -> Iterator[str]:
        path = dotted(entry.module.path)
        prefixes = (entry.module.id, path, path.rpartition(".")[2])
        if entry.kind == "module":
            yield from prefixes
            return
        for name in (entry.name, *getattr(entry.doc, "aliases", ())):
            yield name
            yield from (f"{prefix}.{name}" for prefix in (*prefixes, entry.key.rpartition(".")[0]))
        if entry.operation:
            yield from (entry.operation, dotted(self._naming.call(entry.operation)))


def dotted(path: str) -> str:
    return path.replace("::", ".")


def words_of(text: str) -> list[str]:
    """Splits a text so that `readFile`, `read_file` and `read file` are the same two words."""
    return [word.casefold() for word in _WORD.findall(text)]
