"""What a confined process may reach, and the file system that gives it that and no more."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from attrs import field, frozen

from gg_core.host.folders import cache_folder, config_folder, state_folder

SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/alternatives"),
)
# A package manager that lives under /usr keeps its registry token there too.
SYSTEM_SECRETS = ("/usr/etc/npmrc", "/usr/local/etc/npmrc", "/usr/local/etc/gitconfig")
HOME = "/run/gg-home"
MADE = Path("/run/gg-files")
"""For texts that stand in for no file of the host's."""

_MAX_LINKS = 40


@frozen
class Access:
    """All that a confined process may reach, beyond the system's programs and libraries."""

    folder: Path
    """Its working folder, which it may write."""
    read: tuple[Path, ...] = ()
    """Read-only, even inside a writable folder. A path that does not exist is passed over."""
    write: tuple[Path, ...] = ()
    env: Mapping[str, str] = field(factory=dict)
    network: bool = False
    scratch: tuple[Path, ...] = ()
    """Folders that it sees empty, but for what `read` names in them, and whose writes are lost."""
    texts: Mapping[Path, str] = field(factory=dict)
    """Read-only files that it sees in place of real ones."""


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


def mount_options(access: Access, texts: Mapping[Path, Path]) -> list[str]:
    """Returns bubblewrap's options. `texts` has the file that holds each of the access's texts.

    Each path is mounted where it really is, and the links that lead there are made again.
    """
    links: dict[str, str] = {}

    def real(paths: Iterable[str | Path]) -> list[str]:
        found = [trace(path) for path in paths if os.path.exists(path)]
        for _, passed in found:
            links.update(passed)
        return [path for path, _ in found]

    readable, writable = real((*SYSTEM, *access.read)), real((access.folder, *access.write))
    shown = {*readable, *writable}
    mounts: dict[str, tuple[str, ...]] = {
        "/proc": ("--proc",),
        "/dev": ("--dev",),
        **dict.fromkeys(("/tmp", "/var/tmp", HOME, *real(access.scratch)), ("--tmpfs",)),
    }
    own = [str(folder) for folder in own_folders()]
    for path in readable:
        above = [parent for parent in _parents(path) if parent in shown or parent in mounts]
        if not above or above[0] in writable or above[0] not in shown or within(path, own):
            mounts[path] = ("--ro-bind-try", path)
    mounts |= {path: ("--bind", path) for path in writable}
    for folder in own:
        if not shown.isdisjoint(_parents(folder)):
            mounts |= _covering(folder, writable)
    for secret in SYSTEM_SECRETS:
        if os.path.exists(secret) and secret not in shown:
            mounts[trace(secret)[0]] = ("--dev-bind", os.devnull)
    for at, file in texts.items():
        for path in [str(at)] if at.parent == MADE else real([at]):
            mounts[path] = ("--ro-bind", str(file))
    for link, target in links.items():
        above = [parent for parent in _parents(link) if parent in mounts]
        if not above or mounts[above[0]] == ("--tmpfs",):
            mounts[link] = ("--symlink", target)
    # Parents first, so that the most specific rule is the one on top.
    options = [word for path in sorted(mounts) for word in (*mounts[path], path)]
    # The kernel's settings obey the root user even when it has no capabilities.
    options += ["--remount-ro", "/proc"]
    # Otherwise a write outside would seem to work, and be lost.
    return options if "/" in writable else [*options, "--remount-ro", "/"]


def _covering(folder: str, writable: list[str]) -> dict[str, tuple[str, ...]]:
    """Hides one of gg's own folders, which lies inside one that is shown."""
    # A mount point cannot be renamed, so nothing can move the folder aside and put another there.
    pinned = [parent for parent in _parents(folder) if within(parent, writable)]
    if pinned:
        os.makedirs(folder, mode=0o700, exist_ok=True)
    if not os.path.isdir(folder):
        return {}
    return {folder: ("--tmpfs",)} | {parent: ("--bind", parent) for parent in pinned}


def _parents(path: str) -> list[str]:
    """Returns a path's parents, nearest first."""
    parents = []
    while path != "/":
        path = path.rpartition("/")[0] or "/"
        parents.append(path)
    return parents
