"""The `shell` module."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from gg_core import ApiError, Caller, Toolbox
from gg_core.plugins.shell.permissions import Need
from gg_core.plugins.workspace.paths import system_bytes

if TYPE_CHECKING:
    from gg_core.plugins.shell.shell import Report, Shell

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
        stderr: Its standard error, and then any notes, on lines that start with "gg:".
        timed_out: Whether it was killed for taking too long.
        stdout_path: If the standard output was cut, the file in /tmp that has all of it.
        stderr_path: The same for the standard error.
    """

    exit_code: int
    stdout: str
    stderr: str
    timed_out: bool
    stdout_path: str | None
    stderr_path: str | None


@frozen
class ProcessOutput:
    """A background process's status, and what it has printed since it was last read.

    Attributes:
        running: Whether it, or anything that it started, still runs.
        exit_code: Absent while it runs. A process that a signal ended has 128 plus its number.
        stdout: Its new standard output.
        stderr: Its new standard error, and then any notes, on lines that start with "gg:".
        stdout_path: If the standard output was cut, the file in /tmp that has all of it.
        stderr_path: The same for the standard error.
    """

    running: bool
    exit_code: int | None
    stdout: str
    stderr: str
    stdout_path: str | None
    stderr_path: str | None


@toolbox.operation("shell")
def run(
    caller: Caller, command: str, timeout_secs: float = 120, needs: list[Need] | None = None
) -> CommandResult:
    """Runs a shell command in the workspace, and waits for it to end.

    A command that fails or times out is a result, not an error. It shows you nothing: pass its
    output to `views.open_text`. Each stream keeps its first and last 15,000 bytes.

    Each command starts in the workspace, with no input. Files in /tmp and build caches last between
    commands. Whatever a command leaves running is killed, so start a server with `shell.start`.

    Args:
        command: The command line, for bash.
        timeout_secs: Seconds after which the command, and all that it started, is killed.
        needs: Permissions to ask the user for, if the run lacks them: network to download, and git
            to add, commit, branch or stash.

    Returns:
        The exit code and the output.

    Raises:
        invalid-argument: The command is empty, or the timeout is not positive.
        denied: The user did not allow what it needs.
    """
    _check_command(command)
    if not 0 < timeout_secs <= MAX_TIMEOUT_SECS:
        raise ApiError(
            "invalid-argument", f"`timeout_secs` must be above 0 and at most {MAX_TIMEOUT_SECS:,}"
        )
    done = _shell(caller).run(caller, command, timeout_secs, needs or [])
    assert done.status is not None
    return CommandResult(
        done.status, done.stdout, done.stderr, done.timed_out, done.stdout_path, done.stderr_path
    )


@toolbox.operation("shell")
def start(caller: Caller, command: str, needs: list[Need] | None = None) -> int:
    """Starts a command in the background, such as a server or a long build.

    It lasts across turns, until it ends, `shell.stop` ends it or the run ends. Later commands reach
    its ports on localhost, unless only one of the two may use the network.

    Args:
        command: The command line, for bash. It needs no "&".
        needs: Permissions to ask the user for, as in `shell.run`.

    Returns:
        The id to pass to `shell.read` and `shell.stop`.

    Raises:
        invalid-argument: The command is empty.
        denied: The user did not allow what it needs.
        limit-exceeded: 32 background processes are running already.
    """
    _check_command(command)
    return _shell(caller).start(caller, command, needs or [])


@toolbox.operation("shell")
def read(caller: Caller, id: int, wait_secs: float = 0, until: str | None = None) -> ProcessOutput:
    """Gives a background process's new output, and says whether it still runs.

    Args:
        id: What `shell.start` returned.
        wait_secs: The longest time to wait for the process to end.
        until: Text that ends the wait as soon as it is in the new output, such as "Listening".

    Returns:
        The status, and the output since the last read.

    Raises:
        not-found: No process of this run has that id.
    """
    if not 0 <= wait_secs <= MAX_TIMEOUT_SECS:
        raise ApiError("invalid-argument", f"`wait_secs` must be from 0 to {MAX_TIMEOUT_SECS:,}")
    return _output(_shell(caller).read(caller, id, wait_secs, until))


@toolbox.operation("shell")
def stop(caller: Caller, id: int) -> ProcessOutput:
    """Ends a background process and all that it started.

    They get SIGTERM, and are killed 2 seconds later. It is no error if they have ended already.

    Args:
        id: What `shell.start` returned.

    Returns:
        The exit code, and the output since the last read.

    Raises:
        not-found: No process of this run has that id.
    """
    return _output(_shell(caller).stop(caller, id))


def _shell(caller: Caller) -> Shell:
    # Imported late, since most launches of `gg exec` run no command.
    from gg_core.plugins.shell.shell import Shell

    return caller.run.instance(Shell)


def _output(report: Report) -> ProcessOutput:
    running = report.status is None
    return ProcessOutput(
        running, report.status, report.stdout, report.stderr, report.stdout_path, report.stderr_path
    )


def _check_command(command: str) -> None:
    if (size := len(system_bytes("command", command))) > MAX_COMMAND_BYTES:
        raise ApiError(
            "limit-exceeded",
            f"`command` takes {size:,} bytes, and the limit is {MAX_COMMAND_BYTES:,}; "
            "save a script with `files.write_file` and run that",
        )
