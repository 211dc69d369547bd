"""Installs JSDoc, which reads the catalogue, and the Node that runs it."""

import os
import shutil
from pathlib import Path

from gg_core.arm import CondaEnvironment, ToolchainStatus, cached, digest, is_cached, run_installer

NODE = CondaEnvironment("node", ("nodejs==24.16.0",))
TOOLS = Path(__file__).parent / "tools"


def status() -> ToolchainStatus:
    return ToolchainStatus(NODE.installed and is_cached("jsdoc", digest(TOOLS)), "JSDoc 4.0.5")


def install() -> tuple[Path, Path]:
    """Returns the folders of Node and of JSDoc."""
    node = NODE.install()

    def build(folder: Path) -> None:
        shutil.copytree(TOOLS, folder, dirs_exist_ok=True)
        path = os.pathsep.join([str(node / "bin"), os.defpath])
        run_installer([node / "bin/npm", "ci", "--ignore-scripts"], folder, env={"PATH": path})

    return node, cached("jsdoc", digest(TOOLS), build, doing="installing JSDoc")
