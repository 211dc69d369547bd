"""The documentation that one agent may read: what it holds, and the modules that it loaded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from gg_core.docs.entries import CatalogueIndex, Entry, dotted


class VisibleEntries:
    """The part of a catalogue that a grant reaches."""

    def __init__(self, catalogue: CatalogueIndex, grant: frozenset[str]) -> None:
        self.catalogue = catalogue
        functions = [
            entry
            for entry in catalogue.entries
            if entry.kind == "function" and (entry.operation is None or entry.operation in grant)
        ]
        self.users: dict[Entry, list[Entry]] = defaultdict(list)
        """For each type, the functions whose own signatures write its name."""
        for function in functions:
            for type_ in function.types(result=True, parameters=True, errors=False):
                self.users[type_].append(function)
        held = {function.module.id for function in functions if function.operation}
        modules = [e for e in catalogue.entries if e.kind == "module" and e.module.id in held]
        functions = [
            f for f in functions if catalogue.sdk or f.module.id in held or not f.module.id
        ]
        # The root has the failure class, which is no hit, and perhaps the language's own helpers.
        types = (entry for entry in self.users if entry.module.id)
        hits = (entry for entry in (*functions, *modules, *types) if entry.catalogue is catalogue)
        self.searchable = set(catalogue.entries if catalogue.sdk else hits)
        """The entries that a search may find. Those that they name are `readable` too."""

        self.readable = {*self.searchable, *functions}
        queue = [t for f in functions for t in f.types(result=True, parameters=True, errors=True)]
        queue += self.readable
        seen = set()
        while queue:
            if (entry := queue.pop()) not in seen:
                seen.add(entry)
                queue += entry.member_types()
        self.readable |= seen


class AgentDocs:
    def __init__(self, sdk: CatalogueIndex, grant: frozenset[str]) -> None:
        self._grant = grant
        self.sdk = VisibleEntries(sdk, grant)
        self._loaded: dict[str, VisibleEntries] = {}

    @property
    def parts(self) -> list[VisibleEntries]:
        return [self.sdk, *(self._loaded[name] for name in sorted(self._loaded))]

    def set_module(self, name: str, catalogue: CatalogueIndex | None) -> None:
        """Adds, replaces or removes a code module's entries."""
        if catalogue is None:
            self._loaded.pop(name, None)
        else:
            self._loaded[name] = VisibleEntries(catalogue, self._grant)

    def can_read(self, entry: Entry) -> bool:
        return any(entry in part.readable for part in self.parts)

    def readable(self) -> Iterator[Entry]:
        return (e for part in self.parts for e in part.catalogue.entries if self.can_read(e))

    def find(self, name: str) -> list[Entry]:
        """Returns the entries that a name stands for. Only a bare name can stand for several."""
        wanted = dotted(name.strip())
        catalogues = [part.catalogue for part in self.parts]
        by_key = [
            catalogue.by_key[wanted] for catalogue in catalogues if wanted in catalogue.by_key
        ]
        others = [
            entry for catalogue in catalogues for entry in catalogue.by_spelling.get(wanted, ())
        ]
        return list(filter(self.can_read, by_key)) or list(filter(self.can_read, others))
