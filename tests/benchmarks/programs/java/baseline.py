"""`java`, with the arm's own JDK."""

from pathlib import Path

from gg_arm_java.jvm import java_home


def commands(source: Path) -> list[list[str]]:
    return [[str(java_home() / "bin" / "java"), source.name]]


def optimised(source: Path) -> list[list[str]]:
    tools = java_home() / "bin"
    return [[str(tools / "javac"), source.name], [str(tools / "java"), "-cp", ".", "Job"]]
