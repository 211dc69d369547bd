"""Builds the translator, and translates the class library, on first use."""

from __future__ import annotations

import functools
import shutil
from pathlib import Path

from attrs import frozen

from gg_arm_java.class_paths import ClassPath
from gg_arm_java.jdk import JDK, JDK_VERSION, fetch_jars
from gg_core.arm import Host, ToolchainStatus, cached, digest, is_cached

PACKAGE = Path(__file__).parent
INSTALL = PACKAGE / "install"


@frozen
class Toolchain:
    folder: Path
    """Holds gg's compiler as a jar, the files that it reads, and the translated class library."""
    class_path: ClassPath
    """The jars of gg's compiler and of TeaVM."""

    @property
    def library(self) -> Path:
        return self.folder / "library.zip"


def status() -> ToolchainStatus:
    names = f"OpenJDK {JDK_VERSION} and TeaVM"
    if JDK.installed and is_cached("java-compiler", toolchain_key()):
        return ToolchainStatus(True, names)
    return ToolchainStatus(False, f"{names} are installed on first use, from conda-forge and Maven")


def install(host: Host) -> Toolchain:
    """Returns the toolchain, and installs what is missing of it."""
    JDK.install()
    jars = fetch_jars("java-jars", INSTALL / "jars.sha256", "fetching TeaVM and Gson with Maven")
    teavm = ClassPath(tuple(sorted(jars.glob("teavm-*.jar"))))

    def built_in(folder: Path) -> Toolchain:
        return Toolchain(folder, teavm.extended(folder / "compiler.jar"))

    def build(folder: Path) -> None:
        for file in (INSTALL / "library.txt", INSTALL / "WarmUp.java", jars / "gson.jar"):
            shutil.copy(file, folder)
        teavm.build_jar(PACKAGE / "compiler", folder / "compiler.jar", host)
        built = built_in(folder)
        built.class_path.run("gg.compiler.Library", [folder, built.library], folder, host)

    doing = "translating Java's class library"
    return built_in(cached("java-compiler", toolchain_key(), build, doing=doing))


@functools.cache
def toolchain_key() -> str:
    """Returns a key for the cache that changes whenever the translator does."""
    return digest(JDK.key, PACKAGE / "compiler", INSTALL)
