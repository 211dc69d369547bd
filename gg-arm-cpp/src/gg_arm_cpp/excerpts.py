"""Cuts the SDK's headers down to the names that a program mentions.

clang instantiates the templates in every function that a header defines, called or not. For 2,000
tools that takes minutes, so a program includes headers with only what it could be referring to.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import evolve

from gg_arm_cpp.naming import NAMING
from gg_arm_cpp.sdk import functions_of, render_sdk
from gg_core.arm import Module, Sdk

# This maps each name to the operations that need it, by their positions in the table.
Index = Mapping[str, Sequence[tuple[int, int]]]

MAX_INDEXES = 8
_WORD = re.compile(r"\w+")
_PASTES_TOKENS = re.compile(r"^[ \t]*#[ \t]*define\b(?:\\\r?\n|.)*##", re.MULTILINE)

_indexes: dict[str, Index] = {}


def excerpt(sdk: Sdk, source: str, *, whole_up_to: int = 0) -> dict[str, str]:
    """Returns headers to search before the SDK's own. A module that is read whole gets none."""
    if _PASTES_TOKENS.search(source):
        return {}
    words, index = set(_WORD.findall(source)), _index(sdk)
    chosen: dict[int, set[int]] = defaultdict(set)
    for word in words:
        for module, operation in index.get(word, ()):
            chosen[module].add(operation)
    modules = []
    # This goes backwards, since a module borrows types only from earlier ones.
    for number, whole in reversed(list(enumerate(sdk.modules))):
        if NAMING.spell(whole.id) not in words:
            continue
        small = len(whole.operations) <= whole_up_to
        kept = tuple(whole.operations[each] for each in sorted(chosen[number]))
        used = whole if small else evolve(whole, operations=kept)
        for borrowed in (named for named in used.referenced_types if named.module != whole.id):
            words.add(NAMING.spell(borrowed.module))
            for module, operation in index[borrowed.name]:
                chosen[module].add(operation)
        modules += [] if small else [used]
    return render_sdk(modules)


def _index(sdk: Sdk) -> Index:
    if (index := _indexes.get(sdk.digest)) is None:
        if len(_indexes) >= MAX_INDEXES:
            _indexes.clear()
        index = _indexes[sdk.digest] = _build_index(sdk.modules)
    return index


def _build_index(modules: Sequence[Module]) -> Index:
    index: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for number, module in enumerate(modules):
        first: dict[str, int] = {}
        for place, function in enumerate(functions_of(module)):
            types = [*evolve(module, operations=(function.operation,)).types, function.options]
            names = [NAMING.spell(function.operation.name), *(t.name for t in types if t)]
            for name in names:
                first.setdefault(name, place)
        for name, place in first.items():
            index[name].append((number, place))
    return dict(index)
