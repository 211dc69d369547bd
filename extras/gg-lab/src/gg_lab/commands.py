"""The commands. `gg --help` imports this module, so each one imports its own libraries."""

from __future__ import annotations

import shlex
import sys
from pathlib import Path

import click

from gg_core import LaunchError
from gg_core.host import printable

_PATH = click.Path(path_type=Path)
_folder_option = click.option(
    "--in",
    "folder",
    type=_PATH,
    metavar="DIR",
    help="A study's results, or any folder of records. Default: your own runs.",
)
_format_option = click.option(
    "--format", "form", type=click.Choice(["table", "csv", "json"]), default="table"
)


def _warn(text: str) -> None:
    click.echo(f"gg: warn: {printable(text)}", err=True)


@click.command()
@click.option("--limit", "-n", type=click.IntRange(1), default=20, help="Default: 20.")
@_folder_option
@_format_option
def runs(limit: int, folder: Path | None, form: str) -> None:
    """List runs, newest first."""
    from gg_lab.listing import list_runs
    from gg_lab.tables import print_table

    print_table(list_runs(folder, limit, for_people=form == "table", warn=_warn), form, brief=True)


@click.command()
@click.argument("run")
@click.option("--output", "-o", type=_PATH, metavar="FILE", help="Default: RUN's id and .html.")
def report(run: str, output: Path | None) -> None:
    """Write a run as one HTML page.

    RUN is an id, a part of one, `last`, or the path of a record.
    """
    from gg_lab.report import write_report

    click.echo(printable(str(write_report(run, output))))


# A query may begin with a comment, which looks like an option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("sql")
@_folder_option
@_format_option
def query(sql: str, folder: Path | None, form: str) -> None:
    """Query the records with DuckDB's SQL.

    The tables are runs, agents, turns, programs, calls and trials. `DESCRIBE runs` lists a table's
    columns. With `-` for SQL, the query is read from standard input.
    """
    from gg_core.host import decode
    from gg_lab.query import run_query
    from gg_lab.tables import print_table

    text = decode(sys.stdin.buffer.read()) if sql == "-" else sql
    print_table(run_query(text, folder, warn=_warn), form)


@click.command()
@click.argument("file", type=_PATH)
@click.option("--out", type=_PATH, metavar="DIR", help="Default: FILE's stem and -results, here.")
@click.option("--jobs", "-j", type=click.IntRange(1), help="Trials at once. Default: one a CPU.")
@click.option("--max-cost", type=float, metavar="USD", help="In place of the file's maxCost.")
@click.option("--ray", metavar="ADDRESS", help="Run the trials on this Ray cluster.")
@click.option("--check", is_flag=True, help="Only check the file, the tasks and the launch.")
@click.option(
    "--unconfined",
    is_flag=True,
    help="Do not confine compilers, the shell and checks. Only for use inside a container.",
)
def study(
    file: Path,
    out: Path | None,
    jobs: int | None,
    max_cost: float | None,
    ray: str | None,
    check: bool,
    unconfined: bool,
) -> None:
    """Run each task with each model, variant and language, and compare the results.

    Run it again to continue: trials that were scored are kept.
    """
    from gg_lab.study import check_study, run_study
    from gg_lab.study.terminal import print_conclusion, showing_progress

    if ray == "":
        raise LaunchError("--ray needs the address of a cluster")
    if check:
        for line in check_study(file, jobs=jobs, ray=ray, unconfined=unconfined):
            click.echo(printable(line))
        return
    with showing_progress() as show:
        conclusion = run_study(
            file, out, jobs=jobs, max_cost=max_cost, ray=ray, unconfined=unconfined, on_step=show
        )
    print_conclusion(conclusion)
    sys.exit(not conclusion.complete)


@click.command()
@click.argument("name", metavar="SET", type=click.Choice(["aider-polyglot"]))
@click.argument("clone", type=_PATH)
@click.argument("out", type=_PATH)
def tasks(name: str, clone: Path, out: Path) -> None:
    """Turn a public set of exercises into tasks for a study.

    SET is aider-polyglot, CLONE is your clone of Aider-AI/polyglot-benchmark, and OUT is a new
    folder.
    """
    from gg_lab.task_sets.polyglot import write_tasks

    counts = write_tasks(clone, out)
    languages = ", ".join(f"{count} {language}" for language, count in counts.items())
    install, study_file = (shlex.quote(str(out / file)) for file in ("install.sh", "study.toml"))
    lines = (
        f"Wrote {counts.total()} tasks: {languages}.",
        "The exercises are copyright Exercism, and were chosen for Aider's polyglot benchmark.",
        "Next, download their test libraries, choose a model in study.toml, and run it:",
        f"  sh {install}",
        f"  gg study {study_file}",
    )
    click.echo(printable("\n".join(lines)))


@click.command()
@click.argument("run")
@click.option("--format", "form", type=click.Choice(["atif"]), default="atif")
@click.option("--output", "-o", type=_PATH, metavar="FILE", help="Default: standard output.")
def export(run: str, form: str, output: Path | None) -> None:
    """Write a run in the Agent Trajectory Interchange Format.

    RUN is an id, a part of one, `last`, or the path of a record.
    """
    from gg_lab.atif import export_atif, write_atif

    if output:
        click.echo(printable(str(write_atif(run, output))))
    else:
        click.echo(export_atif(run))


COMMANDS: list[click.Command] = [runs, report, query, study, tasks, export]
