"""Fixtures for every package's tests."""

import contextlib
import os
import subprocess
import sys

import pytest
from hypothesis import settings

import gg_core

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _private_user_folders(tmp_path_factory):
    """Keeps the user's records, configuration and skills out. Their cache is shared."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GG_STATE_DIR", str(tmp_path_factory.mktemp("state")))
        patch.setattr("gg_core.config.reading.config_folder", tmp_path_factory.getbasetemp)
        patch.setattr("gg_core.plugins.skills.finding.USER_FOLDERS", ())
        yield


@pytest.fixture
def workspace(tmp_path):
    folder = tmp_path / "workspace"
    folder.mkdir()
    return folder


@pytest.fixture
def new_agent(workspace):
    """Makes agents with no model. Keyword arguments are keys of the agent's profile."""
    with contextlib.ExitStack() as runs:

        def make(language="python", *, limits=None, tools=(), on_event=None, **profile):
            config = {"agents": {"main": {"language": language, **profile}}, "limits": limits}
            run = gg_core.open_run(workspace, config=config, tools=tools, on_event=on_event)
            return runs.enter_context(run).agent()

        yield make


@pytest.fixture
def gg(workspace, tmp_path):
    """Runs the `gg` command in the workspace, as a user with no configuration of their own."""

    def run(*arguments, env=None, **options):
        return subprocess.run(
            [sys.executable, "-m", "gg_core", *map(str, arguments)],
            **{"cwd": workspace, "capture_output": True, "text": True, **options},
            env={**os.environ, "XDG_CONFIG_HOME": str(tmp_path / "config"), **(env or {})},
        )

    return run
