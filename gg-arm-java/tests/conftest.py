import subprocess

import pytest

import gg_core
from gg_arm_java.jvm import fetch_jars, java_home
from gg_arm_java.toolchain import INSTALL

# The settings that gg fixes, and those that make the JVM start soonest.
NATIVE_OPTIONS = [
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Dstdout.encoding=UTF-8",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
]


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
        launcher = java_home() / "bin" / "java"
        gson = fetch_jars("java-jars", INSTALL / "jars.sha256", "fetching Gson") / "gson.jar"
        done = subprocess.run(
            [launcher, *NATIVE_OPTIONS, "-cp", gson, program], cwd=workspace, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()
        assert done.stdout
        return done.stdout.decode()

    return run
