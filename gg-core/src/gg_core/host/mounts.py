"""What a confined process may reach, and the file system that gives it that and no more."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from attrs import field, frozen

from gg_core.host.folders import cache_folder, config_folder, state_folder

SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/alternatives"),
)
# A package manager that lives under /usr keeps its registry token there too.
SYSTEM_SECRETS = ("/usr/etc/npmrc", "/usr/local/etc/npmrc", "/usr/local/etc/gitconfig")
HOME = "/run/gg-home"
EMPTY = ("--tmpfs",)

Mounts: TypeAlias = dict[str, tuple[str, ...]]
"""For each path inside, the option with which bubblewrap makes it, and that option's source."""

_MAX_LINKS = 40


@frozen
class Access:
    """All that a confined process may reach, beyond the system's programs and libraries."""

    folder: Path
    """Its working folder, which it may write."""
    read: tuple[Path, ...] = ()
    """The paths that it may only read, even inside its folder. A missing one is passed over."""
    env: Mapping[str, str] = field(factory=dict)


def own_folders() -> tuple[Path, ...]:
    return cache_folder(), state_folder(), config_folder()


def within(path: str | Path, folders: Iterable[str | Path]) -> bool:
    closed = f"{path}/"
    return any(closed.startswith(f"{folder}".rstrip("/") + "/") for folder in folders)


def trace(path: str | Path) -> tuple[str, dict[str, str]]:
    """Returns where a path really is, and each link on the way there with its target."""
    real, links, followed = "", {}, 0
    left = os.path.join(os.getcwd() if not os.path.isabs(path) else "", path).split("/")[::-1]
    while left:
        name = left.pop()
        if name == "..":
            real = real.rpartition("/")[0]
        elif name not in ("", "."):
            step = f"{real}/{name}"
            if followed < _MAX_LINKS and os.path.islink(step):
                followed += 1
                target = links[step] = os.readlink(step)
                real = "" if target.startswith("/") else real
                left += target.split("/")[::-1]
            else:
                real = step
    return real or "/", links


def mount_table(read: Iterable[Path], write: Iterable[Path], private: Mounts) -> Mounts:
    """Plans a file system that shows the system and those paths, with `private` in place of others.

    Each path is mounted where it really is, and the links that lead there are made again.
    """
    links: dict[str, str] = {}

    def real(paths: Iterable[str | Path]) -> list[str]:
        found = [trace(path) for path in paths]
        for _, passed in found:
            links.update(passed)
        return [path for path, _ in found]

    readable = real(path for path in (*SYSTEM, *map(str, read)) if os.path.exists(path))
    writable = real(path for path in write if path.exists())
    shown = {*readable, *writable}
    mounts: Mounts = {"/proc": ("--proc",), "/dev": ("--dev",)}
    mounts |= zip(real(private), private.values(), strict=True)
    own = [str(folder) for folder in own_folders() if folder.is_dir()]
    for path in readable:
        above = [parent for parent in _parents(path) if parent in shown or parent in mounts]
        if not above or above[0] in writable or above[0] not in shown or within(path, own):
            mounts[path] = ("--ro-bind-try", path)
    mounts |= {path: ("--bind", path) for path in writable}
    mounts |= {folder: EMPTY for folder in own if not shown.isdisjoint(_parents(folder))}
    for secret in SYSTEM_SECRETS:
        if os.path.exists(secret) and secret not in shown:
            mounts[trace(secret)[0]] = ("--dev-bind", os.devnull)
    for link, target in links.items():
        above = [parent for parent in _parents(link) if parent in mounts]
        if not above or mounts[above[0]][-1] != above[0]:
            mounts[link] = ("--symlink", target)
    return mounts


def mount_options(mounts: Mounts) -> list[str]:
    # Parents come first, so that the most specific rule is the one on top.
    options = [word for path in sorted(mounts) for word in (*mounts[path], path)]
    # The kernel's settings obey the root user even when it has no capabilities.
    options += ["--remount-ro", "/proc"]
    # Otherwise a write outside would seem to work, and be lost.
    return options if "/" in mounts else [*options, "--remount-ro", "/"]


def _parents(path: str) -> list[str]:
    """Returns a path's parents, nearest first."""
    parents = []
    while path != "/":
        path = path.rpartition("/")[0] or "/"
        parents.append(path)
    return parents
