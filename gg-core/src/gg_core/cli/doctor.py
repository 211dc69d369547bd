"""`gg doctor`: what would refuse a run on this machine, and how to mend each thing."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeAlias

import click

from gg_core.agent.launch import checked_workspace, open_run
from gg_core.agent.plugins import installed_plugins
from gg_core.agent.run import Run
from gg_core.cli.running import config_option, language_option, model_options, unconfined_option
from gg_core.cli.toolchains import toolchain_status
from gg_core.config.reading import find_config
from gg_core.config.shape import MAIN
from gg_core.host.confinement import proven_bubblewrap
from gg_core.host.text import printable
from gg_core.record.events import Event, Log
from gg_core.schema.failures import LaunchError

Finding: TypeAlias = tuple[Literal["ok", "note", "FAIL"], str, str]
"""A verdict, what it is about, and what gg would say about it."""

_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


@click.command()
@click.option("--workspace", metavar="DIR", default=".", help="The folder to check for a run.")
@config_option
@language_option
@model_options
@unconfined_option
def doctor(**flags: Any) -> None:
    """Check confinement, the arms, the configuration, the model and its key.

    It sends no request to a model and installs no toolchain. It exits with 1 if a run with these
    options would be refused.
    """
    failed = False
    said: set[str] = set()
    for verdict, subject, text in _findings({k: v for k, v in flags.items() if v is not None}):
        if verdict == "note" and text in said:
            continue
        said.add(text)
        failed |= verdict == "FAIL"
        detail = printable(text).replace("\n", "\n      ")
        click.echo(
            f"{click.style(f'{verdict:<5}', _COLOURS[verdict])} {printable(subject)}: {detail}"
        )
    sys.exit(failed)


def _findings(settings: dict[str, Any]) -> Iterator[Finding]:
    """Each check makes the call that a run makes, so that it has the words of the refusal."""
    if settings["unconfined"]:
        yield "note", "confinement", "switched off by --unconfined"
    else:
        yield _attempt("confinement", lambda: f"{proven_bubblewrap()} confines commands")
    for skipped in installed_plugins().skipped:
        yield "FAIL", "plugins", skipped
    yield _attempt("workspace", lambda: str(checked_workspace(settings["workspace"])))
    said: list[Event] = []
    try:
        run = open_run(recorded=False, on_event=said.append, **settings)
    except LaunchError as error:
        yield from _arms(set())
        yield "FAIL", "configuration", str(error)
        return
    with run:
        yield from _arms({run.profiles[name].language for name in run.context.config.agents})
        file = find_config(run.context.options.config)
        yield "ok", "configuration", str(file or "none, so the defaults apply")
        for name in run.context.config.agents:
            yield from _model(run, name)
        with contextlib.suppress(LaunchError):  # The arm's own line has said why.
            run.agent()  # This reads the skills, and warns of any that are left out.
    for event in said:
        if (
            isinstance(event, Log)
            and event.level == "warn"
            and "skipped the plugin" not in event.text
        ):
            yield "note", "at the launch", event.text


def _arms(wanted: set[str | None]) -> Iterator[Finding]:
    plugins = installed_plugins()
    if not plugins.arms:
        yield _attempt("arms", lambda: plugins.arm(None).info.id)
        return
    used = {plugins.arm(language).info.id for language in wanted}
    for id_, arm in plugins.arms.items():
        status = toolchain_status(arm)
        if status.ready:
            yield "ok", id_, status.detail
        elif status.installable:
            yield "note", id_, f"it is set up on first use, or now with: gg setup {id_}"
        else:
            yield "FAIL" if id_ in used else "note", id_, status.detail


def _model(run: Run, name: str) -> Iterator[Finding]:
    profile = run.profiles[name]
    if profile.model or profile.script or (name == MAIN == run.profiles.first):
        subject = f"the model of {name}"
        yield (connected := _attempt(subject, lambda: run.models[name].name))
        if profile.model and connected[0] == "ok":
            from gg_core.plugins.providers import PROVIDERS, check_model

            # Another plugin's prefix is unknown to gg's own providers.
            if profile.model.partition(":")[0] in PROVIDERS or profile.base_url:
                for level, text in check_model(profile):
                    yield "FAIL" if level == "error" else "note", subject, text


def _attempt(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return "ok", subject, check()
    except LaunchError as error:
        return "FAIL", subject, str(error)
