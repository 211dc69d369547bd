"""What the model reads is a subsequence of what was emitted, closed by a count."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Iterator

from gg_conformance.gates.failures import THROWN
from gg_conformance.harness import Harness
from gg_conformance.reading import COUNT, places
from gg_conformance.tracing import Trace
from gg_core.arm import ErrorType, Json

REPEATS, FLOOD = 150, 1000

_CUT = re.compile(r" \(\d+ more chars\.\.\.\)$")
_MISTAKE = re.compile(r"oops_\d+")
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')


def compiler(harness: Harness) -> None:
    sample = harness.fixtures.sample("many_errors")
    line = sample.lines[sample.line("REPEAT") - 1]
    repeated = "\n".join(line.replace("NNN", f"{number:03}") for number in range(REPEATS))
    seen = harness.play(sample.name, sample.replacing("REPEAT", repeated))
    seen.expect_error(ErrorType.COMPILE_ERROR)
    shown = [_CUT.sub("", line) for line in seen.error.split("\n") if not COUNT.fullmatch(line)]
    printed, fields = _printed(seen.trace), _fields(seen.trace)
    remaining = iter([*printed, *fields])
    # A compiler that answers in fields leaves it to the arm to put a message after its place.
    laid_out = {field.strip() for field in fields if " " in field.strip()}
    for line in filter(str.strip, shown):
        if not (places(line) and line.endswith(tuple(laid_out))):
            emitted = any(_within(line, original) for original in remaining)
            seen.expect(emitted, f"the compiler did not emit this, or not in this order: {line!r}")

    dropped = _mistakes([*printed, *fields]) - _mistakes(shown)
    closed = COUNT.fullmatch(seen.error.rpartition("\n")[2])
    seen.expect(closed or not dropped, f"{len(dropped)} errors were dropped with no closing count")
    seen.expect(_mistakes(shown), "no error about the repeated line is shown")


def runtime(harness: Harness) -> None:
    seen = harness.play("flood")
    seen.expect_error(ErrorType.THROW)
    seen.expect_words(THROWN)
    assert seen.trace.execution
    emitted, lines = seen.trace.execution.stderr.split("\n"), seen.error.split("\n")
    flood = {f"flood {number}" for number in range(1, FLOOD + 1)}
    seen.expect(flood <= set(emitted), f"it must write {FLOOD} numbered lines to standard error")
    shown = [line for line in lines if re.search(r"flood \d", line)]
    remaining = iter(emitted)
    seen.expect(shown, "nothing of standard error is shown")
    seen.expect(all(line in remaining for line in shown), "lines were rewritten or reordered")

    after = lines[lines.index(shown[-1]) + 1 :]
    counts = [found for line in after if (found := COUNT.fullmatch(line))]
    counted = sum(int(found["count"]) for found in counts if found["noun"] == "line")
    # The runtime's own lines on standard error may have been dropped too.
    least, most = FLOOD - len(shown), len(emitted) - 1 - len(shown)
    seen.expect(least <= counted <= most, f"{least} lines were dropped, and {counted} are counted")


def _within(line: str, original: str) -> bool:
    remaining = iter(original)
    return all(character in remaining for character in line)


def _mistakes(lines: list[str]) -> set[str]:
    return {name for line in lines for name in _MISTAKE.findall(line)}


def _printed(trace: Trace) -> list[str]:
    streams = [text for done in trace.completed for text in (done.stdout, done.stderr)]
    return "\n".join(streams).split("\n")


def _fields(trace: Trace) -> list[str]:
    """Returns the lines of every text in the answers of a daemon, a tool or the guest."""
    answers = trace.from_daemons.decode(errors="replace")
    texts = []
    for quoted in _JSON_STRING.findall("\n".join([answers, *_printed(trace)])):
        with contextlib.suppress(ValueError):
            texts.append(json.loads(quoted))
    texts += [line for line in answers.split("\n") if '{"' not in line]
    for run in filter(None, (*trace.tool_runs, trace.execution)):
        texts += [*_strings([*run.reports, *run.results]), run.stdout, run.stderr]
    return "\n".join(texts).split("\n")


def _strings(value: Json) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


CELLS = (compiler, runtime)
