"""Keeps one confined JVM running, which compiles Kotlin for every agent in this process."""

from __future__ import annotations

from gg_arm_java import jvm
from gg_arm_kotlin import toolchain
from gg_core.arm import Daemon, Host


def _launch(host: Host) -> Daemon:
    tools = toolchain.install(host)
    class_path = tools.dependencies.extended(tools.folder / "compiler.jar")
    arguments = [tools.java.folder, tools.folder, tools.standard_library]
    return class_path.start("Kotlin", "gg.kotlin.KotlinDaemon", arguments, host)


POOL = jvm.CompilerPool("the Kotlin compiler", _launch)
