"""`ruby`, at the arm's version, from conda-forge."""

from pathlib import Path

from gg_arm_ruby.yard import RUBY


def commands(source: Path) -> list[list[str]]:
    return [[str(RUBY.install() / "bin/ruby"), source.name]]


optimised = commands
