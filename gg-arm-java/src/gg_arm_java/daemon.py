"""The one warm, confined JVM that compiles Java for every agent in this process."""

from __future__ import annotations

from gg_arm_java import toolchain
from gg_arm_java.compilers import CompilerPool
from gg_core.arm import Daemon, Host


def _launch(host: Host) -> Daemon:
    tools = toolchain.install(host)
    return tools.class_path.start("Java", "gg.compiler.Daemon", [tools.folder], host)


POOL = CompilerPool("the Java compiler", _launch)
