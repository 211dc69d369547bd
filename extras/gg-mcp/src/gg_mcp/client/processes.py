"""Where a server's process starts, and with what. The workspace has no say in either.

A server is not confined, and an agent can write the workspace. `npx`, `uv run` and `python -m`
all look in their working folder for what to run, and a project often has a folder on `PATH`.
"""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from attrs import evolve

from gg_core import runs_folder
from gg_core.arm import digest
from gg_mcp.client.settings import Command

ANCESTORS = "GG_MCP_ANCESTORS"
"""Names the commands that gg is already inside, since `gg mcp` may be among its own servers."""

_INTERPRETER = re.compile(r"python[\d.]*|node|ruby|bash|sh")
_SCRIPT = re.compile(r"[^-].*\.(py|[cm]?[jt]s|rb|sh)")
_RELATIVE = re.compile(r"\.\.?(/|$)")


class UnstartableError(Exception):
    """A command cannot start. The arguments are the key at fault, and what is wrong with it."""


def variables_for(workspace: Path) -> dict[str, str]:
    """Returns the variables that `${NAME}` can refer to."""
    folders = os.environ.get("PATH", os.defpath).split(os.pathsep)
    path = [each for each in folders if os.path.isabs(each) and not _inside(each, workspace)]
    named = {"userHome": str(Path.home()), "workspaceFolder": str(workspace.resolve())}
    return {**os.environ, **named, "PATH": os.pathsep.join(path)}


def is_ancestor(command: Command) -> bool:
    return _identity(command) in os.environ.get(ANCESTORS, "").split()


def resolved(
    command: Command, module: str, folder: Path, workspace: Path, variables: Mapping[str, str]
) -> Command:
    """Returns the command with absolute program and folder. `folder` is the configuration's."""
    args = command.args
    if command.cwd:
        cwd = base = folder / os.path.expanduser(command.cwd)
        if not cwd.is_dir():
            raise UnstartableError("cwd", f'"{cwd}" is not a folder')
    elif _inside(folder, workspace):
        cwd, base, args = (
            runs_folder().parent / "mcp" / module,
            folder,
            _with_absolute_paths(command, folder),
        )
        try:
            cwd.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            cwd.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UnstartableError("cwd", f"cannot make {cwd}: {error.strerror}") from None
    else:
        cwd = base = folder
    ancestors = f"{os.environ.get(ANCESTORS, '')} {_identity(command)}".strip()
    env = {"PATH": variables["PATH"], **command.env, ANCESTORS: ancestors}
    program = _program(command.program, base, env["PATH"])
    return evolve(command, program=program, args=args, env=env, cwd=str(cwd))


def _program(name: str, base: Path, path: str) -> str:
    wanted = str(base / os.path.expanduser(name)) if "/" in name else name
    if found := shutil.which(wanted, path=path):
        return os.path.abspath(found)
    if len(words := name.split()) > 1 and not os.path.isdir(os.path.dirname(wanted)):
        why = f'there is no program "{words[0]} ..."; arguments go in args'
    elif "/" in name:
        why = f'"{wanted}" is not a program'
    elif hidden := shutil.which(name):
        why = f'"{name}" is only in the workspace, which is not searched; if you trust it, write '
        why += f'"{os.path.abspath(hidden)}"'
    else:
        why = f'there is no program "{name}" on PATH'
    raise UnstartableError("command", why)


def _with_absolute_paths(command: Command, folder: Path) -> tuple[str, ...]:
    """Returns the arguments, with those that are plainly relative paths made absolute."""
    args = [str(folder / arg) if _RELATIVE.match(arg) else arg for arg in command.args]
    if _INTERPRETER.fullmatch(os.path.basename(command.program)):
        for index, arg in enumerate(args):
            if _SCRIPT.fullmatch(arg):
                args[index] = str(folder / arg)
            if arg in ("-m", "-c", "-e") or not arg.startswith("-"):
                break
    return tuple(args)


def _inside(path: str | Path, workspace: Path) -> bool:
    root = workspace.resolve()
    # No agent can work in a folder that holds gg's own, but `gg docs` can be run from one.
    if runs_folder().is_relative_to(root):
        return False
    return any(
        Path(form(path)).is_relative_to(root) for form in (os.path.abspath, os.path.realpath)
    )


def _identity(command: Command) -> str:
    return digest(command.program, *command.args)
