"""The user's git settings that the confined shell needs, and the format of git's configuration."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from attrs import frozen

from gg_core.host import HOME
from gg_core.plugins.shell.layouts import layouts
from gg_core.plugins.shell.mirrors import matches, without_logins

Entries: TypeAlias = tuple[tuple[str, str], ...]

CONFIG, IGNORE = Path("/run/gg-files/gitconfig"), Path("/run/gg-files/gitignore")
# As the system's, so that a repository's own settings still win.
ENV = {"GIT_CONFIG_SYSTEM": str(CONFIG), "GIT_OPTIONAL_LOCKS": "0"}

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


@frozen
class GitSettings:
    entries: Entries = ()
    ignored: str = ""
    """The text of the user's own ignore file."""


def read_settings(
    git: str, env: Mapping[str, str], workspace: Path, trusted: Callable[[Path], bool]
) -> tuple[Entries, Path]:
    """Returns the kept entries of the user's configuration, and the path of their ignore file."""
    outside = {name: value for name, value in env.items() if name != "GIT_DIR"}
    command = [git, "config", "--list", "--null", "--show-scope", "--show-origin"]
    fields: list[str] = []
    # The workspace decides which of the user's `includeIf` sections apply.
    for folder in (workspace, "/"):
        with suppress(OSError, subprocess.SubprocessError):
            done = subprocess.run(command, cwd=folder, env=outside, capture_output=True, timeout=10)
            done.check_returncode()
            fields = os.fsdecode(done.stdout).split("\0")
            break
    entries, ignore = [], f"{env.get('XDG_CONFIG_HOME') or '~/.config'}/git/ignore"
    for scope, origin, entry in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
        key, value = split_entry(entry)
        if scope in ("system", "global") and trusted(Path(origin.removeprefix("file:"))):
            if key == "core.excludesfile":
                ignore = value
            elif matches(key, layouts().git_settings):
                entries.append((key, without_logins(value)))
    return tuple(entries), Path("/", os.path.expanduser(ignore))


def texts(settings: GitSettings, *, git: bool) -> dict[Path, str]:
    """Returns the files that a container shows. `git` says whether it may change repositories."""
    own = [("core.excludesfile", str(IGNORE)), ("gc.auto", "0"), ("maintenance.auto", "false")]
    if not git:
        # Git LFS stores a file's contents even to tell that it has not changed.
        own.append(("lfs.storage", f"{HOME}/.git-lfs"))
    return {CONFIG: written([*own, *settings.entries]), IGNORE: settings.ignored}


def split_entry(entry: str) -> tuple[str, str]:
    """Returns the key and the value of one entry of `git config --list --null`."""
    key, given, value = entry.partition("\n")
    return key, value if given else "true"


def written(entries: Iterable[tuple[str, str]]) -> str:
    lines, last = [], None
    for key, value in entries:
        section, _, rest = key.partition(".")
        inner, dotted, name = rest.rpartition(".")
        header = f'[{section} "{inner.translate(_ESCAPES)}"]' if dotted else f"[{section}]"
        if header != last:
            lines.append(header)
        lines.append(f'\t{name} = "{value.translate(_ESCAPES)}"')
        last = header
    return "".join(f"{line}\n" for line in lines)
