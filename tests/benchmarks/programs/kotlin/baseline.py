"""`kotlinc`, then `java`, with the arm's own compiler and JDK."""

from pathlib import Path

from gg_arm_java.jvm import java_home
from gg_arm_kotlin.toolchain import fetch_kotlin

KOTLINC = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"


def commands(source: Path) -> list[list[str]]:
    java, jars = str(java_home() / "bin" / "java"), fetch_kotlin()
    library = jars / "kotlin-stdlib.jar"
    options = ["-no-stdlib", "-no-reflect", "-classpath", str(library), "-d", "classes"]
    return [
        [java, "-cp", f"{jars}/*", KOTLINC, *options, source.name],
        [java, "-cp", f"classes:{library}", f"{source.stem.capitalize()}Kt"],
    ]


optimised = commands
