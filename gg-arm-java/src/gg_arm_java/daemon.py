"""The one warm, confined JVM that compiles for every agent in this process."""

from __future__ import annotations

import json
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path

from gg_arm_java import toolchain
from gg_core.arm import Daemon, DaemonPool, Host, InternalError, Json, trim

POOL: DaemonPool[Daemon] = DaemonPool("the Java compiler", timeout=300)


def start(host: Host) -> None:
    """Starts the JVM if it is not running, and does not wait for it."""
    POOL.ask(host, lambda: _launch(host), lambda _: None)


def ask(
    host: Host,
    command: str,
    sources: Mapping[str, str],
    units: Sequence[Path] = (),
    argument: str = "",
) -> Json:
    """Runs one of Daemon.java's commands. `units` are archives of classes that it needs."""

    def talk(jvm: Daemon) -> Json:
        # The JVM keeps the units that it has seen, so they are sent only when it asks.
        for with_units in (False, True):
            jvm.send(_request(command, argument, units, with_units, sources))
            if "needsUnits" not in (reply := json.loads(jvm.receive())):
                break
        return reply

    reply = POOL.ask(host, lambda: _launch(host), talk)
    if "crash" in reply:
        raise InternalError(f"the Java compiler crashed:\n{trim(reply['crash'])}")
    return reply


def _launch(host: Host) -> Daemon:
    tools = toolchain.install(host)
    record = toolchain.startup_cache(tools, host)
    command = [*tools.java("gg.compiler.Daemon", f"-XX:AOTCache={record}"), tools.compiler]
    return Daemon(host, command, read=[*tools.folders, record.parent])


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
