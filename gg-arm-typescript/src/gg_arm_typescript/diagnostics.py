"""Writes tsc's diagnostics as a rejection."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from gg_core.arm import Json, Refusal, Rejection, counted, trim

MAX_DIAGNOSTICS = 20

# A model can neither install type definitions nor change the compiler's options.
_ADVICE = re.compile(r" Do you need to (install type definitions|change your target library).*")
_MISSING = re.compile(
    r"Cannot find (?:(?P<kind>name|module)|module or type declarations for side-effect import of)"
    r" '(?:node:)?(?P<name>[^']+)'"
)
_REQUIRE = re.compile(r"""require\(\s*["'](?:node:)?([^"']+)""")
_PROCESS_MODULES = {"child_process", "cluster"}
_NETWORK_MODULES = {"dgram", "dns", "http", "http2", "https", "net", "tls"}
_NETWORK_GLOBALS = {"fetch", "WebSocket", "XMLHttpRequest"}


def read_rejection(diagnostics: Sequence[Json], source: str) -> Rejection:
    """Lays the diagnostics of `source` out as `tsc --pretty false` does."""
    ordered = sorted(diagnostics, key=lambda diagnostic: diagnostic["pos"])
    lines = []
    for diagnostic in ordered[:MAX_DIAGNOSTICS]:
        file, start = diagnostic["fileName"].removeprefix("/"), diagnostic["startPosition"]
        place = f"{file}({start['line'] + 1},{start['character'] + 1})"
        lines.append(f"{place}: error TS{diagnostic['code']}: {_text_of(diagnostic)}")
        lines += _explanations(diagnostic, "  ")
    text = trim("\n".join(lines), keep=lambda line: not line.startswith(" "))
    if len(ordered) > MAX_DIAGNOSTICS:
        text += f"\n… and {counted(len(ordered) - MAX_DIAGNOSTICS, 'error')}"
    refusals = tuple(filter(None, (_refusal_in(diagnostic, source) for diagnostic in ordered)))
    return Rejection(text, ordered[0]["startPosition"]["line"] + 1, refusals)


def _text_of(diagnostic: Json) -> str:
    return _ADVICE.sub("", diagnostic["text"])


def _refusal_in(diagnostic: Json, source: str) -> Refusal | None:
    """Returns what the program wanted and the sandbox lacks, if that is what tsc could not find."""
    missing = _MISSING.match(diagnostic["text"])
    if missing is None:
        return None
    name = missing["name"]
    # tsc calls a module of Node's a name, so the program's own text tells the two apart.
    start = diagnostic["startPosition"]
    blamed = "".join(source.split("\n")[start["line"] :][:1])[start["character"] :]
    if required := _REQUIRE.match(blamed):
        name = required[1]
    elif missing["kind"] == "name" and not blamed.startswith(("'", '"')):
        return Refusal("network") if name in _NETWORK_GLOBALS else None
    if name in _PROCESS_MODULES:
        return Refusal("process")
    if name.partition("/")[0] in _NETWORK_MODULES:
        return Refusal("network")
    is_package = not required and not name.startswith((".", "/", "lib/", "gg/"))
    return Refusal("package", name) if is_package else None


def _explanations(diagnostic: Json, indent: str) -> Iterator[str]:
    for reason in diagnostic.get("messageChain", ()):
        yield indent + reason["text"]
        yield from _explanations(reason, f"{indent}  ")
