"""What the shell may reach: the workspace, the user's toolchains, and what the user added."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from gg_core import ShellSettings
from gg_core.host import SYSTEM_PATH, Access, own_folders, trace, within
from gg_core.plugins.shell.layouts import layouts
from gg_core.plugins.shell.toolchains import base_interpreters, on_path


def shell_access(workspace: Path, settings: ShellSettings) -> Access:
    write = _granted(settings.write, [workspace, *settings.write])
    read = _granted(settings.read, [workspace, *write])
    chosen = _variables(settings.env)
    outer = {"PATH": SYSTEM_PATH, **os.environ, **chosen}
    writable = tuple(Path(trace(path)[0]) for path in (workspace, *write))
    found = on_path(tuple(outer.items()), writable)
    bases = base_interpreters(workspace, writable)
    env = {
        # An empty entry stands for the current folder, which is never what was meant.
        "PATH": ":".join(filter(None, outer["PATH"].split(":"))) or SYSTEM_PATH,
        "TERM": "dumb",
        **({} if settings.network else layouts().offline),
        **found.env,
        **chosen,
    }
    online = map(Path, layouts().online if settings.network else ())
    granted = (*read, *write)
    return Access(
        workspace,
        read=(*found.read, *bases.read, *online, *read),
        write=write,
        env=env,
        network=settings.network,
        scratch=tuple(path for path in found.scratch if not within(path, granted)),
        texts={path: text for path, text in found.texts.items() if not within(path, granted)},
    )


def _granted(paths: Iterable[str], writable: Iterable[str | Path]) -> tuple[Path, ...]:
    """Leaves out gg's own folders, and a path that a command could redirect with a link."""
    writable, own = tuple(writable), own_folders()
    granted = []
    for path in paths:
        real, links = trace(path)
        redirected = any(within(os.path.dirname(link), writable) for link in links)
        if not redirected and not within(real, own):
            granted.append(Path(path))
    return tuple(granted)


def _variables(entries: Iterable[str]) -> dict[str, str]:
    variables = {}
    for entry in entries:
        name, given, value = entry.partition("=")
        if given or name in os.environ:
            variables[name] = value if given else os.environ[name]
    return variables
