"""Installs the pinned Kotlin compiler, and translates its standard library."""

from __future__ import annotations

import functools
import shutil
from pathlib import Path

from attrs import frozen

from gg_arm_java import jvm
from gg_core.arm import Host, ToolchainStatus, cached, digest, is_cached

PACKAGE = Path(__file__).parent
INSTALL = PACKAGE / "install"
KOTLIN_VERSION = "2.4.21"


@frozen
class Toolchain:
    java: jvm.Toolchain
    jars: Path
    """Holds the Kotlin compiler and its standard library."""
    folder: Path
    """Holds the arm's own compiler as a jar, and the translated standard library."""

    @property
    def standard_library(self) -> Path:
        return self.jars / "kotlin-stdlib.jar"

    @property
    def translated_library(self) -> Path:
        return self.folder / "library.zip"

    @property
    def dependencies(self) -> jvm.ClassPath:
        return self.java.class_path.extended(*sorted(self.jars.glob("*.jar")))


def status() -> ToolchainStatus:
    name = f"Kotlin {KOTLIN_VERSION}"
    if is_cached("kotlin-compiler", toolchain_key()):
        return ToolchainStatus(True, name)
    detail = f"{name} and OpenJDK are installed on first use, from Maven and conda-forge"
    return ToolchainStatus(False, detail)


def fetch_kotlin() -> Path:
    """Returns the folder of the Kotlin compiler's jars."""
    doing = f"fetching Kotlin {KOTLIN_VERSION} with Maven"
    return jvm.fetch_jars("kotlin-jars", INSTALL / "jars.sha256", doing)


def install(host: Host) -> Toolchain:
    java, jars = jvm.install(host), fetch_kotlin()

    def build(folder: Path) -> None:
        tools = Toolchain(java, jars, folder)
        shutil.copy(INSTALL / "WarmUp.kt", folder)
        tools.dependencies.build_jar(PACKAGE / "compiler", folder / "compiler.jar", host)
        tools.dependencies.translate_jar(tools.standard_library, tools.translated_library, host)

    doing = "translating Kotlin's standard library"
    return Toolchain(java, jars, cached("kotlin-compiler", toolchain_key(), build, doing=doing))


@functools.cache
def toolchain_key() -> str:
    return digest(jvm.toolchain_key(), PACKAGE / "compiler", INSTALL)
