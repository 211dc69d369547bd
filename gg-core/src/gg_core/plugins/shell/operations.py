"""The `shell` module."""

from __future__ import annotations

import os

from attrs import evolve, frozen

from gg_core import ApiError, Caller, Toolbox
from gg_core.host import Access, confine, run_process, trim
from gg_core.plugins.workspace.paths import system_bytes
from gg_core.plugins.workspace.repositories import protecting

# Both streams together fit one text view.
MAX_STREAM_BYTES = 30_000
# Linux takes at most 128 KiB in one argument.
MAX_COMMAND_BYTES = 120_000
MAX_TIMEOUT_SECS = 86_400

toolbox = Toolbox("shell", "Run commands in the workspace.", builtin=True)


@frozen
class CommandResult:
    """How a command ended, and what it printed.

    Attributes:
        exit_code: 0 for success. A command that a signal ended has 128 plus its number.
        stdout: Its standard output.
        stderr: Its standard error.
        timed_out: Whether it was killed for taking too long.
    """

    exit_code: int
    stdout: str
    stderr: str
    timed_out: bool


@toolbox.operation("shell")
def run(caller: Caller, command: str, timeout_secs: float = 120) -> CommandResult:
    """Runs a shell command in the workspace, and waits for it to end.

    A command that fails or times out is a result, not an error. It shows you nothing: pass its
    output to `views.open_text`. Each stream keeps its first and last 15,000 bytes.

    Each command starts afresh, with no input, and only its changes to the workspace last: its
    background processes, /tmp and home folder end with it. Unless the user has allowed more, it has
    no network, writes only to the workspace, and can read .git but not change it.

    Args:
        command: The command line, for bash.
        timeout_secs: Seconds after which the command, and all that it started, is killed.

    Returns:
        The exit code and the output.

    Raises:
        invalid-argument: The command is empty, or the timeout is not positive.
    """
    # Imported late, since most launches of `gg exec` run no command.
    from gg_core.plugins.shell.access import shell_access

    _check(command, timeout_secs)
    access = shell_access(caller.workspace, caller.run.config.shell)
    if caller.run.options.unconfined:
        return _run(caller, command, timeout_secs, access)
    with protecting(caller.workspace, access.write) as git:
        access = evolve(access, read=access.read + git.read, write=access.write + git.pinned)
        result = _run(caller, command, timeout_secs, access)
    if not git.notes:
        return result
    notes = trim("\n".join(f"gg: {note}" for note in git.notes), max_lines=5)
    return evolve(result, stderr=f"{result.stderr}\n{notes}\n".removeprefix("\n"))


def _run(caller: Caller, command: str, timeout: float, access: Access) -> CommandResult:
    shell = "/bin/bash" if os.path.exists("/bin/bash") else "/bin/sh"
    with confine(
        (shell, "-c", "--", command), access, unconfined=caller.run.options.unconfined
    ) as launch:
        done = run_process(launch, timeout=timeout, max_output=MAX_STREAM_BYTES, stop=caller.stop)
    return CommandResult(done.status, _fitted(done.stdout), _fitted(done.stderr), done.timed_out)


def _fitted(text: str) -> str:
    """U+FFFD takes three bytes for the one that it replaces, which can undo the bound."""
    return text if len(text.encode()) < MAX_STREAM_BYTES + 100 else text.replace("\ufffd", "?")


def _check(command: str, timeout_secs: float) -> None:
    if (size := len(system_bytes("command", command))) > MAX_COMMAND_BYTES:
        raise ApiError(
            "limit-exceeded",
            f"`command` takes {size:,} bytes, and the limit is {MAX_COMMAND_BYTES:,}; "
            "save a script with `files.write_file` and run that",
        )
    if not 0 < timeout_secs <= MAX_TIMEOUT_SECS:
        raise ApiError(
            "invalid-argument",
            f"`timeout_secs` must be above 0 and at most {MAX_TIMEOUT_SECS:,}",
        )
