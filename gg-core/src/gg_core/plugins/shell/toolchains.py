"""Finds the parts of the user's own toolchains that the confined shell needs to read.

Only the user's environment is believed. A link or a file that a command could have written opens
nothing, with one exception: a virtual environment may name a real interpreter as its base.
"""

from __future__ import annotations

import fnmatch
import functools
import glob
import json
import os
import re
import shutil
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from attrs import Factory, define

from gg_core.host import SYSTEM, decode, own_folders, trace, within
from gg_core.plugins.shell import git_settings
from gg_core.plugins.shell.layouts import Store, layouts
from gg_core.plugins.workspace.paths import open_folder, open_in

Paths: TypeAlias = tuple[str | Path, ...]

# A URL with a password in it. A bare `git@` is only ssh's user.
_LOGIN = re.compile(r"://(?!git@)[^/\s]*@")


@define
class Toolchains:
    """What has been found so far."""

    writable: tuple[Path, ...]
    read: set[Path] = Factory(set)
    scratch: set[Path] = Factory(set)
    texts: dict[Path, str] = Factory(dict)
    env: dict[str, str] = Factory(dict)
    _own: tuple[Path, ...] = Factory(own_folders)
    _visited: set[Path] = Factory(set)

    def trusted(self, path: Path) -> bool:
        """Whether no command can have chosen where this path leads."""
        real, links = trace(path)
        closed: Paths = (*self.writable, *self._own, "/proc")
        return not any(within(step, closed) for step in (str(path), real, *links))

    def too_wide(self, folder: Path) -> bool:
        """Whether a folder holds the user's home or work, and so much more than a toolchain."""
        real = os.path.realpath(folder)
        kept: Paths = (os.path.realpath(Path.home()), "/tmp", *self.writable)
        return any(within(path, [real]) for path in kept)

    def show(self, paths: Iterable[Path]) -> None:
        self.read.update(path for path in paths if self.trusted(path) and not self.too_wide(path))

    def first_visit(self, path: Path) -> bool:
        new = path not in self._visited
        self._visited.add(path)
        return new


@functools.lru_cache(maxsize=8)
def on_path(environment: tuple[tuple[str, str], ...], writable: tuple[Path, ...]) -> Toolchains:
    """Cached, since it looks at every link on PATH. Callers must not change the result."""
    env, found = dict(environment), Toolchains(writable)
    found.show(_matching(Path("/"), layouts().system))
    found.env.update({name: env[name] for name in layouts().variables if name in env})
    folders = [entry for entry in env.get("PATH", "").split(":") if os.path.isabs(entry)]
    for folder in dict.fromkeys(Path(os.path.normpath(entry)) for entry in folders):
        if os.path.isdir(folder) and found.trusted(folder) and not found.too_wide(folder):
            _programs(found, folder)
    for store in layouts().stores:
        if shutil.which(store.program, path=":".join(folders)):
            _store(found, store, env)
    _git(found, [folder for folder in folders if found.trusted(Path(folder))], env)
    return found


def base_interpreters(workspace: Path, writable: tuple[Path, ...]) -> Toolchains:
    """What the workspace's own virtual environments were made from."""
    found, marker = Toolchains(writable), layouts().virtual_environments.marker
    for settings in _matching(workspace, (marker, f"*/{marker}", f"*/*/{marker}")):
        _base_interpreter(found, settings)
    return found


def _programs(found: Toolchains, folder: Path) -> None:
    found.show([folder])
    _installation(found, folder)
    with suppress(OSError):
        for entry in list(os.scandir(folder)):
            if entry.is_symlink() and os.path.isfile(entry) and os.access(entry, os.X_OK):
                _linked_program(found, Path(entry))


def _linked_program(found: Toolchains, link: Path) -> None:
    real, links = trace(link)
    if all(within(step, SYSTEM) for step in (real, *links)) or not found.trusted(link):
        return
    found.show([link])
    for step in (*links, real):
        _installation(found, Path(step).parent)
    packages, marker, _ = real.partition("/node_modules/")
    found.show([Path(packages + marker)])


def _installation(found: Toolchains, programs: Path) -> None:
    """Shows what lies beside a folder of programs and belongs with it."""
    prefix = programs.parent
    if programs.name not in ("bin", "sbin", "shims", "libexec") or within(prefix, SYSTEM):
        return
    if found.too_wide(prefix) or not found.first_visit(prefix):
        return
    for marker, parts in layouts().installations.items():
        if any(_matching(prefix, [marker])):
            # Other applications keep their data in ~/.local/share, keyrings included.
            general = prefix.name == ".local"
            found.show(p for p in _matching(prefix, parts) if not (general and p.name == "share"))
    for secret in _matching(prefix, layouts().secrets):
        if within(trace(secret)[0], (trace(path)[0] for path in found.read)):
            found.texts[secret] = "<settings/>\n" if secret.suffix == ".xml" else ""
    if os.path.isfile(settings := prefix / layouts().virtual_environments.marker):
        _base_interpreter(found, settings)
    found.show(_editable_installs(prefix))


def _base_interpreter(found: Toolchains, settings: Path) -> None:
    for named in re.findall(r"^home\s*=\s*(/[^\0\r\n]*)", _text(settings), re.MULTILINE)[:1]:
        programs = Path(os.path.normpath(named.strip()))
        library = [layouts().virtual_environments.standard_library]
        if found.trusted(programs) and any(_matching(programs.parent, library)):
            _installation(found, programs)


def _editable_installs(prefix: Path) -> Iterator[Path]:
    """The code that they import, and not the project around it, with its `.env` and `.git`."""
    layout = layouts().virtual_environments
    for packages in _matching(prefix, [layout.packages]):
        for listing in _matching(packages, ["*.pth"]):
            for folder in map(Path, re.findall(r"^/[^\0\r\n]*", _text(listing), re.MULTILINE)):
                if folder.name in ("src", packages.name):
                    yield folder
                else:
                    yield from _matching(folder, layout.modules)
                    yield from (m.parent for m in _matching(folder, [f"*/{layout.package_marker}"]))
        for finder in _matching(packages, [layout.finders]):
            for mapping in re.findall(r"^MAPPING\b.*", _text(finder), re.MULTILINE):
                for module in map(Path, re.findall(r": '(/[^']*)'", mapping)):
                    names = [name.replace("*", glob.escape(module.name)) for name in layout.modules]
                    yield from _matching(module.parent, [glob.escape(module.name), *names])


def _store(found: Toolchains, store: Store, env: Mapping[str, str]) -> None:
    root = Path(env.get(store.variable) or os.path.expanduser(store.default))
    parts = list(_matching(root, store.parts)) if root.is_absolute() else []
    if not root.is_absolute() or not os.path.isdir(root) or (store.parts and not parts):
        return
    if store.variable:
        found.env[store.variable] = str(root)
    already_shown = within(trace(root)[0], SYSTEM) and not store.settings
    if already_shown or not found.trusted(root) or found.too_wide(root):
        return
    found.show(parts)
    # Tools take locks here, even to read.
    found.scratch.add(root)
    if store.settings:
        with suppress(tomllib.TOMLDecodeError):
            table = tomllib.loads(_text(root / store.settings))
            found.texts[root / store.settings] = "".join(_kept_settings(table, store, ()))


def _git(found: Toolchains, folders: list[str], env: Mapping[str, str]) -> None:
    git = shutil.which("git", path=":".join(folders))
    if git and found.trusted(Path(git)):
        env = {**env, "PATH": ":".join(folders)}
        found.texts[git_settings.CONFIG], ignore = git_settings.read_settings(
            git, env, found.trusted
        )
        found.texts[git_settings.IGNORE] = _text(ignore) if found.trusted(ignore) else ""
        # As the system's, so that a repository's own settings still win.
        found.env["GIT_CONFIG_SYSTEM"] = str(git_settings.CONFIG)


def _kept_settings(table: Mapping[str, Any], store: Store, at: tuple[str, ...]) -> Iterator[str]:
    for name, value in table.items():
        key = (*at, name)
        if isinstance(value, dict):
            yield from _kept_settings(value, store, key)
        elif any(fnmatch.fnmatchcase(".".join(key), kept) for kept in store.kept):
            # These are written alike in JSON and in TOML.
            *path, text = (json.dumps(x, ensure_ascii=False, default=str) for x in (*key, value))
            if not _LOGIN.search("".join((*path, text))):
                yield f"{'.'.join(path)} = {text}\n"


def _matching(folder: Path, patterns: Iterable[str]) -> Iterator[Path]:
    for pattern in patterns:
        for name in glob.iglob(pattern, root_dir=folder, include_hidden=True):
            yield folder / name


def _text(path: Path) -> str:
    real = Path(trace(path)[0])
    try:
        with open_folder(real.parent, ()) as folder, open_in(folder, real.name) as file:
            return decode(file.read(1 << 20))
    except OSError:
        return ""
