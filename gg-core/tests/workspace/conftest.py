"""Calls `files` and `shell` through the real membrane, with no program."""

import contextlib

import pytest

import gg_core
from gg_core import ShellSettings


@pytest.fixture
def new_caller(workspace):
    """Gives the caller of a run's agent. Equal shell settings share a run."""
    callers = {}
    with contextlib.ExitStack() as runs:

        def make(settings=None):
            settings = settings or ShellSettings()
            if (key := repr(settings)) not in callers:
                run = gg_core.open_run(workspace, language="python", shell=settings, recorded=False)
                callers[key] = runs.enter_context(run).agent().caller
            return callers[key]

        yield make


@pytest.fixture
def call(new_caller):
    def call(operation, settings=None, /, **arguments):
        return new_caller(settings).call(operation, **arguments)

    return call


@pytest.fixture
def shell(call):
    def shell(command, timeout_secs=60, **settings):
        return call(
            "shell.run", ShellSettings(**settings), command=command, timeout_secs=timeout_secs
        )

    return shell
