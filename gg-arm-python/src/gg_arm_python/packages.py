"""Installs the packages that a profile lists, for its programs to import."""

from __future__ import annotations

import base64
import importlib.metadata
import sys
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from gg_arm_python import failure, prepare, toolchain
from gg_core import Config
from gg_core.arm import Executable, Host, LaunchError, Sdk, cached, digest, run_installer

MOUNT = "/gg/site-packages"
"""The path of the packages in the guest, which is on its `sys.path`."""


def install(requirements: Sequence[str], config: Config, sdk: Sdk, host: Host) -> Path:
    """Returns a folder with these packages and their dependencies, compiled for the guest."""
    wanted = [config.path(each) if each.endswith(".whl") else each for each in requirements]
    for wheel in wanted:
        if isinstance(wheel, Path) and not wheel.is_file():
            raise LaunchError(f'a profile\'s `packages` lists "{wheel}", which is not a file')

    def build(folder: Path) -> None:
        # pip takes only wheels, so that no package's code runs outside the sandbox.
        options = ["--only-binary=:all:", "--python-version=3.14", "--no-compile", "--quiet"]
        pip = [sys.executable, "-P", "-m", "pip", "--disable-pip-version-check", "install"]
        run_installer([*pip, *options, "--target", folder, "--", *wanted], folder)
        _compile(folder, sdk, host)
        _try_imports(folder, sdk, host)

    doing = f"installing {', '.join(requirements)} for Python programs"
    return cached("python-packages", digest(toolchain.VERSION, *wanted), build, doing=doing)


def _compile(folder: Path, sdk: Sdk, host: Host) -> None:
    """Saves the packages' bytecode. A program cannot, and would compile its imports every time."""
    tool = prepare.tool("compile-folder", {MOUNT: ""}, sdk)
    for file in host.execute(_with_packages(folder, tool)).results:
        (folder / file["path"]).parent.mkdir(exist_ok=True)
        (folder / file["path"]).write_bytes(base64.b64decode(file["data"]))


def _try_imports(folder: Path, sdk: Sdk, host: Host) -> None:
    """Imports each package in the guest, which shows whether it needs its native parts."""
    for package in importlib.metadata.distributions(path=[str(folder)]):
        if package.read_text("REQUESTED") is None:
            continue
        code = (file for file in package.files or () if file.suffix in (".py", ".so"))
        names = {file.parts[0].partition(".")[0] for file in code} - {"test", "tests", "docs"}
        source = "".join(f"import {n}\n" for n in sorted(names) if n.isidentifier() and n[0] != "_")
        program = Executable(toolchain.guest(sdk), {"program.py": source})
        if (execution := host.execute(_with_packages(folder, program))).failed:
            raise LaunchError(
                f"the package {package.name} cannot be imported in the sandbox, which runs only "
                f"pure Python:\n{failure.render_failure(execution).text}"
            )


def _with_packages(folder: Path, executable: Executable) -> Executable:
    return evolve(executable, guest=evolve(executable.guest, folders=((folder, MOUNT),)))
