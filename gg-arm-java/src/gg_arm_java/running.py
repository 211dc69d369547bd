"""Puts translated classes together as a program that the guest can run."""

from __future__ import annotations

import functools
import json
from collections.abc import Sequence
from pathlib import Path

from gg_arm_java import toolchain
from gg_arm_java.classes import TRANSLATED, Resources, TranslatedClass, open_archive
from gg_core.arm import Executable, Host, Json
from gg_guest_js import build_executable

RUNTIME = toolchain.PACKAGE / "runtime"


def link_program(
    reply: Json, units: Sequence[Path], host: Host, libraries: Sequence[Path] = ()
) -> Executable:
    """Returns the program that a compiler's reply holds.

    `units` are folders that `save_unit` filled, and `libraries` are archives of translated jars.
    """
    own = {name: TranslatedClass.of(each) for name, each in reply["classes"].items()}
    shipped = map(open_archive, [toolchain.install(host).library, *libraries])
    classes = Resources([*shipped, own, *(open_archive(unit / TRANSLATED) for unit in units)])
    entry_point = {"java/entry-point": json.dumps(reply["entryPoint"])}
    return build_executable("java/main.js", classes, _runtime(), entry_point)


@functools.cache
def _runtime() -> dict[str, str]:
    files = {file.relative_to(RUNTIME).as_posix(): file for file in RUNTIME.rglob("*.js")}
    return {f"java/{name}": file.read_text("utf-8") for name, file in files.items()}
