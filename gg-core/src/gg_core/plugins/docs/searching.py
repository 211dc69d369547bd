"""Filters, ranks and pages the entries that match a query."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Sequence
from typing import get_args
from weakref import WeakKeyDictionary

from attrs import frozen

from gg_core.docs import AgentDocs, CatalogueIndex, Entry, Kind, VisibleEntries, dotted, words_of
from gg_core.plugins.docs.index import Filters, Index, mask_of, positions_of

KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_WORDS = 32

_indexes: WeakKeyDictionary[CatalogueIndex, Index] = WeakKeyDictionary()
_filters: WeakKeyDictionary[VisibleEntries, Filters] = WeakKeyDictionary()


@frozen
class Query:
    text: str = ""
    modules: Sequence[str] = ()
    type: str | None = None
    kind: Kind | None = None
    offset: int = 0
    limit: int = 20


@frozen
class Page:
    query: Query
    entries: Sequence[Entry]
    total: int
    loose: bool
    """No entry has every word of the query, so these have some of them."""


def search(docs: AgentDocs, query: Query) -> Page:
    allowed = [(part, _filtered(docs, part, query)) for part in docs.parts]
    for loose in (False, True):
        ranked = [_ranked(part, mask, query.text, loose) for part, mask in allowed]
        if any(any(groups) for groups in ranked):
            break
    entries: list[Entry] = []
    total = 0
    for tier in zip(*ranked, strict=True):
        for (part, _), mask in zip(allowed, tier, strict=True):
            count, skip = mask.bit_count(), max(query.offset - total, 0)
            if skip < count:
                wanted = itertools.islice(
                    positions_of(mask), skip, skip + query.limit - len(entries)
                )
                entries += [part.catalogue.entries[position] for position in wanted]
            total += count
    return Page(query, entries, total, loose and total > 0)


def _index_of(catalogue: CatalogueIndex) -> Index:
    if catalogue not in _indexes:
        _indexes[catalogue] = Index(catalogue.entries)
    return _indexes[catalogue]


def _filters_of(part: VisibleEntries) -> Filters:
    if part not in _filters:
        _filters[part] = Filters(part)
    return _filters[part]


def _filtered(docs: AgentDocs, part: VisibleEntries, query: Query) -> int:
    filters = _filters_of(part)
    mask = _union([filters.by_kind[kind] for kind in KINDS if query.kind in (None, kind)])
    if query.modules:
        mask &= _union([filters.by_module[dotted(name).lower()] for name in query.modules])
    if query.type is not None:
        types = [entry for entry in docs.find(query.type) if entry.kind == "type"]
        related = [each for type_ in types for each in (type_, *part.users.get(type_, ()))]
        mask &= mask_of(filters.positions[each] for each in related if each in filters.positions)
    return mask


def _ranked(part: VisibleEntries, allowed: int, text: str, loose: bool) -> list[int]:
    """Groups the matches, best first: the name itself, then each tier of `Texts`."""
    if not text.strip():
        return [allowed]
    index = _index_of(part.catalogue)
    # The prefix that all keys share says nothing, and so a key can be used as a query.
    words = [word for word in words_of(text) if word != "gg"][:MAX_WORDS] or words_of(text)[:1]
    if loose:
        words = [word for word in words if len(word) > 2]
    combine = operator.or_ if loose else operator.and_
    tiers = zip(*map(index.containing, words), strict=True)
    groups = [index.named(dotted(text).rpartition(".")[2])]
    groups += [functools.reduce(combine, masks) for masks in tiers]
    allowed &= groups[-1] if words else 0
    ranked = []
    for group in groups:
        ranked.append(group & allowed)
        allowed &= ~group
    return ranked


def _union(masks: Sequence[int]) -> int:
    return functools.reduce(operator.or_, masks, 0)
