"""Talks to a compiler that stays running in a JVM. Server.java is the other side."""

from __future__ import annotations

import json
import struct
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from gg_arm_java import toolchain
from gg_arm_java.classes import CLASS_FILES
from gg_core.arm import Daemon, DaemonPool, Host, InternalError, Json, trim


class CompilerPool(DaemonPool[Daemon]):
    """The one JVM that compiles a language for every agent in this process."""

    def __init__(self, tool: str, launch: Callable[[Host], Daemon]) -> None:
        super().__init__(tool, timeout=300)
        self._launch = launch

    def start(self, host: Host) -> None:
        """Starts the JVM if it is not running, and does not wait for it."""
        self.ask(host, lambda: self._launch(host), lambda _: None)

    def request(
        self,
        host: Host,
        command: str,
        sources: Mapping[str, str],
        units: Sequence[Path] = (),
        argument: str = "",
    ) -> Json:
        """Runs one of the compiler's commands. `units` are folders that `save_unit` filled."""
        jars = [unit / CLASS_FILES for unit in units]

        def talk(jvm: Daemon) -> Json:
            # The JVM keeps the units that it has seen, so they are sent only when it asks.
            for with_units in (False, True):
                jvm.send(_request(command, argument, jars, with_units, sources))
                if "needsUnits" not in (reply := json.loads(jvm.receive())):
                    break
            return reply

        reply = self.ask(host, lambda: self._launch(host), talk)
        if "crash" in reply:
            raise InternalError(f"{self.tool} crashed:\n{trim(reply['crash'])}")
        return reply


def read_source(path: Path) -> str:
    """Returns a file's text with its own line endings, and without a byte order mark."""
    return path.read_bytes().decode("utf-8-sig")


def _request(
    command: str, argument: str, units: Sequence[Path], with_units: bool, sources: Mapping[str, str]
) -> bytes:
    parts: list[int | str | bytes] = [command, argument, len(units)]
    for unit in units:
        parts += [f"{unit} {unit.stat().st_mtime_ns}", unit.read_bytes() if with_units else b""]
    parts += [len(sources), *(text for pair in sources.items() for text in pair)]
    return b"".join(map(_encode, parts))


def _encode(part: int | str | bytes) -> bytes:
    if isinstance(part, int):
        return struct.pack(">i", part)
    data = part.encode() if isinstance(part, str) else part
    return _encode(len(data)) + data


def _launch(host: Host) -> Daemon:
    tools = toolchain.install(host)
    return tools.class_path.start("Java", "gg.compiler.Daemon", [tools.folder], host)


POOL = CompilerPool("the Java compiler", _launch)
