"""An inverted index. A set of entries is an integer, with a bit for each entry's position."""

from __future__ import annotations

import bisect
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gg_core.arm import FunctionDoc, TypeDoc
from gg_core.docs import Entry, VisibleEntries, dotted, words_of

_IDENTIFIER = re.compile(r"\w+")


class Texts(NamedTuple):
    """An entry's texts, in the order in which a match in them ranks."""

    name: str
    signature: str
    brief: str
    detail: str


def _folded(name: str) -> str:
    return "".join(words_of(name))


def mask_of(positions: Iterable[int]) -> int:
    return sum(1 << position for position in set(positions))


def positions_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Index:
    """The words of one catalogue's entries. It is the same for every agent."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._names: dict[str, int] = defaultdict(int)
        self._postings: dict[str, list[int]] = defaultdict(lambda: [0] * len(Texts._fields))
        for position, texts in enumerate(map(_texts, entries)):
            bit = 1 << position
            self._names[_folded(texts.name)] |= bit
            for tier, text in enumerate(texts):
                wholes = (word.casefold().replace("_", "") for word in _IDENTIFIER.findall(text))
                for word in {*words_of(text), *wholes}:
                    self._postings[word][tier] |= bit
        self._vocabulary = sorted(self._postings)

    def named(self, name: str) -> int:
        return self._names.get(_folded(name), 0)

    def containing(self, word: str) -> list[int]:
        """Returns, for each tier, the entries with this prefix in that tier or a better one."""
        stem = word.removesuffix("s") if len(word) > 3 else word
        start = bisect.bisect_left(self._vocabulary, stem)
        end = bisect.bisect_left(self._vocabulary, stem + "\U0010ffff")
        postings = [self._postings[known] for known in self._vocabulary[start:end]]
        tiers, found = [], 0
        for tier in range(len(Texts._fields)):
            for masks in postings:
                if masks[tier]:
                    found |= masks[tier]
            tiers.append(found)
        return tiers


class Filters:
    """The entries that one agent may find, by kind and by each lower-case name of their module."""

    def __init__(self, part: VisibleEntries) -> None:
        entries = enumerate(part.catalogue.entries)
        self.positions = {entry: at for at, entry in entries if entry in part.searchable}
        self.by_kind: Counter[str] = Counter()
        self.by_module: Counter[str] = Counter()
        for entry, position in self.positions.items():
            module = entry.module
            key = module.id if part.catalogue.sdk else f"gg.{module.id}"
            self.by_kind[entry.kind] |= 1 << position
            for name in {module.id, key, dotted(module.path).lower()}:
                self.by_module[name] |= 1 << position


def _texts(entry: Entry) -> Texts:
    doc = entry.doc
    signature, detail = [entry.module.id], [doc.detail]
    if isinstance(doc, FunctionDoc):
        members = [parameter for shape in doc.signatures for parameter in shape.parameters]
        signature += [shape.text for shape in doc.signatures]
        detail += [doc.returns, *(failure.description for failure in doc.failures)]
    elif isinstance(doc, TypeDoc):
        members = [*doc.members, *doc.methods]
        signature.append(doc.declaration)
    else:
        members = []
        signature.append(doc.path)
    signature += [member.name for member in members]
    detail += [member.description for member in members]
    return Texts(entry.name, " ".join(signature), doc.brief, " ".join(detail))
