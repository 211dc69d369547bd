"""A run's totals, counted from its events, so that a run with no closing line has them too."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from attrs import Factory, define

from gg_core import Band, LaunchError, Usage, events, read_record
from gg_core.arm import Json

INCOMPLETE = "incomplete"
"""The status of a run that was killed, or is still going."""


@define
class Overview:
    id: str
    started: str = ""
    workspace: str = ""
    task: str | None = None
    language: str | None = None
    model: str | None = None
    status: str = INCOMPLETE
    summary: str = ""
    turns: int = 0
    usage: Usage = Usage()
    errors: Counter[str] = Factory(Counter)
    undocumented: Counter[str] = Factory(Counter)
    duration_ms: float = 0
    changed_files: dict[str, str] = Factory(dict)
    resumptions: int = 0
    versions: dict[str, str] = Factory(dict)
    """The versions of the latest part of the run. `settings` is also that part's."""
    toolchains: dict[str, str] = Factory(dict)
    settings: Json = None
    prompted: bool = False
    """Whether an agent had a task, a prompt or a model. The agent of `gg exec` has none."""


def read_events(path: Path) -> list[events.Event]:
    try:
        found = list(read_record(path))
    except OSError as error:
        raise LaunchError(f"cannot read {path}: {error.strerror}") from None
    if not found:
        raise LaunchError(f"{path} holds no whole line of a record")
    return found


def overview_of(id_: str, record: Iterable[events.Event]) -> Overview:
    run, has_checkpoints = Overview(id_), False
    for event in record:
        match event:
            case events.RunStarted():
                run.resumptions += bool(run.started)
                run.started, run.workspace = run.started or event.started, event.workspace
                run.status, run.summary = INCOMPLETE, ""
                run.versions, run.settings = dict(event.versions or {}), event.settings
            case events.AgentStarted():
                if run.language is None:
                    run.task, run.language, run.model = event.task, event.language, event.model
                if event.toolchain:
                    run.toolchains[event.language] = event.toolchain
                run.prompted |= bool(event.task or event.system or event.model)
            case events.Checkpoint() if run.task is None:
                # A conversation's first words come after its agent has started.
                added = (change.message for change in event.window if change.message)
                run.task = next((each.body for each in added if each.band is Band.TASK), None)
            case events.Replied():
                run.usage += event.usage
                run.duration_ms += event.model_ms
            case events.Turn():
                run.turns += 1
                run.errors.update(filter(None, [event.error_type]))
                run.undocumented.update(event.undocumented_calls.operations)
                run.duration_ms += event.compile_ms + event.duration_ms
            case events.PluginNote(plugin="checkpoints"):
                has_checkpoints = True
                _merge_changes(run.changed_files, event.data["files"])
            case events.Summary():
                # The clock's own reading replaces the sum of the turns' times.
                run.duration_ms = event.duration_ms
                run.status, run.summary = event.status, event.summary
                if has_checkpoints:
                    run.changed_files.clear()
                _merge_changes(run.changed_files, event.changed_files)
    return run


def _merge_changes(earlier: dict[str, str], later: Mapping[str, str]) -> None:
    """Adds later changes, which are relative to their own start, to the earlier ones."""
    for path, kind in later.items():
        match earlier.pop(path, None), kind:
            case "added", "deleted":
                pass
            case "added", _:
                earlier[path] = "added"
            case "deleted", "added":
                earlier[path] = "modified"
            case _:
                earlier[path] = kind
