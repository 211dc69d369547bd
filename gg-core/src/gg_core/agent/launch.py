"""Launches a run, and checks everything that can refuse it."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeAlias

from attrs import evolve

from gg_core.agent.chunks import ChunkJoiner
from gg_core.agent.context import FrontEnd, RunContext
from gg_core.agent.model import Model
from gg_core.agent.plugins import Plugins, installed_plugins
from gg_core.agent.run import Run
from gg_core.config import reading
from gg_core.config.mistakes import mistakes, refuse
from gg_core.config.shape import Options, Setting
from gg_core.host.cache import digest
from gg_core.host.folders import cache_folder, config_folder, state_folder
from gg_core.host.scratch import scratch_folder
from gg_core.membrane.describing import Describer
from gg_core.membrane.table import BoundModule, Table
from gg_core.membrane.toolbox import Toolbox
from gg_core.membrane.values import well_formed
from gg_core.record.events import Event, RunStarted
from gg_core.record.files import FORMAT, new_run_id, runs_folder
from gg_core.record.recorder import Recorder
from gg_core.schema.failures import LaunchError
from gg_core.schema.types import Json

UserTool: TypeAlias = Callable[..., Any] | Toolbox

_MODULE_ID = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")


def open_run(
    workspace: str | Path = ".",
    *,
    config: str | Path | Mapping[str, Json] | None = None,
    additions: Mapping[str, Mapping[str, Json]] | None = None,
    model: str | Model | None = None,
    tools: Sequence[UserTool] = (),
    on_event: Callable[[Event], object] | None = None,
    output: type | None = None,
    front_end: FrontEnd | None = None,
    plugins: Plugins | None = None,
    records: Path | None = None,
    resuming: Path | None = None,
    recorded: bool = True,
    **options: Any,
) -> Run:
    """Launches a run, to be driven by hand in a `with` block.

    Args:
        config: A file, or its contents as a dictionary.
        additions: Entries for the configuration's tables, under names that it does not use.
        model: A name as `--model` takes it, or any `Model`, such as a `Script`.
        tools: Typed, documented functions, which become the module `tools`; or `Toolbox`es.
        on_event: Called with everything that happens, one event at a time, from any thread.
        output: The class of the run's result, which may be any type that a tool can take.
        plugins: In place of the installed ones.
        records: The folder for the run's record, in place of gg's own.
        resuming: The record to continue.
        recorded: False for work that plays no turn, such as reading documentation.
        options: The fields of `Options`, such as `language`, and the options that plugins add.
    """
    if isinstance(config, str | Path):
        options["config"], config = config, None
    if isinstance(model, str):
        options["model"], model = model, None
    hooks = plugins or installed_plugins()
    settings = hooks.gather("gg_register_settings")
    chosen = _options(options, settings)
    folder = checked_workspace(workspace) if recorded else Path(workspace).resolve()
    configured, problems, file = reading.load(config, additions or {}, chosen, settings)
    record = resuming or (records or runs_folder()) / f"{new_run_id()}.jsonl"
    front_end, header = front_end or FrontEnd(), None
    if recorded:
        made_by = hooks.call("gg_describe_launch", plugins=hooks, config=configured) or {}
        header = _header(record.stem, folder, chosen, file)
        header = evolve(header, conversation=front_end.conversation or None, **made_by)

    def conceal(text: str) -> str:
        return context.conceal(text)

    if front_end.on_chunk:
        chunks = ChunkJoiner(front_end.on_chunk, conceal)
        front_end, on_event = evolve(front_end, on_chunk=chunks), chunks.before(on_event)
    with ExitStack() as refusing:
        resources = refusing.enter_context(ExitStack())
        recorder = Recorder(record, header, on_event, conceal)
        resources.callback(recorder.close)
        scratch = resources.enter_context(scratch_folder())
        (temporary := scratch / "tmp").mkdir()
        context: RunContext = RunContext(
            record.stem, folder, chosen, configured, hooks, recorder, front_end, temporary, output
        )
        refusing.enter_context(context.closing)
        table = build_table(hooks.gather("gg_register_operations", run=context), tools)
        for skipped in hooks.skipped:
            recorder.log("warn", skipped)
        if chosen.language:
            hooks.arm(chosen.language)
        problems += mistakes(configured, table, hooks.arm)
        refuse(problems + hooks.gather("gg_check_config", run=context, table=table), file)
        run = Run(context, table, scratch, model, resources)
        for instance in hooks.call("gg_start_run", run=run):
            context.keep(instance)
        refusing.pop_all()
    return run


def _options(keywords: dict[str, Any], settings: Iterable[Setting[Any]]) -> Options:
    given = {k: os.fspath(v) if isinstance(v, os.PathLike) else v for k, v in keywords.items()}
    added = {
        each.key: os.path.abspath(value) if each.is_path else value
        for each in settings
        if each.option and (value := given.pop(each.key, None)) is not None
    }
    given["settings"] = {**(given.get("settings") or {}), **added} or None
    return Options(**given).anchored()


def _header(id_: str, workspace: Path, options: Options, config: Path | None) -> RunStarted:
    return RunStarted(
        FORMAT,
        id_,
        time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        str(workspace),
        evolve(options, config=str(config) if config else None).without_secrets(),
        digest(config) if config else None,
        os.getcwd(),
    )


def checked_workspace(path: str | Path) -> Path:
    workspace = Path(path).resolve()
    if not workspace.is_dir():
        cause = "is not a folder" if workspace.exists() else "does not exist"
        raise LaunchError(f"the workspace {path} {cause}")
    if well_formed(str(workspace)) != str(workspace):
        raise LaunchError(f"the path of the workspace {workspace} is not valid UTF-8")
    own = {"cache": cache_folder(), "state": state_folder(), "configuration": config_folder()}
    for name, folder in own.items():
        if folder.is_relative_to(workspace) or workspace.is_relative_to(folder):
            raise LaunchError(
                f"the workspace {workspace} overlaps gg's {name} folder, {folder}, which an agent "
                "must not be able to write. Name a project's own folder with --workspace."
            )
    return workspace


def build_table(registered: Iterable[Toolbox | BoundModule], tools: Sequence[UserTool]) -> Table:
    """Binds every module. The loose functions among `tools` make up the module `tools`."""
    boxes = [*registered, *(tool for tool in tools if isinstance(tool, Toolbox))]
    if functions := [tool for tool in tools if not isinstance(tool, Toolbox)]:
        names = ", ".join(getattr(function, "__name__", "…") for function in functions[:8])
        brief = f"Tools that the user provides: {names}{', …' * (len(functions) > 8)}."
        boxes.append(Toolbox("tools", brief, functions))
    describer, seen = Describer(), set()
    for box in boxes:
        if isinstance(box, Toolbox):
            box.announce_inputs(describer)
    bound = [box.bind(describer) if isinstance(box, Toolbox) else box for box in boxes]
    for id_ in (each.module.id for each in bound):
        if not _MODULE_ID.fullmatch(id_):
            raise LaunchError(f'the module name "{id_}" must be lower snake case')
        if id_.replace("_", "") in seen or id_ in ("guest", "feedback"):
            raise LaunchError(f'the module name "{id_}" is taken')
        seen.add(id_.replace("_", ""))
    capabilities = [{op.capability for op in each.module.operations} for each in bound]
    for index, each in enumerate(bound):
        # Holding such a module would grant another's operations too.
        named = {each.module.id} & capabilities[index] if not each.module.builtin else set()
        if any(named & other for other in (*capabilities[:index], *capabilities[index + 1 :])):
            raise LaunchError(f'the module name "{each.module.id}" is taken by a capability')
    return Table(each for each in bound if each.module.operations)
