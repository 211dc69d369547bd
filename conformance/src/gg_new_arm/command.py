"""Writes the package from which a new arm starts."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import click

from gg_core.arm import render_template

HERE = Path(__file__).parent
JOBS = (
    "__init__",
    "plugin",
    "naming",
    "toolchain",
    "sdk",
    "opening",
    "prepare",
    "failure",
    "catalogue",
)


@click.command("new-arm")
@click.argument("name")
@click.option(
    "--extension", metavar=".EXT", help="A program's file extension. The default is .NAME."
)
@click.option("--comment", default="//", show_default=True, help="What starts a line comment.")
def new_arm(name: str, extension: str | None, comment: str) -> None:
    """Write the package gg-arm-NAME, from which an arm for another language starts."""
    extension = f".{(extension or name).removeprefix('.')}".lower()
    if not re.fullmatch("[a-z][a-z0-9]{0,39}", name):
        raise click.UsageError("NAME must be lower-case letters and digits, such as lua or csharp")
    if not re.fullmatch(r"\.[a-z0-9]{1,40}", extension):
        raise click.UsageError("--extension must be a dot with letters and digits, such as .lua")
    if not re.fullmatch("[!-~]{1,8}", comment):
        raise click.UsageError("--comment must be a few ASCII characters, such as # or --")
    folder = Path(f"gg-arm-{name}")
    try:
        folder.mkdir()
        for path, text in _files(name, extension, comment):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
    except OSError as error:
        raise click.UsageError(f"cannot write {error.filename}: {error.strerror}") from None
    click.echo(f"Wrote {folder}. Install it, and the gates will say what to write next:\n")
    click.echo(f"  pip install -e ./{folder}\n  gg-conformance --arm {name}")


def _files(name: str, extension: str, comment: str) -> Iterator[tuple[str, str]]:
    package = f"src/gg_arm_{name}"
    paths = ["README.md", "pyproject.toml", ".github/workflows/gates.yml"]
    paths += [f"{package}/gates/gates.toml", *(f"{package}/{job}.py" for job in JOBS)]
    values = {"name": name, "extension": extension, "comment": comment}
    for path in paths:
        yield path, render_template("gg_new_arm", f"{Path(path).name}.jinja", **values)
    for program, task in tomllib.loads((HERE / "programs.toml").read_text("utf-8")).items():
        yield f"{package}/gates/{program}{extension}", f"{comment} UNWRITTEN: {task}\n"
