"""The user's git settings without which `status` and `diff` would differ in the confined shell."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path

from gg_core.host import MADE
from gg_core.plugins.shell.layouts import layouts

CONFIG, IGNORE = MADE / "gitconfig", MADE / "gitignore"
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


def read_settings(
    git: str, env: Mapping[str, str], trusted: Callable[[Path], bool]
) -> tuple[str, Path]:
    """The text of a configuration with only the kept keys, and the user's own ignore file."""
    # Outside any repository, whose configuration a command may have written.
    outside = {name: value for name, value in env.items() if name != "GIT_DIR"}
    command = [git, "config", "--list", "--null", "--show-origin"]
    try:
        listed = subprocess.run(command, cwd="/", env=outside, capture_output=True, timeout=10)
        fields = listed.stdout.decode(errors="replace").split("\0")
    except (OSError, subprocess.TimeoutExpired):
        fields = []
    lines = [f"[core]\nexcludesFile = {IGNORE}\n"]
    ignore = f"{env.get('XDG_CONFIG_HOME') or '~/.config'}/git/ignore"
    for origin, entry in zip(fields[::2], fields[1::2], strict=False):
        key, given, value = entry.partition("\n")
        if not (origin.startswith("file:") and trusted(Path(origin.removeprefix("file:")))):
            continue
        if key == "core.excludesfile":
            ignore = value
        elif key in layouts().git_settings:
            section, name = key.split(".")
            lines.append(f'[{section}]\n{name} = "{value.translate(_ESCAPES) if given else 1}"\n')
    return "".join(lines), Path("/", os.path.expanduser(ignore))
