"""Writes results as a matrix, as a list of findings and as JUnit XML."""

from __future__ import annotations

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from gg_conformance.suite import Result, Verdict, gate_of


def printable(text: str) -> str:
    """Escapes control characters, which a terminal would act on and XML cannot hold."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def matrix(results: Sequence[Result]) -> str:
    arms = list(dict.fromkeys(result.arm for result in results))
    verdicts = {(result.cell, result.arm): result.verdict.value for result in results}
    rows = [["", *arms]]
    for cell in dict.fromkeys(result.cell for result in results):
        rows.append([cell, *(verdicts[cell, arm] for arm in arms)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def findings(results: Sequence[Result]) -> Iterator[str]:
    """Yields one finding for each cause, however many cells it accounts for."""
    cells: dict[tuple[Verdict, str, str], list[str]] = defaultdict(list)
    for result in results:
        if result.verdict not in (Verdict.PASSED, Verdict.EMPTY):
            detail = result.detail
            if result.verdict is Verdict.NOT_RUN and not result.allowed:
                detail += f"\nTo accept that, pass --allow-missing {result.arm}."
            cells[result.verdict, result.arm, detail].append(result.cell)
    for (verdict, arm, detail), names in cells.items():
        which = ", ".join(names) if len(names) <= 6 else f"{len(names)} cells"
        yield f"{verdict}: {arm}, {which}\n{textwrap.indent(printable(detail), '    ')}"


def totals(results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    words = {
        Verdict.PASSED: "passed",
        Verdict.PINNED: "pinned",
        Verdict.FAILED: "failed",
        Verdict.NOT_RUN: "not run",
        Verdict.LACKING: "lacking",
        Verdict.EMPTY: "with nothing to check",
    }
    return ", ".join(f"{counts[each]} {word}" for each, word in words.items() if counts[each])


def junit(results: Sequence[Result]) -> bytes:
    root = ElementTree.Element("testsuites", name="gg-conformance")
    for arm in dict.fromkeys(result.arm for result in results):
        own = [result for result in results if result.arm == arm]
        suite = ElementTree.SubElement(root, "testsuite", name=arm, tests=str(len(own)))
        suite.extend([_case(result) for result in own])
        suite.set("time", f"{sum(result.seconds for result in own):.3f}")
        for count, tag in {"failures": "failure", "errors": "error", "skipped": "skipped"}.items():
            suite.set(count, str(len(suite.findall(f"testcase/{tag}"))))
    ElementTree.indent(root)
    written: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return written


def _case(result: Result) -> ElementTree.Element:
    case = ElementTree.Element(
        "testcase",
        classname=f"{result.arm}.{gate_of(result.cell)}",
        name=result.cell,
        time=f"{result.seconds:.3f}",
    )
    if result.verdict is not Verdict.PASSED:
        tag = "skipped" if result.ok else "failure" if result.verdict is Verdict.FAILED else "error"
        detail = printable(result.detail)
        message = detail.partition("\n")[0]
        ElementTree.SubElement(case, tag, type=result.verdict.name.lower(), message=message)
        case[0].text = detail
    return case
