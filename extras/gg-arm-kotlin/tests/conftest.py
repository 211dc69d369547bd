import pytest

import gg_core


@pytest.fixture(scope="module", autouse=True)
def _warm_compiler(tmp_path_factory):
    """The compiler stops with the last run that uses it, so one stays open between tests."""
    folder = tmp_path_factory.mktemp("idle")
    with gg_core.open_run(folder, language="kotlin", recorded=False) as run:
        run.agent().submit("fun main() {}")
        yield


@pytest.fixture
def agent(new_agent):
    return new_agent("kotlin")
