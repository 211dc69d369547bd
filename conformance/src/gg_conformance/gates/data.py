"""A program can do ordinary file and data work. An arm may lack any cell, as the matrix shows."""

from __future__ import annotations

import gzip as gzip_format
import hashlib
import json as json_format
from pathlib import Path

from gg_conformance.fixtures import LackingError, Sample
from gg_conformance.gates.limits import play_to_timeout
from gg_conformance.harness import Harness
from gg_conformance.reading import Reading

LOG = "GET /a status=200 ms=12\nGET /café status=500 ms=340\nPUT /b status=201 ms=7\n"
FILES = {
    "orders.json": '[{"item":"tea","count":2},{"item":"café","count":5000000000}]'.encode(),
    "access.log": LOG.encode(),
    "access.log.gz": gzip_format.compress(LOG.encode()),
    "run.sh": b"exit 0\n",
}
KEPT = "kept for later"


def json(harness: Harness) -> None:
    seen = _play_shared(harness, "json")
    try:
        bodies = [m.body for m in seen.turn.messages if m.heading == "View: json"]
        right = [json_format.loads(body) for body in bodies] == [{"total": 5_000_000_002}]
    except ValueError:
        right = False
    seen.expect(right, 'the view json must be shown, with the JSON {"total":5000000002}')


def regex(harness: Harness) -> None:
    _play_shared(harness, "regex").expect_view("regex", "12,340,7")


def time_zones(harness: Harness) -> None:
    _play_shared(harness, "time_zones").expect_view(
        "time_zones", "2024-03-31 01:30\n2024-03-31 03:30"
    )


def gzip(harness: Harness) -> None:
    seen = _play_shared(harness, "gzip")
    seen.expect_view("gzip", LOG)
    try:
        again = gzip_format.decompress((_temporary(harness) / "again.gz").read_bytes())
    except (OSError, EOFError):
        again = b""
    seen.expect(again == LOG.encode(), "/tmp/again.gz must hold the same text, as gzip")


def sha256(harness: Harness) -> None:
    _play_shared(harness, "sha256").expect_view("sha256", hashlib.sha256(LOG.encode()).hexdigest())


def temporary_file(harness: Harness) -> None:
    seen = _play_shared(harness, "temporary_file")
    seen.expect_view("temporary_file", KEPT)
    left = [file.read_bytes() for file in _temporary(harness).rglob("*") if file.is_file()]
    seen.expect(KEPT.encode() in left, "the file must be left in the run's temporary folder")


def file_modes(harness: Harness) -> None:
    _play_shared(harness, "file_modes").expect_view("file_modes", "750")


def refused_write(harness: Harness) -> None:
    seen = _play(harness, "refused_write")
    seen.expect_success()
    seen.expect_view("refused_write", "went on")
    seen.expect(not (harness.folder / "workspace/report.md").exists(), "it wrote in the workspace")
    _expect_notice(seen, harness.arm.info.naming.call("files.write_file"))


def subprocess(harness: Harness) -> None:
    seen = _play(harness, "subprocess")
    _expect_notice(seen, "another process", harness.arm.info.naming.call("shell.run"))


def socket(harness: Harness) -> None:
    _expect_notice(_play(harness, "socket"), "network", harness.arm.info.naming.call("shell.run"))


def missing_package(harness: Harness) -> None:
    seen = _play(harness, "missing_package")
    seen.expect(seen.turn.error, "it must fail")
    _expect_notice(seen, "no_such_package", harness.arm.info.naming.call("shell.run"))


def timeout_line(harness: Harness) -> None:
    _expect_stopped_at_fault(harness, "timeout_line")


def sleep_line(harness: Harness) -> None:
    _expect_stopped_at_fault(harness, "sleep_line")


def _sample(harness: Harness, *names: str) -> Sample:
    for name in names:
        if harness.fixtures.has(f"data/{name}"):
            return harness.fixtures.sample(f"data/{name}")
    raise LackingError("the arm supplies no program for this in its folder data/")


def _play(harness: Harness, *names: str) -> Reading:
    sample = _sample(harness, *names)
    for name, contents in FILES.items():
        (harness.folder / "workspace" / name).write_bytes(contents)
    (harness.folder / "workspace/run.sh").chmod(0o750)
    return harness.play(sample.name, sample.source)


def _play_shared(harness: Harness, name: str) -> Reading:
    """Plays a cell's own program, or else `combined`, which runs once for all of its cells."""
    sample = _sample(harness, name, "combined")
    if sample.name not in harness.readings:
        harness.readings[sample.name] = _play(harness, name, "combined")
    seen = harness.readings[sample.name]
    seen.expect_success()
    seen.expect("Notice" not in seen.headings, "nothing was refused, so there must be no notice")
    return seen


def _temporary(harness: Harness) -> Path:
    return harness.run().context.temporary


def _expect_notice(seen: Reading, *words: str) -> None:
    """Expects a notice with these words, in any case and with or without underscores."""
    notices = [_folded(each.body) for each in seen.turn.messages if each.heading == "Notice"]
    found = any(all(_folded(each) in notice for each in words) for notice in notices)
    seen.expect(found, f"a notice must name {' and '.join(words)}")


def _folded(text: str) -> str:
    return text.lower().replace("_", "")


def _expect_stopped_at_fault(harness: Harness, name: str) -> None:
    sample = _sample(harness, name)
    seen = play_to_timeout(harness, sample.name)[1]
    named = [place.line for place in seen.places()]
    line = sample.line("FAULT")
    seen.expect(named[:1] == [line], f"the error must name line {line} first, and names {named}")


CELLS = (
    json,
    regex,
    time_zones,
    gzip,
    sha256,
    temporary_file,
    file_modes,
    refused_write,
    subprocess,
    socket,
    missing_package,
    timeout_line,
    sleep_line,
)
