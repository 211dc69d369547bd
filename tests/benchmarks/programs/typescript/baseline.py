"""The arm's own tsc, started directly rather than through its Node launcher, and then Node."""

from pathlib import Path

from gg_arm_typescript import toolchain

OPTIONS = ["--strict", "--target", "es2025", "--lib", "es2026", "--skipLibCheck", "--sourceMap"]


def commands(source: Path) -> list[list[str]]:
    return [
        [str(toolchain.tsc()), *OPTIONS, source.name],
        [str(toolchain.NODE.install() / "bin/node"), source.with_suffix(".js").name],
    ]


def optimised(source: Path) -> list[list[str]]:
    """Compiles first, unchecked, so that Node's own stripping of types is not timed."""
    compiling, running = commands(source)
    return [[*compiling, "--noCheck"], running]
