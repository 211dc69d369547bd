"""The record: one file of JSON lines for each run, which only its user can read."""

from __future__ import annotations

import contextlib
import fcntl
import io
import json
import os
import time
import typing
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from gg_core.host.folders import state_folder
from gg_core.record.events import AgentStarted, Event, RunStarted, Turn
from gg_core.schema.codec import decode, encode, fields_of
from gg_core.schema.failures import InternalError, LaunchError
from gg_core.schema.types import Json

FORMAT = 1

_EVENTS = {cls.TYPE: cls for cls in typing.get_args(Event)}
# These fields hold gg's own words. A record in which one was concealed would not open or resume.
_NEVER_CONCEALED = frozenset(
    {"agent", "parent", "profile", "language", "roles", "plugin", "section", "band", "picture"}
    | {"origin", "status", "verdict", "level", "code", "error", "errorType"}
)


def runs_folder() -> Path:
    return state_folder() / "runs"


def new_run_id() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{os.urandom(3).hex()}"


def find_record(run: str) -> Path:
    """Finds a record by its path, by `last`, or by a part of its id that no other run shares."""
    if run.endswith(".jsonl") and os.path.isfile(run):
        return Path(run).resolve()
    records = list(runs_folder().glob("*.jsonl"))
    if run == "last" and records:
        return max(records, key=lambda path: path.stat().st_mtime_ns)
    matches = sorted(path for path in records if run and run in path.stem)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise LaunchError(f'{len(matches)} runs have "{run}" in their ids; give more of one')
    raise LaunchError(f'there is no run "{run}" in {runs_folder()}')


def record_to_resume(run: str, workspace: Path) -> Path:
    """Finds a run's record. Here `last` means the last run in the workspace."""
    return _last_record_in(workspace.resolve()) if run == "last" else find_record(run)


def _last_record_in(folder: Path) -> Path:
    """Finds the latest run that had a task, and was started in this folder or worked on it."""
    for path in sorted(runs_folder().glob("*.jsonl"), key=lambda path: -path.stat().st_mtime_ns):
        with contextlib.suppress(LaunchError):
            events = read_record(path)
            header = next(events, None)
            if isinstance(header, RunStarted) and str(folder) in (header.workspace, header.folder):
                first = next((event for event in events if isinstance(event, AgentStarted)), None)
                if first and first.task is not None:
                    return path
    raise LaunchError(f"no run was started in {folder}; name one by its id")


def read_record(path: str | Path) -> Iterator[Event]:
    """Yields a record's events, but not a last line that a killed run left unfinished."""
    with open(path, "rb") as file:
        for number, line in enumerate(file, 1):
            if not line.endswith(b"\n"):
                return
            try:
                data = json.loads(line)
                if number == 1 and data["format"] > FORMAT:
                    raise LaunchError(f"{path} has format {data['format']}, from a newer gg")
                event = decode(data, _EVENTS[data["type"]])
            except (ValueError, KeyError, TypeError) as error:
                raise LaunchError(f"{path}:{number}: not a line of a record ({error!r})") from None
            yield event


class RecordFile:
    """Appends to a record, which no other process may do at the same time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(mode=0o700, exist_ok=True)
            self._file = io.FileIO(
                os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "a"
            )
        except OSError as error:
            raise LaunchError(f"cannot write the record {path}: {error.strerror}") from None
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._file.close()
            raise LaunchError(f"the run {path.stem} is still going") from None

    def drop_torn_line(self) -> None:
        with self.path.open("rb") as lines:
            self._file.truncate(sum(len(line) for line in lines if line.endswith(b"\n")))

    def append(self, event: Event, conceal: Callable[[str], str]) -> None:
        # The header is cleaned where it is made, and a resume needs its paths as they are.
        fields = fields_of(event) if isinstance(event, RunStarted) else _concealed(event, conceal)
        data = encode({"type": event.TYPE, **fields}).encode() + b"\n"
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise InternalError(f"cannot write the record {self.path}: {error.strerror}") from None

    @property
    def closed(self) -> bool:
        return self._file.closed

    def close(self) -> None:
        self._file.close()


def _concealed(data: object, conceal: Callable[[str], str]) -> Json:
    """Returns an event or a part of one, with every text concealed that came from outside gg."""
    if isinstance(data, str):
        return conceal(data) if data else data
    if isinstance(data, int | float | None):
        return data
    if isinstance(data, list | tuple):
        return [_concealed(each, conceal) for each in data]
    if isinstance(data, Mapping):
        return {key: _concealed(value, conceal) for key, value in data.items()}
    kept = _NEVER_CONCEALED | {"outcome"} if isinstance(data, Turn) else _NEVER_CONCEALED
    return {
        key: value if key in kept else _concealed(value, conceal)
        for key, value in fields_of(data).items()
    }
