"""What a confined command costs beside a bare one, in an empty workspace and a large one."""

import subprocess

from timing import medians, timed
from workspace import make_project

import gg_core

ROUNDS = 200


def bare():
    subprocess.run(["bash", "-c", "true"], capture_output=True, check=True)


def measure(workspace, label, settings):
    with gg_core.open_run(workspace, language="python", shell=settings) as run:
        caller = run.agent().caller

        def command():
            assert caller.call("shell.run", command="true")["exit_code"] == 0

        first = timed(command)
        ours, theirs = medians(ROUNDS, command, bare)
    yield f'`shell.run("true")`, {label}, against `bash -c true`', ours, theirs
    yield f"A run's first command, {label}", first, theirs


def rows(options, new_folder):
    empty, large = new_folder(), new_folder()
    make_project(large, 100_000)
    subprocess.run(["git", "init", "-q", large], check=True)
    yield from measure(empty, "no files", gg_core.ShellSettings())
    yield from measure(large, "100,000 files", gg_core.ShellSettings())
    yield from measure(large, "100,000 files and `--shell-git`", gg_core.ShellSettings(git=True))
