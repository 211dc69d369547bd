"""Ordinary programs print the same under gg as under a native Ruby of the same version."""

import subprocess
from pathlib import Path

import pytest

from gg_arm_ruby.yard import RUBY

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.rb"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_it_prints_what_ruby_prints(program, new_agent, workspace):
    (workspace / "notes").mkdir()
    (workspace / "notes/list.txt").write_bytes("thé\r\ncafé\n".encode())
    command = [RUBY.install() / "bin/ruby", "-EUTF-8", program]
    native = subprocess.run(command, cwd=workspace, capture_output=True, check=True)
    turn = new_agent("ruby").submit(program.read_text("utf-8"))
    assert not turn.error, turn.messages[-1].body
    assert turn.logs == native.stdout.decode() != ""
