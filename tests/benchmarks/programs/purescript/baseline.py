"""`purs compile` in a project whose libraries are already compiled, and then Node."""

import shutil
from pathlib import Path

from gg_arm_purescript.toolchain import install
from gg_arm_typescript.toolchain import NODE
from gg_core.arm import Execution, Host

START = "import('./output/Main/index.js').then((program) => program.main())"


def commands(source: Path) -> list[list[str]]:
    libraries = install(Host(lambda _: Execution()))
    if not (source.parent / "output").exists():
        shutil.copytree(libraries.entries[0], source.parent, dirs_exist_ok=True)
    shutil.copyfile(Path(__file__).with_name("foreign.js"), source.with_suffix(".js"))
    return [
        [str(libraries.compiler.path), "compile", "libraries/**/*.purs", source.name],
        [str(NODE.install() / "bin/node"), "--eval", START],
    ]
