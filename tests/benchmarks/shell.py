"""What a confined command costs beside a bare one, in an empty workspace and a large one."""

import subprocess

from timing import medians, timed

import gg_core

ROUNDS = 200


def bare():
    subprocess.run(["bash", "-c", "true"], capture_output=True, check=True)


def fill(root):
    """Makes 100,000 files in 5,000 folders. Hard links are quick to make."""
    for number in range(5000):
        folder = root / f"package_{number // 50}" / f"module_{number}"
        folder.mkdir(parents=True)
        (first := folder / "file_0.txt").touch()
        for index in range(1, 20):
            (folder / f"file_{index}.txt").hardlink_to(first)


def measure(workspace, label, settings):
    # A checkpoint's cost falls on a turn and not on a command, and has a benchmark of its own.
    plugins = gg_core.Plugins(without=["checkpoints"])
    with gg_core.open_run(workspace, language="python", shell=settings, plugins=plugins) as run:
        caller = run.agent().caller

        def command():
            assert caller.call("shell.run", command="true")["exit_code"] == 0

        first = timed(command)
        ours, theirs = medians(ROUNDS, command, bare)
    yield f'`shell.run("true")`, {label}, against `bash -c true`', ours, theirs
    yield f"A run's first command, {label}", first, theirs


def rows(options, new_folder):
    empty, large = new_folder(), new_folder()
    fill(large)
    subprocess.run(["git", "init", "-q", large], check=True)
    yield from measure(empty, "no files", gg_core.ShellSettings())
    yield from measure(large, "100,000 files", gg_core.ShellSettings())
    yield from measure(large, "100,000 files and `--shell-git`", gg_core.ShellSettings(git=True))
