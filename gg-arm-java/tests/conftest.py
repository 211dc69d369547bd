import pytest
from native_jvm import gson, run_java

import gg_core


@pytest.fixture(scope="module", autouse=True)
def _warm_compiler(tmp_path_factory):
    """The compiler stops with the last run that uses it, so one stays open between tests."""
    with gg_core.open_run(tmp_path_factory.mktemp("idle"), language="java", recorded=False) as run:
        run.arms.runtime("java")
        yield


@pytest.fixture
def agent(new_agent):
    return new_agent("java")


@pytest.fixture
def java(workspace):
    """Gives what a program prints under the pinned JDK's own launcher."""

    def run(program):
        printed = run_java(gson(), program, folder=workspace)
        assert printed
        return printed

    return run
