"""Plans and keeps a run's containers. A command gets a new one only if it needs other access."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from gg_core import RunContext
from gg_core.host import (
    EMPTY,
    HOME,
    SYSTEM_PATH,
    Mounts,
    mount_table,
    own_folders,
    scratch_folder,
    trace,
    within,
)
from gg_core.plugins.shell.caches import Caches
from gg_core.plugins.shell.container import Container, Plan
from gg_core.plugins.shell.git import settings as git_settings
from gg_core.plugins.shell.git.guard import Guard, pinned_parents
from gg_core.plugins.shell.git.running import Git
from gg_core.plugins.shell.git.watching import Watch
from gg_core.plugins.shell.interpreter import interpreter_paths
from gg_core.plugins.shell.layouts import layouts
from gg_core.plugins.shell.namespaces import make_namespaces
from gg_core.plugins.shell.permissions import Need
from gg_core.plugins.shell.toolchains import base_interpreters, on_path
from gg_core.plugins.workspace.enclosing import enclosing_repository
from gg_core.plugins.workspace.repositories import GIT

_MAX_IDLE_CONTAINERS = 2


class Containers:
    def __init__(self, run: RunContext) -> None:
        self._run, settings, workspace = run, run.config.shell, run.workspace
        self._write = _granted(settings.write, [workspace, *settings.write])
        self._read = _granted(settings.read, [workspace, *self._write])
        self._shared = tuple(Path(trace(path)[0]) for path in (workspace, *self._write))
        self._chosen = _variables(settings.env)
        self._outer = {"PATH": SYSTEM_PATH, **os.environ, **self._chosen}
        self._found = on_path(tuple(self._outer.items()), self._shared)
        self._open: dict[object, Container] = {}
        self._bases: tuple[object, frozenset[Path]] = None, frozenset()
        self._hidden: dict[Path, str] = {}
        closing = run.closing.enter_context(ExitStack())
        self._folder = closing.enter_context(scratch_folder())
        self._caches = Caches(workspace, self._folder, closing)
        self._home = self._private("home")
        _write_files(self._home, self._found.home_files)
        self.writable = (*self._shared, run.temporary, self._folder, self._caches.folder)
        self.guard: Guard | None = None
        """The guard of the repositories, or None if the run is not confined."""
        if run.options.unconfined:
            (self._home / ".cache").symlink_to(self._caches.home)
        else:
            self._confine(closing)
        closing.callback(self._close_all_but, ())

    def get(
        self, held: Collection[Need], readable: Iterable[Path], busy: Collection[Container]
    ) -> Container:
        """Returns a container with that access. The guard must have just made its inspection."""
        workspace, guard = self._run.workspace, self.guard
        network, git = "network" in held, "git" in held
        shown = _granted((p for p in readable if not within(p, self._own)), self._shared, own=True)
        key: tuple[object, ...] = (network, git, workspace.stat().st_ino)
        if guard:
            shown += tuple(sorted(self._base_interpreters()))
            key += (shown, guard.protected, *guard.mounts(git=git).items())
        container = self._open.pop(key, None)
        if container and not container.alive:
            container.close()
        if not (container and container.alive):
            plan = self._plan(guard, shown, network=network, git=git) if guard else None
            container = Container(workspace, self._env(network), plan)
        idle = [each for each in self._open.values() if each not in busy]
        self._close_all_but([*busy, *idle[-_MAX_IDLE_CONTAINERS:]])
        self._open[key] = container
        return container

    @property
    def _own(self) -> tuple[Path, ...]:
        """The folders that a command has anyway, and that must not become read-only."""
        return *self._shared, self._run.temporary

    def _confine(self, closing: ExitStack) -> None:
        workspace, marker = self._run.workspace, layouts().virtual_environments.marker
        self._enclosing = enclosing_repository(workspace)
        self._watch = Watch(workspace, (GIT, marker))
        closing.callback(self._watch.close)
        git = Git(self._found.git, tuple(self._found.read))
        self.guard = Guard(self._watch, self._enclosing, self._shared, self._folder, git)
        stores = [each for each in self._found.caches if not within(each.path, self._write)]
        self._namespaces = self._caches.layer(stores, make_namespaces(closing))

    def _base_interpreters(self) -> frozenset[Path]:
        stamps = []
        for path in self._watch.named(layouts().virtual_environments.marker):
            with suppress(OSError):
                stamps.append((path, path.lstat().st_ctime_ns))
        if stamps != self._bases[0]:
            found = base_interpreters([path for path, _ in stamps], self._shared)
            self._bases = stamps, frozenset(found.read - self._found.read)
            self._hidden = found.texts
        return self._bases[1]

    def _env(self, network: bool) -> dict[str, str]:
        confined = self.guard is not None
        return {
            # An empty entry stands for the current folder, which is never what was meant.
            "PATH": ":".join(filter(None, self._outer["PATH"].split(":"))) or SYSTEM_PATH,
            "HOME": HOME if confined else str(self._home),
            "TMPDIR": "/tmp" if confined else str(self._run.temporary),
            "LANG": "C.UTF-8",
            "TERM": "dumb",
            **self._found.env,
            **({**layouts().confined, **git_settings.ENV} if confined else {}),
            **(self._found.proxies if network else layouts().offline),
            **self._chosen,
        }

    def _plan(self, guard: Guard, shown: Sequence[Path], *, network: bool, git: bool) -> Plan:
        found, granted = self._found, (*self._read, *self._write)
        # No command has touched this folder, so no link in it can redirect a mount.
        fresh = Path(tempfile.mkdtemp(dir=self._folder))
        lasting = {
            "/tmp": self._run.temporary,
            "/var/tmp": self._private("var-tmp"),
            "/dev/shm": self._private("shm"),
            HOME: self._home,
        }
        private: Mounts = {path: ("--bind", str(source)) for path, source in lasting.items()}
        private[f"{HOME}/.cache"] = "--bind", str(self._caches.home)
        texts = {**found.texts, **self._hidden, **git_settings.texts(found.git_settings, git=git)}
        for number, (path, text) in enumerate(texts.items()):
            if not within(path, granted):
                _write_files(fresh, {f"text-{number}": text})
                private[str(path)] = "--ro-bind", str(fresh / f"text-{number}")
        for number, (root, files) in enumerate(found.roots.items()):
            if not within(root, granted):
                _write_files(fresh / f"root-{number}", files)
                private[str(root)] = "--bind", str(fresh / f"root-{number}")
        private |= self._caches.mounts(network=network)
        online = map(Path, layouts().online if network else ())
        python = (path for path in interpreter_paths() if not within(path, self._shared))
        enclosing = [self._enclosing] if self._enclosing else []
        read = [*found.read, *python, *online, *self._read, *shown, *enclosing]
        hidden = [folder for folder in own_folders() if within(folder, self._shared)]
        for folder in hidden:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        mounts = mount_table(read, [self._run.workspace, *self._write], private)
        checked = pinned_parents(hidden, self._shared) | guard.mounts(git=git)
        mounts = _mountable(mounts | checked)
        for place, source in lasting.items():
            if mounts.get(place) == private[place]:
                mounts |= _prepare_mount_points(mounts, place, source)
        return Plan(mounts, checked, network, self._namespaces)

    def _private(self, name: str) -> Path:
        (folder := self._folder / name).mkdir(exist_ok=True)
        return folder

    def _close_all_but(self, kept: Collection[Container]) -> None:
        for key, container in list(self._open.items()):
            if container not in kept:
                self._open.pop(key).close()


def _mountable(mounts: Mounts) -> Mounts:
    """Leaves out a mount whose place would have to be made in one of the user's own folders."""

    def possible(path: str) -> bool:
        above = next((str(each) for each in Path(path).parents if str(each) in mounts), None)
        return above is None or mounts[above][-1] != above or os.path.lexists(path)

    return {path: mount for path, mount in mounts.items() if possible(path)}


def _prepare_mount_points(mounts: Mounts, folder: str, source: Path) -> Mounts:
    """Prepares a lasting private folder for the mounts inside it, such as a workspace in /tmp.

    Returns read-only folders to put around them, so that a write beside a workspace fails.
    """
    inside = [path for path in mounts if path.startswith(f"{folder}/")]
    sealed: Mounts = {}
    for name in {path.removeprefix(f"{folder}/").partition("/")[0] for path in inside}:
        sealed[f"{folder}/{name}"] = mount = mounts.get(f"{folder}/{name}", EMPTY)
        is_folder = mount == EMPTY or os.path.isdir(mount[-1])
        if (place := source / name).is_symlink():
            place.unlink()
        elif place.exists() and (place.is_dir() != is_folder or mount[0] == "--symlink"):
            place.rename(f"{place}-{os.urandom(4).hex()}")
    return sealed


def _write_files(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8", "surrogateescape")


def _granted(
    paths: Iterable[str | Path], writable: Iterable[str | Path], *, own: bool = False
) -> tuple[Path, ...]:
    """Returns the paths that no command could redirect. gg's own folders need `own`."""
    writable, granted = tuple(writable), []
    for path in paths:
        real, links = trace(path)
        redirected = any(within(os.path.dirname(link), writable) for link in links)
        if not redirected and (own or not within(real, own_folders())):
            granted.append(Path(path))
    return tuple(granted)


def _variables(entries: Iterable[str]) -> dict[str, str]:
    variables = {}
    for entry in entries:
        name, given, value = entry.partition("=")
        if given or name in os.environ:
            variables[name] = value if given else os.environ[name]
    return variables
