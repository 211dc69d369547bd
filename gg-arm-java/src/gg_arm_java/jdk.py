"""Installs the pinned JDK, and fetches pinned jars with Maven."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from gg_core.arm import (
    CondaEnvironment,
    cached,
    check_sha256,
    digest,
    render_template,
    run_installer,
)

JDK_VERSION = "25.0.2"
# The other dependencies of openjdk are only for windows, fonts and sound.
JDK = CondaEnvironment(
    "java-jdk",
    (f"openjdk={JDK_VERSION}", "maven=3.9"),
    only=("openjdk", "maven", "libzlib", "libstdcxx", "libgcc"),
)
TRUST_STORE_WRITER = Path(__file__).parent / "install" / "TrustStore.java"


def java_home() -> Path:
    """Returns the JDK's folder, and installs it if it is missing."""
    return JDK.install() / "lib" / "jvm"


def fetch_jars(name: str, pins: Path, doing: str) -> Path:
    """Returns a cache folder that holds `ARTIFACT.jar` for each line of `pins`.

    A line is a SHA-256 and then `group:artifact:version`.
    """
    return cached(name, digest(pins), lambda folder: _fetch(folder, pins), doing=doing)


def _fetch(folder: Path, pins: Path) -> None:
    lines = map(str.split, pins.read_text().splitlines())
    checksums = {tuple(coordinates.split(":")): checksum for checksum, coordinates in lines}
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        pom = render_template("gg_arm_java", "pom.xml.jinja", artifacts=checksums)
        (scratch / "pom.xml").write_text(pom)
        _run_maven(scratch)
        for (group, artifact, version), checksum in checksums.items():
            home = scratch.joinpath("jars", *group.split("."), artifact, version)
            check_sha256(fetched := home / f"{artifact}-{version}.jar", checksum)
            fetched.rename(folder / f"{artifact}.jar")


def _run_maven(folder: Path) -> None:
    import ssl

    # This JDK knows nothing of the authorities that the system trusts, such as a proxy's.
    authorities = filter(None, [ssl.get_default_verify_paths().cafile])
    java = java_home() / "bin" / "java"
    run_installer([java, TRUST_STORE_WRITER, "trusted.jks", *authorities], folder)
    options = f"-Djavax.net.ssl.trustStore=trusted.jks {os.environ.get('MAVEN_OPTS', '')}"
    maven = JDK.install() / "bin" / "mvn"
    run_installer(
        [maven, "--batch-mode", "--quiet", f"-Dmaven.repo.local={folder}/jars", "validate"],
        folder,
        env={"JAVA_HOME": str(java_home()), "MAVEN_OPTS": options},
    )
