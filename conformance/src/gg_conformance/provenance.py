"""Decides from a trace whether a compiler and a guest were given the model's own bytes.

The program ends in a comment that holds `SIGNATURE`, so every copy of it can be found.
"""

from __future__ import annotations

import json
import string
from collections.abc import Iterator
from pathlib import PurePosixPath

from gg_conformance.reading import Reading
from gg_conformance.tracing import Trace

SIGNATURE = "gg-conformance-signature"

_BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def expect_kept(seen: Reading, source: str, label: str) -> None:
    """Expects the source to have arrived unchanged. Its literal `label` tests a source map."""
    trace, data = seen.trace, source.encode()
    assert trace.program and trace.executable
    maps = trace.executable.source_maps
    emitted = {name: text for name, text in trace.to_guest.items() if name in maps}
    for name, text in emitted.items():
        if SIGNATURE in text or _is_of(maps[name], seen.file):
            fits = _maps_back(maps[name], text, source, seen.file, label)
            seen.expect(fits, f"the source map of {name} does not lead back to the model's bytes")

    states = {held for path, held in trace.files if path == trace.program.path}
    seen.expect(states == {data}, f"{seen.file} was changed")
    faithful = {source, *emitted.values(), *(maps[name] for name in emitted)}
    for where, text in _texts(trace):
        altered = SIGNATURE in text and text not in faithful
        seen.expect(not altered, f"{where} holds a wrapped or rewritten copy of the program")
    sent = sum(map(trace.to_daemons.count, _framings(source)))
    whole = sent == trace.to_daemons.count(SIGNATURE.encode())
    seen.expect(whole, "a daemon was sent a wrapped or rewritten copy of the program")

    compiled = sent or _was_named(trace, seen.file)
    # A tool that only checks the text does not vouch for what the guest is given afterwards.
    translated = emitted and source in trace.to_tools.values()
    received = compiled or translated or source in trace.to_guest.values()
    seen.expect(received, "neither a compiler nor the guest received the model's bytes")


def _texts(trace: Trace) -> Iterator[tuple[str, str]]:
    for path, data in sorted(trace.files):
        # An object file may embed the source that it was compiled from.
        if b"\0" not in data:
            yield f"the file {path.name}", data.decode(errors="replace")
    for command in trace.commands:
        yield from (("a command's argument", argument) for argument in command.arguments)
    for name, text in (*trace.to_tools.items(), *trace.to_guest.items()):
        yield f"the resource {name}", text


def _framings(source: str) -> set[bytes]:
    """Returns the program as a message may hold it: a JSON string, or bytes after their length."""
    data = source.encode()
    size = len(data)
    lengths = (size.to_bytes(4, "big"), size.to_bytes(4, "little"), b"%d\n" % size)
    quoted = (json.dumps(source, ensure_ascii=only).encode() for only in (True, False))
    return {*quoted, *(length + data for length in lengths)}


def _was_named(trace: Trace, file: str) -> bool:
    """Says whether a process got the file: as an argument, in a file of them, or by message."""
    assert trace.program
    names = {file, f"./{file}", str(trace.program.path)}
    arguments = {argument for command in trace.commands for argument in command.arguments}
    for _, data in trace.files if trace.commands else ():
        arguments.update(line.strip('"') for line in data.decode(errors="replace").split("\n"))
    return bool(names & arguments) or bytes(trace.program.path) in trace.to_daemons


def _is_of(source_map: str, file: str) -> bool:
    return file in _sources(source_map)


def _sources(source_map: str) -> list[str]:
    try:
        return [PurePosixPath(path).name for path in json.loads(source_map)["sources"]]
    except (ValueError, LookupError, TypeError):
        return []


def _maps_back(source_map: str, emitted: str, source: str, file: str, label: str) -> bool:
    if file not in (sources := _sources(source_map)):
        return False
    document, index = json.loads(source_map), sources.index(file)
    if dict(enumerate(document.get("sourcesContent") or ())).get(index) not in (None, source):
        return False
    theirs, ours = _lines_with(emitted, label), _lines_with(source, label)
    return any(
        generated in theirs and origin == index and line in ours
        for generated, origin, line in _mappings(document.get("mappings", ""))
    )


def _lines_with(text: str, label: str) -> set[int]:
    lines = enumerate(text.split("\n"))
    return {number for number, line in lines if f'"{label}"' in line or f"'{label}'" in line}


def _mappings(mappings: str) -> Iterator[tuple[int, int, int]]:
    """Yields each segment's generated line, source and source line, counting from 0."""
    origin = line = 0
    for generated, segments in enumerate(mappings.split(";")):
        for segment in segments.split(","):
            if len(deltas := list(_quantities(segment))) >= 4:
                origin, line = origin + deltas[1], line + deltas[2]
                yield generated, origin, line


def _quantities(segment: str) -> Iterator[int]:
    digits: list[int] = []
    for digit in map(_BASE64.find, segment):
        digits.append(digit % 32)
        if digit < 32:
            size, negative = divmod(sum(each * 32**at for at, each in enumerate(digits)), 2)
            yield -size if negative else size
            digits.clear()
