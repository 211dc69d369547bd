"""The time from starting `gg` at a terminal until its prompt takes typing."""

import os
import statistics
import sys
import time
from pathlib import Path

import pexpect
from timing import bare_python, timed

ROUNDS = 15


def until_prompt(folder):
    command = str(Path(sys.executable).with_name("gg"))
    arguments = ["--model", "unused", "--base-url", "http://127.0.0.1:1"]
    started = time.perf_counter()
    process = pexpect.spawn(command, arguments, cwd=folder, env={**os.environ, "TERM": "xterm"})
    process.expect_exact("starting")
    seconds = time.perf_counter() - started
    process.close(force=True)
    return seconds


def rows(_options, new_folder):
    folder = new_folder()
    python = bare_python(folder)
    times = [(until_prompt(folder), timed(python)) for _ in range(ROUNDS + 3)]
    ours, theirs = map(statistics.median, zip(*times[3:], strict=True))
    yield "The conversation's prompt, against `python -I -c pass`", ours, theirs
