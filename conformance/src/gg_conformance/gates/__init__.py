"""Lists every cell as `gate.cell`. A cell is a function that raises `UnmetError` if it fails."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from gg_conformance.gates import (
    authorship,
    catalogue,
    data,
    docs,
    failures,
    imports,
    isolation,
    limits,
    paths,
    tools,
    trimming,
    turns,
)
from gg_conformance.harness import Harness

_GATES = (
    authorship,
    failures,
    imports,
    catalogue,
    tools,
    trimming,
    limits,
    isolation,
    paths,
    turns,
    data,
    docs,
)

CELLS: Mapping[str, Callable[[Harness], None]] = {
    f"{gate.__name__.rpartition('.')[2]}.{cell.__name__}": cell
    for gate in _GATES
    for cell in gate.CELLS
}
