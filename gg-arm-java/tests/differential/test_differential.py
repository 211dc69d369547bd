"""Ordinary programs print the same under gg as under `java`."""

from pathlib import Path

import pytest

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.java"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.stem)
def test_prints_what_java_prints(program, agent, java, workspace):
    (workspace / "notes").mkdir()
    (workspace / "notes" / "today.txt").write_bytes("première ligne\r\nsecond\n".encode())
    (workspace / "latin1.txt").write_bytes(b"caf\xe9")
    (workspace / "links").mkdir()
    for name, target in {"folder": "../notes", "file": "../latin1.txt", "dangling": "gone"}.items():
        (workspace / "links" / name).symlink_to(target)

    turn = agent.submit(program.read_text("utf-8"))

    assert turn.error_type is None, turn.messages[-1].body
    assert turn.logs.split("\n") == java(program).split("\n")
