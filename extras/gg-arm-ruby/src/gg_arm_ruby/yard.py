"""Finds the user's YARD, or else installs one."""

from __future__ import annotations

import contextlib
import functools
import shutil
import tempfile
from pathlib import Path

from attrs import frozen

from gg_core.arm import CondaEnvironment, LaunchError, cached, run_installer

RUBY = CondaEnvironment("ruby-native", ("ruby==4.0.6",))
GEM = "yard:0.9.37"
_LOCATE = 'require "yard"; puts RbConfig.ruby, RbConfig::CONFIG["prefix"], YARD::ROOT'


@frozen
class Yard:
    ruby: Path
    prefix: Path
    """The folder in which `ruby` is installed."""
    library: Path


@functools.cache
def find_yard() -> Yard:
    if ruby := shutil.which("ruby"):
        with contextlib.suppress(LaunchError), tempfile.TemporaryDirectory() as folder:
            return Yard(
                *map(Path, run_installer([ruby, "-e", _LOCATE], Path(folder)).stdout.splitlines())
            )
    prefix = RUBY.install()

    def fetch(folder: Path) -> None:
        command: list[str | Path] = [
            prefix / "bin/ruby",
            prefix / "bin/gem",
            "install",
            GEM,
            "--no-document",
        ]
        try:
            run_installer([*command, "--install-dir", folder], folder)
        except LaunchError as error:
            raise LaunchError(
                f"{error}\nInstall YARD yourself, as the package or the gem `yard`."
            ) from None

    gems = cached("ruby-yard", GEM.partition(":")[2], fetch, doing="installing YARD with gem")
    return Yard(prefix / "bin/ruby", prefix, next(gems.glob("gems/yard-*/lib")))
