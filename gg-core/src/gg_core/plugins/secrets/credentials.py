"""Finds the files that hold credentials, and reads the secrets in them."""

from __future__ import annotations

import json
import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from gg_core.host import decode, within
from gg_core.plugins.secrets.judging import Secret, embedded_secrets, secrets_in
from gg_core.plugins.workspace.generated import is_generated
from gg_core.plugins.workspace.paths import Place, open_file

MAX_FILE_BYTES = 1 << 20
IN_HOME = (
    ".aws/credentials",
    ".cargo/credentials.toml",
    ".config/gh/hosts.yml",
    ".docker/config.json",
    ".git-credentials",
    ".netrc",
    ".npmrc",
    ".pgpass",
    ".pypirc",
    ".ssh/id_ecdsa",
    ".ssh/id_ed25519",
    ".ssh/id_rsa",
)

_DOTENV = r"\.env([._-][\w.-]+|~)?|.*\.env|\.dev\.vars"
_DATA = r"\.(json|ya?ml|toml|ini|properties)"
_CREDENTIALS = re.compile(
    rf"(?!.*([._-](example|sample|template|dist)|\.[cm]?[jt]s)$)"
    rf"({_DOTENV}|.*\.(pem|key|tfvars)"
    rf"|\.(envrc|git-credentials|netrc|npmrc|pgpass|pypirc|yarnrc\.yml)|id_(rsa|ecdsa|ed25519)"
    rf"|credentials|\.?(credentials|secrets?|auth|mcp|client_secret.*|service.?account.*){_DATA})"
)
# A line that is commented out often holds yesterday's key, which still works.
_ASSIGNMENT = re.compile(
    r"""^[ \t#]*+(?:export[ \t]+)?(?://\S*:)?(?P<name>[\w.-]++)[ \t]*[=:][ \t]*
        (?:"(?P<double>(?:[^"\\]|\\.)*+)"|'(?P<single>[^']*+)'|(?P<bare>.*))
      | "(?P<key>[\w.-]++)"\s*:\s*"(?P<json>(?:[^"\\]|\\.)*+)"
    """,
    re.MULTILINE | re.VERBOSE,
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(.*?)-----END", re.DOTALL)
# A file system's clock is coarse, so what changed a moment ago may change again unseen.
_SETTLED_NANOSECS = 2_000_000_000


class CredentialFiles:
    """Watches a folder and some single files. It reads again only what has changed."""

    def __init__(self, root: Path, others: Iterable[Path]) -> None:
        self._root, self._others = root, [str(path.resolve()) for path in others]
        self._stamps: dict[str, tuple[int, int]] = {}
        self._listings: dict[str, tuple[list[str], list[str]]] = {}

    def new_secrets(self) -> Iterator[Secret]:
        waiting, files = [str(self._root)], list(self._others)
        settled = time.time_ns() - _SETTLED_NANOSECS
        while waiting:
            if self._has_changed(folder := waiting.pop(), settled):
                self._listings[folder] = self._list(folder)
            subfolders, found = self._listings.get(folder, ((), ()))
            waiting += subfolders
            files += found
        for path in files:
            # A link that leads outside could be one that an agent made, to test guesses with.
            real = os.path.realpath(path)
            allowed = path == real or within(real, [self._root])
            if allowed and self._has_changed(real, settled):
                yield from secrets_of(os.path.basename(path), _text_of(Path(real)))

    def _has_changed(self, path: str, settled: int) -> bool:
        try:
            status = os.lstat(path)
        except OSError:
            return False
        if self._stamps.get(path) == (stamp := (status.st_ino, status.st_ctime_ns)):
            return False
        if status.st_ctime_ns < settled:
            self._stamps[path] = stamp
        return True

    def _list(self, folder: str) -> tuple[list[str], list[str]]:
        try:
            with os.scandir(folder) as entries:
                kinds = {entry.name: entry.is_dir(follow_symlinks=False) for entry in entries}
        except OSError:
            return [], []
        parts = tuple(folder[len(str(self._root)) :].split("/")[1:])
        if parts and is_generated(Place(self._root, parts, ""), kinds):
            return [], []
        files = [f"{folder}/{name}" for name in filter(_CREDENTIALS.fullmatch, kinds)]
        if kinds.pop(".git", None) is not None:
            files += map(os.path.realpath, _git_configurations(Path(folder, ".git")))
        return [f"{folder}/{name}" for name, is_folder in kinds.items() if is_folder], files


def secrets_of(file_name: str, text: str) -> Iterator[Secret]:
    """Yields a file's secrets. One that has no name of its own takes the name of the file."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    for body in _PRIVATE_KEY.findall(text.replace("\\n", "\n")):
        yield from (Secret(file_name, line) for line in re.findall(r"[A-Za-z\d+/=]{12,}", body))
    if file_name.endswith(".key") and len(text.split()) == 1:
        yield from secrets_in(file_name, text)
    elif file_name == ".netrc":
        for password in re.findall(r"\bpassword\s+(\S+)", text):
            yield from secrets_in("password", password)
    elif file_name == ".pgpass":
        for password in re.findall(r"(?m)^(?:[^:\n]*:){4}(.+)", text):
            yield from secrets_in("password", password)
    elif file_name == ".git-credentials":
        yield from embedded_secrets(file_name, text)
    only_named = not re.fullmatch(_DOTENV, file_name)
    for found in _ASSIGNMENT.finditer(text):
        for value in _values(found):
            yield from secrets_in(found["name"] or found["key"], value, only_named=only_named)
    if only_named:
        for address in re.findall(r"://[^/\s]*@", text):
            yield from embedded_secrets(file_name, address)


def _values(found: re.Match[str]) -> set[str]:
    """Returns a value both as it is written and as a program would get it."""
    if (bare := found["bare"]) is not None:
        return {re.split(r"\s#", bare)[0]}
    values = {written := found["double"] or found["json"] or found["single"] or ""}
    with suppress(ValueError):
        values.add(json.loads(f'"{written}"', strict=False))
    return values


def _git_configurations(git: Path) -> Iterator[Path]:
    """Yields the configuration files of a repository and of its submodules."""
    if pointer := re.match(r"gitdir: ([^\0\n]+)", _text_of(git)):
        git = git.parent / pointer[1].strip()
        git /= _text_of(git / "commondir").strip().replace("\0", "")
    yield git / "config"
    for folder, subfolders, names in os.walk(git / "modules"):
        if "HEAD" in names:
            subfolders[:] = set(subfolders) & {"modules"}
            yield Path(folder, "config")


def _text_of(path: Path) -> str:
    with suppress(OSError), open_file(Place(path.parent, (path.name,), "")) as file:
        return decode(file.read(MAX_FILE_BYTES))
    return ""
