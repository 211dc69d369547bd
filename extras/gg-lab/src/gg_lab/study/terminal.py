"""Prints a study for a person to watch."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.text import Text

from gg_core.host import printable
from gg_lab.figures import UNKNOWN, counted, dollars, number, percent
from gg_lab.study import Conclusion, Step
from gg_lab.study.comparison import Group
from gg_lab.tables import Table, print_table

_STYLES = {"passed": "green", "failed": "red", "fault": "yellow", "unfinished": "dim"}
_FIGURES = ("passed", "rate", "95% interval", "requests/pass", "tokens/pass", "cost/pass")


@contextlib.contextmanager
def showing_progress() -> Iterator[Callable[[Step], None]]:
    """Yields a function that prints each trial on standard error, with a bar at a terminal."""
    console = Console(stderr=True, highlight=False, soft_wrap=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}")
    bar = Progress(*columns, console=console, transient=True)
    task = bar.add_task("")

    def show(step: Step) -> None:
        spent = f"{dollars(step.spent)} spent" if step.spent else ""
        bar.update(task, completed=step.done, total=step.total, description=spent)
        if (result := step.result) is None:
            kept = f"; {step.done:,} were scored earlier" if step.done else ""
            console.print(f"Running {counted(step.total - step.done, 'trial')}{kept}")
            if console.is_terminal:
                bar.start()
            return
        why = "" if result.verdict == "passed" else f": {result.reason}"
        console.print(
            Text.assemble(
                f"{step.done:>{len(str(step.total))}}/{step.total} ",
                (f"{result.verdict:<11}", _STYLES[result.verdict]),
                printable(result.name + why),
            )
        )

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


def print_conclusion(study: Conclusion) -> None:
    varied = any(group.variant for group in study.groups)
    columns = ("model", "variant" if varied else "language", *_FIGURES, "faults")
    print_table(Table(columns, [_row(g) for g in study.groups], frozenset(_FIGURES)), "table")
    click.echo()
    for line in (*(each.sentence for each in study.differences), *study.selection.lines):
        click.echo(printable(line))
    if mixed := study.mixed_versions:
        heading = "These trials were run by different versions. For one version, use a new --out."
        click.echo(printable("\n  ".join([heading, *mixed])))
    if any(result.scripted for result in study.results):
        click.echo("Scripted replies test the machinery. They compare no language and no model.")
    if study.spent:
        click.echo(f"Spent {dollars(study.spent)} in all.")
    if left := sum(not result.scored for result in study.results):
        how = "Raise the cost ceiling and run" if study.ceiling_reached else "Run"
        click.echo(f"{counted(left, 'trial')} without a score. {how} the study again to go on.")
    click.echo(printable(str(study.page)))


def _row(group: Group) -> tuple[str | int, ...]:
    return (
        group.model,
        group.name,
        f"{group.count('passed')}/{len(group.scored)}",
        percent(group.pass_rate),
        " to ".join(map(percent, group.interval)) if group.interval else UNKNOWN,
        number(group.requests_per_pass, 1),
        number(group.tokens_per_pass),
        dollars(group.cost_per_pass),
        group.count("fault"),
    )
