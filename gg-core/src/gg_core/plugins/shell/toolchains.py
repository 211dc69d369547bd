"""Finds the parts of the user's own toolchains that the confined shell needs to read.

Only the user's environment is believed. A link or a file that a command could have written opens
nothing, with one exception: a virtual environment may name a real interpreter as its base.
"""

from __future__ import annotations

import functools
import glob
import os
import pwd
import re
import shutil
import string
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from attrs import Factory, define

from gg_core.host import SYSTEM, decode, own_folders, trace, within
from gg_core.plugins.shell.caches import UserCache
from gg_core.plugins.shell.git.settings import GitSettings, read_settings
from gg_core.plugins.shell.layouts import Settings, Store, layouts
from gg_core.plugins.shell.mirrors import filtered, matches, without_logins
from gg_core.plugins.workspace.paths import open_folder, open_in

Paths: TypeAlias = tuple[str | Path, ...]


@define
class Toolchains:
    """The parts of the user's toolchains that have been found so far."""

    writable: tuple[Path, ...]
    read: set[Path] = Factory(set)
    roots: dict[Path, dict[str, str]] = Factory(dict)
    """Folders that the shell sees with only these files, and the parts and caches inside them."""
    caches: list[UserCache] = Factory(list)
    texts: dict[Path, str] = Factory(dict)
    """Read-only files that the shell sees in place of real ones."""
    home_files: dict[str, str] = Factory(dict)
    env: dict[str, str] = Factory(dict)
    proxies: dict[str, str] = Factory(dict)
    git: str | None = None
    git_settings: GitSettings = GitSettings()
    _own: tuple[Path, ...] = Factory(own_folders)
    _visited: set[Path] = Factory(set)

    def trusted(self, path: Path) -> bool:
        """Says whether no command can have chosen where this path leads."""
        real, links = trace(path)
        closed: Paths = (*self.writable, *self._own, "/proc")
        return not any(within(step, closed) for step in (str(path), real, *links))

    def too_wide(self, folder: Path) -> bool:
        """Says whether a folder holds the user's home or work, and not just a toolchain."""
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
    """Returns the toolchains on PATH. The result is cached, so callers must not change it."""
    env, found = dict(environment), Toolchains(writable)
    found.show(_matching(Path("/"), layouts().system))
    _variables(found, env)
    folders = [entry for entry in env.get("PATH", "").split(":") if os.path.isabs(entry)]
    for folder in dict.fromkeys(Path(os.path.normpath(entry)) for entry in folders):
        if os.path.isdir(folder) and found.trusted(folder) and not found.too_wide(folder):
            _programs(found, folder)
    places = _places(env)
    copies = {each.copy: _settings(found, each, places) for each in layouts().settings}
    found.home_files = {name: text for name, text in copies.items() if text and name[0] != "$"}
    for store in layouts().stores:
        if shutil.which(store.program, path=":".join(folders)):
            _store(found, store, places)
    for name, text in copies.items():
        if text and (path := _expanded(name, places)) and path.parent in found.roots:
            found.roots[path.parent][path.name] = text
    _git(found, [folder for folder in folders if found.trusted(Path(folder))], env)
    return found


def base_interpreters(markers: Iterable[Path], writable: tuple[Path, ...]) -> Toolchains:
    """Returns what the virtual environments with those marker files were made from."""
    found = Toolchains(writable)
    for settings in markers:
        _base_interpreter(found, settings)
    return found


def _variables(found: Toolchains, env: Mapping[str, str]) -> None:
    table = layouts()
    for name, value in env.items():
        if matches(name.upper(), table.variables):
            found.env[name] = without_logins(value)
        elif name.upper() in table.proxies:
            found.proxies[name] = without_logins(value)
        elif name.upper() in table.certificates:
            found.env[name] = value
            _certificates(found, value.split(":"))
        elif name in table.java_variables:
            options = [word for word in value.split() if matches(word, table.java_options)]
            found.env |= {name: " ".join(options)} if options else {}
            _certificates(found, (word.partition("trustStore=")[2] for word in options))


def _certificates(found: Toolchains, paths: Iterable[str]) -> None:
    found.show(Path(path) for path in map(os.path.expanduser, paths) if os.path.isabs(path))


def _places(env: Mapping[str, str]) -> dict[str, str]:
    """Returns the values of the variables that the table's paths may hold."""
    places = {**layouts().folders, **{name: value for name, value in env.items() if value}}
    places["GOPATH"] = places["GOPATH"].partition(":")[0]
    places["ACCOUNT_HOME"] = os.path.expanduser("~")
    with suppress(KeyError):
        places["ACCOUNT_HOME"] = pwd.getpwuid(os.getuid()).pw_dir
    return places


def _expanded(written: str, places: Mapping[str, str]) -> Path | None:
    with suppress(KeyError):
        if os.path.isabs(path := os.path.expanduser(string.Template(written).substitute(places))):
            return Path(os.path.normpath(path))
    return None


def _settings(found: Toolchains, settings: Settings, places: dict[str, str]) -> str:
    """Returns the copy's text, and adds to `places` the stores that the settings move."""
    paths = (_expanded(source, places) for source in settings.sources)
    texts = [text for path in paths if path and found.trusted(path) and (text := _text(path))]
    if not texts:
        return ""
    text, values = filtered(settings.format, texts, settings.kept)
    _certificates(found, (values.get(key, "").strip('"') for key in settings.certificates))
    for key, variable in settings.locations.items():
        if key in values:
            places.setdefault(variable, values[key].replace("${user.home}", places["ACCOUNT_HOME"]))
    return text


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
    """Yields the code of editable installs, but not their projects, with `.env` and `.git`."""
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


def _store(found: Toolchains, store: Store, places: Mapping[str, str]) -> None:
    candidates = [*([f"${store.variable}"] if store.variable else []), *store.defaults]
    if not (root := next(filter(None, (_expanded(each, places) for each in candidates)), None)):
        return
    parts = list(_matching(root, store.parts))
    if not store.caches and (not os.path.isdir(root) or (store.parts and not parts)):
        return
    # A folder that does not exist cannot be mounted inside one that is shown.
    if not os.path.isdir(root) and within(root, (*SYSTEM, *found.read)):
        return
    if store.variable:
        found.env[store.variable] = str(root)
    if store.named_in:
        file, key = store.named_in
        found.home_files[file] = f"{found.home_files.get(file, '')}{key}={root}\n"
    already_shown = within(trace(root)[0], SYSTEM) and not store.caches
    if already_shown or not found.trusted(root) or found.too_wide(root):
        return
    found.show(parts)
    known = {cache.path for cache in found.caches}
    for path in (root / name for name in store.caches):
        if path not in known and found.trusted(path) and not found.too_wide(path):
            found.caches.append(UserCache(path, store.works_read_only))
    if "." not in store.caches:
        # Tools take locks here, even to read.
        found.roots.setdefault(root, {})
    if store.environments:
        marker = layouts().virtual_environments.marker
        for settings in _matching(root, [f"{store.environments}/{marker}"]):
            _base_interpreter(found, settings)


def _git(found: Toolchains, folders: list[str], env: Mapping[str, str]) -> None:
    git = shutil.which("git", path=":".join(folders))
    if git and found.trusted(Path(git)):
        env = {**env, "PATH": ":".join(folders)}
        entries, ignore = read_settings(git, env, found.writable[0], found.trusted)
        found.git = git
        found.git_settings = GitSettings(entries, _text(ignore) if found.trusted(ignore) else "")
        _certificates(found, (value for key, value in entries if key == "http.sslcainfo"))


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
