"""Builds and runs Java code in a confined JVM."""

from __future__ import annotations

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from gg_arm_java.jdk import JDK, java_home
from gg_core.arm import Daemon, Host, cached, digest

# The simple collector and compiler suit a small heap and short tasks, and start soonest.
JVM_OPTIONS = (
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xms64m",
    "-Xmx2g",
    "-Xlog:disable",
    "-XX:+DisplayVMOutputToStderr",
    "-Duser.language=en",
)
BUILD_TIMEOUT_SECS = 1800


@frozen
class ClassPath:
    """A list of jars. A JVM that runs on them can read only their folders and its own."""

    jars: tuple[Path, ...]

    def extended(self, *jars: Path) -> ClassPath:
        return ClassPath((*self.jars, *jars))

    def build_jar(self, sources: Path, jar: Path, host: Host) -> None:
        """Compiles a folder of Java against this class path. Its other files go in as they are."""
        folder = shutil.copytree(sources, jar.with_suffix(".classes"))
        files = sorted(folder.glob("*.java"))
        self._run([_tool("javac"), "-cp", self._text, "-d", folder, *files], jar.parent, host)
        for file in files:
            file.unlink()
        self._run([_tool("jar"), "--create", "--file", jar, "-C", folder, "."], jar.parent, host)
        shutil.rmtree(folder)

    def translate_jar(self, jar: Path, archive: Path, host: Host) -> None:
        """Translates a library for the guest. `jar` must be in a folder of this class path."""
        self.run("gg.compiler.Archive", [jar, archive], archive.parent, host)

    def run(self, main: str, arguments: Sequence[Path], folder: Path, host: Host) -> None:
        """Runs a class to its end, in a folder that it may write."""
        self._run(self._java(main, arguments), folder, host)

    def start(self, language: str, main: str, arguments: Sequence[Path], host: Host) -> Daemon:
        """Starts a subclass of `gg.compiler.Server`, without waiting for it.

        The first start records the classes that it loads, which halves the time of later ones.
        """

        def record(folder: Path) -> None:
            # With no request to serve, the compiler warms up and then finds its input closed.
            self._run(self._java(main, arguments, "-XX:AOTCacheOutput=compiler.aot"), folder, host)

        # The JVM ignores the record once a jar has moved or has a new time.
        times = (str(jar.stat().st_mtime_ns) for jar in self.jars)
        key = digest(self._text, *JVM_OPTIONS, *times)
        doing = f"warming the {language} compiler"
        recorded = cached(f"{language.lower()}-startup", key, record, doing=doing)
        command = self._java(main, arguments, f"-XX:AOTCache={recorded / 'compiler.aot'}")
        return Daemon(host, command, read=[*self._folders, recorded])

    @property
    def _text(self) -> str:
        return os.pathsep.join(map(str, self.jars))

    @property
    def _folders(self) -> list[Path]:
        return [JDK.install(), *dict.fromkeys(jar.parent for jar in self.jars)]

    def _java(self, main: str, arguments: Sequence[Path], *options: str) -> list[str | Path]:
        return [_tool("java"), *JVM_OPTIONS, *options, "-cp", self._text, main, *arguments]

    def _run(self, command: Sequence[str | Path], folder: Path, host: Host) -> None:
        read = [each for each in self._folders if each != folder]
        host.run(command, folder, read=read, timeout=BUILD_TIMEOUT_SECS).check(str(command[0]))


def _tool(name: str) -> Path:
    return java_home() / "bin" / name
