"""A failure reaches the model in its language's words, at its own line, without gg's frames."""

from __future__ import annotations

import re

from gg_conformance.fixtures import FixtureError, Sample
from gg_conformance.harness import MODULE, Harness
from gg_conformance.reading import COUNT, Reading, places
from gg_core.arm import ErrorType, external_frames

THROWN = "thrown on purpose"

_EXTERNAL = "(external code)"
_SDK_FRAME = re.compile(r"^\s*(?:at|\d+:) <?gg(?:\.|::).*", re.MULTILINE)


def api_error(harness: Harness) -> None:
    spelled = harness.arm.info.naming.spell("read_file")
    for sample in harness.fixtures.variants("api_error"):
        seen = _fail(harness, sample, ErrorType.API_ERROR)
        seen.expect_words(f"`{spelled}` failed (not-found)")
        seen.expect_words("missing.txt")
        counted = _EXTERNAL in seen.error or harness.fixtures.settings.errors_are_values
        seen.expect(counted, "the SDK's frames must be counted")


def native_fault(harness: Harness) -> None:
    for sample in harness.fixtures.variants("native_fault"):
        _fail(harness, sample, ErrorType.THROW).expect_words(harness.fixtures.words(sample.name))


def failure_value(harness: Harness) -> None:
    for sample in harness.fixtures.variants("failure_value"):
        seen = _fail(harness, sample, ErrorType.THROW, located=bool(sample.marked("FAULT")))
        seen.expect_words(harness.fixtures.words(sample.name))


def recursion(harness: Harness) -> None:
    for sample in harness.fixtures.variants("recursion"):
        seen = _fail(harness, sample, ErrorType.THROW, ErrorType.TRAP)
        seen.expect_words(harness.fixtures.words(sample.name))
        execution = seen.trace.execution
        if not execution or not execution.trap or execution.reports or execution.stderr:
            # Only a trap about which the runtime said nothing is filed as one.
            seen.expect_error(ErrorType.THROW)


def exit(harness: Harness) -> None:
    for sample in harness.fixtures.variants("exit"):
        seen = _fail(harness, sample, ErrorType.THROW, located=bool(sample.marked("FAULT")))
        if sample.name in harness.fixtures.settings.words:
            seen.expect_words(harness.fixtures.words(sample.name))
        if sample.name == "exit":
            named = re.search(r"(?i)\b(status|code):? 3\b", seen.error)
            seen.expect(named, "the error must name the status, 3")


def both_lines(harness: Harness) -> None:
    sample = harness.fixtures.sample("nested")
    for name, loaded in {"nested": False, "nested, with a module": True}.items():
        seen = harness.play(name, sample.source, harness.agent(with_module=loaded))
        seen.expect_error(ErrorType.THROW)
        seen.expect_line(sample.line("FAULT"))
        seen.expect_line(sample.line("CALLER"))
        _expect_no_sdk_frame(harness, seen)


def in_module(harness: Harness) -> None:
    seen = harness.play("module_fault", agent=harness.agent(with_module=True))
    seen.expect_error(ErrorType.THROW)
    seen.expect_words(THROWN)
    seen.expect_line(harness.fixtures.sample("module").line("FAULT"), harness.file(MODULE))
    seen.expect_line(harness.fixtures.sample("module_fault").line("CALLER"))
    _expect_no_sdk_frame(harness, seen)


def _fail(harness: Harness, sample: Sample, *types: ErrorType, located: bool = True) -> Reading:
    above = sample.lines[: sample.line("FAULT") - 1] if located else sample.lines
    commented = any(line.lstrip().startswith(sample.comment) for line in above)
    split = not any(re.search(r"""before["'].*["']the fault""", line) for line in above)
    if not (commented and split):
        raise FixtureError(
            f"{sample.name} needs a comment and a call over several lines above its fault"
        )
    seen = harness.play(sample.name)
    seen.expect_error(*types)
    seen.expect_announced()
    if located:
        seen.expect_line(sample.line("FAULT"))
    else:
        seen.expect(not seen.places(), "the error names a line, and the program marks none FAULT")
    _expect_no_sdk_frame(harness, seen)
    return seen


def _expect_no_sdk_frame(harness: Harness, seen: Reading) -> None:
    folder = harness.run().arms.runtime(harness.id).sdk.folder
    sdk = [file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()]
    for place in places(seen.error):
        rendered = any(f"/{place.file}".endswith(f"/{file}") for file in sdk)
        ours = rendered or re.search(r"(^|/)_?[Gg]g[/:.]", place.file.removeprefix(str(folder)))
        seen.expect(not ours, f"a frame of the SDK survives, in {place.file}")
    named = _SDK_FRAME.search(seen.error)
    seen.expect(not named, f"a frame of the SDK survives: {named and named[0].strip()}")
    for line in seen.error.split("\n"):
        if line.endswith(_EXTERNAL):
            count = int(found["count"]) if (found := COUNT.fullmatch(line)) else 0
            worded = count and line == external_frames(count)
            seen.expect(worded, f"the count of frames must read like {external_frames(2)!r}")


CELLS = (api_error, native_fault, failure_value, recursion, exit, both_lines, in_module)
