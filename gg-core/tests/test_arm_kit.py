"""What the arms share."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gg_core.arm import (
    Completed,
    Daemon,
    DaemonPool,
    Diagnostics,
    Frame,
    Host,
    InternalError,
    MemberDoc,
    Program,
    Rejection,
    fold_frames,
    read_comment,
    render_backtrace,
    write_comment,
)

PIECES = ["# Returns", "\\### Errors", "- `x`: y", "-}", "\r", "\n", "\u2028", "\x85", "a", " "]
HOSTILE = st.lists(st.sampled_from(PIECES)).map("".join)


def test_each_kind_of_dropped_frame_is_counted():
    frames = [("sdk", "external"), *((f"library {n}", "library") for n in range(6))]
    frames += [("even", "author"), ("odd", "author")] * 5
    frames += [(f"caller {n}", "author") for n in range(20)]
    shown, counts = fold_frames(frames)
    assert shown == [
        *(f"library {n}" for n in range(4)),
        *["even", "odd"] * 3,
        *(f"caller {n}" for n in (*range(10), *range(16, 20))),
    ]
    assert counts == [
        "… and 4 more frames (repeated)",
        "… and 2 more frames (deep in a library)",
        "… and 6 more frames (mid-stack)",
        "… and 1 more frame (external code)",
    ]


def test_a_backtrace_keeps_the_libraries_that_the_program_called(tmp_path):
    frames = [Frame("abort"), Frame("get", "vec.x", 9), Frame("main", "program.x", 2, 5)]
    program = Program(tmp_path / "program.x", tmp_path)
    assert render_backtrace([*frames, Frame("start", "runtime.x", 1)], program) == (
        ["  at get (vec.x:9)", "  at main (program.x:2:5)", "… and 2 more frames (external code)"],
        2,
    )


def test_only_a_refusal_is_the_programs_fault(tmp_path):
    compiler, said = Diagnostics("xc"), f"{tmp_path}/sdk.x:7: here\nprogram.x:3: wrong"
    assert compiler.read(Completed(0, "", said), "program.x") is None
    assert compiler.read(Completed(1, "", said), "program.x", hide=[tmp_path]) == Rejection(
        "sdk.x:7: here\nprogram.x:3: wrong", 3
    )
    for done in (Completed(1, "", "disk full"), Completed(139, "", said)):
        with pytest.raises(InternalError, match="xc ended"):
            compiler.read(done, "program.x")


@settings(derandomize=True, database=None, deadline=None)
@given(HOSTILE, HOSTILE, HOSTILE)
def test_no_text_leaves_a_comment_or_forges_a_section(detail, argument, returns):
    arguments = [MemberDoc("a", "", argument)]
    lines = write_comment("//", "Brief.", detail, Arguments=arguments, Returns=returns).splitlines()
    assert all(line.startswith("//") for line in lines)
    read = read_comment("\n".join(line[3:] for line in lines), "Arguments", "Returns", "Errors")
    assert (read.brief, read.detail.split()) == ("Brief.", detail.split())
    [item] = read.items("Arguments")
    assert (item.name, item.description.split()) == ("a", argument.split())
    assert (read.sections["Returns"].split(), read.sections["Errors"]) == (returns.split(), "")


def test_a_daemon_that_keeps_dying_is_reported_in_its_own_words():
    host, started = Host(execute=None, unconfined=True), []

    def start():
        started.append(Daemon(host, [sys.executable, "-Sc", "raise SystemExit('no heap')"]))
        started[-1].process.wait()
        return started[-1]

    with pytest.raises(InternalError, match="xc stopped without an answer:\nno heap"):
        DaemonPool("xc").ask(host, start, Daemon.receive)
    assert len(started) == 2
