"""Writes tsc's diagnostics as a rejection."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gg_core.arm import Json, Rejection, counted, trim

MAX_DIAGNOSTICS = 20


def read_rejection(diagnostics: Sequence[Json]) -> Rejection:
    """Lays the diagnostics out as `tsc --pretty false` does."""
    ordered = sorted(diagnostics, key=lambda diagnostic: diagnostic["pos"])
    lines = []
    for diagnostic in ordered[:MAX_DIAGNOSTICS]:
        file, start = diagnostic["fileName"].removeprefix("/"), diagnostic["startPosition"]
        place = f"{file}({start['line'] + 1},{start['character'] + 1})"
        lines.append(f"{place}: error TS{diagnostic['code']}: {diagnostic['text']}")
        lines += _explanations(diagnostic, "  ")
    text = trim("\n".join(lines), keep=lambda line: not line.startswith(" "))
    if len(ordered) > MAX_DIAGNOSTICS:
        text += f"\n… and {counted(len(ordered) - MAX_DIAGNOSTICS, 'error')}"
    return Rejection(text, ordered[0]["startPosition"]["line"] + 1)


def _explanations(diagnostic: Json, indent: str) -> Iterator[str]:
    for reason in diagnostic.get("messageChain", ()):
        yield indent + reason["text"]
        yield from _explanations(reason, f"{indent}  ")
