"""Runs the pinned JDK's own launcher, with which the Java and Kotlin arms are compared."""

import subprocess

from gg_arm_java.jvm import fetch_jars, java_home
from gg_arm_java.toolchain import INSTALL

# The settings that gg fixes, and those that make the JVM start soonest.
OPTIONS = [
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Dstdout.encoding=UTF-8",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
]


def gson():
    return fetch_jars("java-jars", INSTALL / "jars.sha256", "fetching Gson") / "gson.jar"


def run_java(class_path, *arguments, folder=None):
    command = [java_home() / "bin" / "java", *OPTIONS, "-cp", class_path, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()
