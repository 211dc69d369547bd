"""The bytes that are compiled are the bytes that the model sent, and errors point into them."""

from __future__ import annotations

import itertools

from gg_conformance.fixtures import FixtureError, Sample
from gg_conformance.harness import BROKEN_MODULE, MODULE, Harness
from gg_conformance.provenance import SIGNATURE, expect_kept
from gg_conformance.reading import Reading
from gg_core.arm import ErrorType

PLAIN = ("plain", "naïve 日本語 🦀")


def alone(harness: Harness) -> None:
    source = _signed(harness.fixtures.sample("plain"))
    _expect_run_as_written(harness.play("plain", source), source, *PLAIN)


def with_module(harness: Harness) -> None:
    harness.add_skill(MODULE, harness.fixtures.sample("module").source)
    agent = harness.agent()
    loading = harness.play(
        "module", harness.write(harness.call("skills.use_skill", name=MODULE)), agent
    )
    loading.expect_success()
    for name, view in {"plain": PLAIN, "uses_module": ("twice", "42")}.items():
        source = _signed(harness.fixtures.sample(name))
        _expect_run_as_written(harness.play(name, source, agent), source, *view)


def awkward_bytes(harness: Harness) -> None:
    source = _awkward(_signed(harness.fixtures.sample("plain")))
    _expect_run_as_written(harness.play("plain, with CRLF", source), source, *PLAIN)


def first_line(harness: Harness) -> None:
    _expect_placed(harness, harness.fixtures.sample("error_first_line"), 1)


def last_line(harness: Harness) -> None:
    sample = harness.fixtures.sample("error_last_line")
    _expect_placed(harness, sample, len(sample.lines))


def module_diagnostic(harness: Harness) -> None:
    sample = harness.fixtures.sample("broken_module")
    harness.add_skill(BROKEN_MODULE, sample.source)
    seen = harness.play(
        sample.name, harness.write(harness.call("skills.use_skill", name=BROKEN_MODULE))
    )
    seen.expect_error(ErrorType.API_ERROR)
    seen.expect_line(sample.line("FAULT"), harness.file(BROKEN_MODULE))


def _signed(sample: Sample) -> str:
    return "\n".join([*sample.lines, f"{sample.comment} {SIGNATURE} é \t", ""])


def _awkward(source: str) -> str:
    return source.removesuffix("\n").replace("\n", "\r\n")


def _expect_run_as_written(seen: Reading, source: str, label: str, body: str) -> None:
    seen.expect_success()
    seen.expect_view(label, body)
    expect_kept(seen, source, label)


def _expect_placed(harness: Harness, sample: Sample, line: int) -> None:
    text, word = (
        sample.lines[line - 1],
        harness.fixtures.settings.points_at.get(sample.name, "oops"),
    )
    if word not in text:
        raise FixtureError(f"line {line} of {sample.name} must hold {word!r}")
    column = text.index(word) + 1
    awkward = f"{sample.name}, with CRLF and a module", _awkward(sample.source)
    for seen in harness.play(sample.name), harness.play(*awkward, harness.agent(with_module=True)):
        seen.expect_error(ErrorType.COMPILE_ERROR)
        seen.expect_line(line)
        stated = [place.column for place in seen.places() if place.line == line and place.column]
        columns = stated or _carets(seen.error, text)
        seen.expect(column in columns, f"the error must point at column {column}, not {columns}")


def _carets(error: str, quoted: str) -> list[int]:
    """Returns the columns that a `^` points at, wherever the error quotes exactly this line."""
    lines, indent = error.split("\n"), len(quoted) - len(quoted.lstrip())
    return [
        under.index("^") - line.index(quoted.strip()) + indent + 1
        for line, under in itertools.pairwise(lines)
        if "^" in under and line.strip().lstrip("0123456789 |>") == quoted.strip()
    ]


CELLS = (alone, with_module, awkward_bytes, first_line, last_line, module_diagnostic)
