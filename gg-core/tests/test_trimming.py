"""Shortening is deletion, and is counted."""

from hypothesis import given
from hypothesis import strategies as st

from gg_core.arm import external_frames, trim
from gg_core.host.trimming import BoundedOutput


@given(st.lists(st.text("ab", min_size=1, max_size=3), min_size=1), st.integers(1, 6))
def test_a_trim_is_a_subsequence_closed_by_its_count(lines, limit):
    kept = trim("\n".join(lines), max_lines=limit, keep=lambda line: line == "a").split("\n")
    if dropped := max(len(lines) - limit, 0):
        assert kept.pop() == f"… and {dropped} more line{'s' * (dropped > 1)}"
    remaining = iter(lines)
    assert all(line in remaining for line in kept) and len(kept) == len(lines) - dropped
    assert kept.count("a") == min(lines.count("a"), limit)


def test_both_ends_survive_and_a_long_line_is_cut():
    text = "\n".join(["cause", *map(str, range(100)), "x" * 12])
    assert trim(text, max_lines=3, max_line_chars=10).split("\n") == [
        "cause",
        "0",
        "xxxxxxxxxx (2 more chars...)",
        "… and 99 more lines",
    ]


def test_the_count_of_frames_agrees_with_its_number():
    assert external_frames(1) == "… and 1 more frame (external code)"
    assert external_frames(2) == "… and 2 more frames (external code)"


@given(st.lists(st.text("abc")))
def test_bounded_output_keeps_both_ends(chunks):
    output, whole = BoundedOutput(8), "".join(chunks)
    for chunk in chunks:
        output.write(chunk.encode())
    head, *gap = output.text().split("\n")
    if len(whole) <= 8:
        assert (head, gap) == (whole, [])
    else:
        assert (head, gap[1]) == (whole[:4], whole[-4:]) and f" {len(whole) - 8} more" in gap[0]
