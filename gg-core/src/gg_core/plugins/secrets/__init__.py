"""Conceals secrets in all that goes to a model, a record or an MCP client.

A plugin that is given secrets of its own passes them to `run.instance(Secrets).add`.
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from gg_core import ApiError, Caller, RunContext, Setting, hookimpl
from gg_core.host import within
from gg_core.plugins.secrets.concealer import MARKER, Concealer, conceal_value
from gg_core.plugins.secrets.credentials import IN_HOME, CredentialFiles
from gg_core.plugins.secrets.judging import Secret, embedded_secrets, secrets_in
from gg_core.plugins.workspace.effects import Changes, changes_of
from gg_core.plugins.workspace.enclosing import enclosing_repository
from gg_core.plugins.workspace.paths import open_file, reach

__all__ = [
    "MARKER",
    "Concealer",
    "Secret",
    "Secrets",
    "conceal_value",
    "embedded_secrets",
    "secrets_in",
]

MAX_CHECKED_BYTES = 64 << 20
MIN_REST_SECS, MAX_REST_SECS = 0.05, 2.0
REST_FACTOR = 50
"""Between those bounds, the files are left for this many times as long as looking at them took."""
MAX_QUICK_SECS = 0.0005
"""A look that takes less than this follows every call that may have written."""


@frozen
class SecretSettings:
    """The `[secrets]` table."""

    exempt: tuple[str, ...] = ()


SETTING = Setting("secrets", SecretSettings)


class Secrets:
    """All the secrets that a run has come across. It forgets none, though a file may go."""

    def __init__(self, run: RunContext) -> None:
        self.exempt = frozenset((SETTING.of(run.config) or SecretSettings()).exempt)
        self._known: set[Secret] = set()
        self._concealer = Concealer((), by_shape=True)
        root = enclosing_repository(run.workspace) or run.workspace
        self._files = CredentialFiles(root, _reachable_in_home(run))
        self._lock = threading.RLock()
        self._due = self._cost = 0.0
        self._written = False
        self.add(_in_variables(run))

    def add(self, secrets: Iterable[Secret]) -> None:
        with self._lock:
            if new := set(secrets) - self._known:
                self._known |= new
                self._concealer = Concealer(self._known, self.exempt, by_shape=True)

    def conceal(self, text: str) -> str:
        if time.monotonic() >= self._due:
            self._look()
        return self._concealer.text(text)

    def after_write(self) -> None:
        self._written = True
        if self._cost < MAX_QUICK_SECS:
            self._due = 0

    def after_program(self) -> None:
        if self._written:
            self._written, self._due = False, 0

    def _look(self) -> None:
        with self._lock:
            started = time.thread_time()
            found = list(self._files.new_secrets())
            self._cost = time.thread_time() - started
            self.add(found)
            rest = min(max(self._cost * REST_FACTOR, MIN_REST_SECS), MAX_REST_SECS)
            self._due = time.monotonic() + rest


@hookimpl
def gg_register_settings() -> list[Setting[SecretSettings]]:
    return [SETTING]


@hookimpl
def gg_conceal(run: RunContext, text: str) -> str:
    return run.instance(Secrets).conceal(text)


@hookimpl
def gg_before_call(caller: Caller, operation: str, arguments: Mapping[str, object]) -> None:
    changes = changes_of(caller.table, operation)
    if changes is not Changes.NOTHING and _brings_marker(caller, changes, arguments):
        raise ApiError(
            "invalid-argument",
            f"{MARKER} is what you are shown in place of a secret, and must not be saved or used "
            "as one. Programs and commands get the real text: have yours read it from its source, "
            "or edit only the text around it",
        )


@hookimpl
def gg_after_call(caller: Caller, operation: str) -> None:
    if changes_of(caller.table, operation) is not Changes.NOTHING:
        caller.run.instance(Secrets).after_write()


@hookimpl
def gg_after_program(caller: Caller) -> None:
    caller.run.instance(Secrets).after_program()


def _brings_marker(caller: Caller, changes: Changes, arguments: Mapping[str, object]) -> bool:
    """Says whether a call would save or run the marker. A file that has it may keep it."""
    if changes is Changes.ANYTHING:
        return MARKER in str(arguments)
    if "source" in arguments:
        # A program writes to /tmp without a call.
        source = str(arguments["source"])
        temporary = reach(caller, source, follow=False).workspace == caller.run.temporary
        return temporary and _markers_in(caller, source) > 0
    old, new = (str(arguments.get(f"{side}_string", "")).count(MARKER) for side in ("old", "new"))
    needed = old or str(arguments.get("contents", "")).count(MARKER)
    return new > old or (needed > 0 and needed > _markers_in(caller, str(arguments.get("path"))))


def _markers_in(caller: Caller, path: str) -> int:
    with suppress(OSError, ApiError), open_file(reach(caller, path)) as file:
        size = min(os.fstat(file.fileno()).st_size, MAX_CHECKED_BYTES)
        return file.read(size).count(MARKER.encode())
    return 0


def _in_variables(run: RunContext) -> Iterator[Secret]:
    given = (entry.partition("=")[::2] for entry in run.config.shell.env)
    for name, value in (*os.environ.items(), *given):
        yield from secrets_in(name, value, only_named=True)
    for profile in run.config.agents.values():
        yield from embedded_secrets("baseUrl", profile.base_url or "")
        yield from secrets_in("apiKey", os.environ.get(profile.api_key_env or "", ""))


def _reachable_in_home(run: RunContext) -> list[Path]:
    granted = (*run.config.shell.read, *run.config.shell.write)
    paths = (Path.home() / name for name in IN_HOME)
    return [path for path in paths if run.options.unconfined or within(path, granted)]
