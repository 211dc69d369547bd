"""A task: a prompt, a starting workspace and a check."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen

from gg_core import LaunchError
from gg_core.arm import digest
from gg_core.host import decode
from gg_lab.study.bundles import Bundle, pack
from gg_lab.study.documents import Key, is_positive, is_text, read_keys, refuse

MAX_PROMPT_BYTES = 1 << 20
MAX_CHECK_SECS = 86_400

_KEYS = {
    "check": Key("a shell command", is_text, required=True),
    "timeoutSecs": Key(
        f"a number above 0 and at most {MAX_CHECK_SECS:,}",
        lambda value: is_positive(value) and value <= MAX_CHECK_SECS,
    ),
    "needs": Key(
        "a table with a shell command for each tool",
        lambda value: isinstance(value, dict) and all(map(is_text, value.values())),
    ),
    "libraries": Key("the path of a folder", lambda value: is_text(value) and "\0" not in value),
}


@frozen
class Task:
    name: str
    prompt: str
    command: str
    timeout_secs: float
    workspace: Bundle
    check: Bundle
    """The files that the command needs. They reach the disk only after the agent has ended."""
    solution: Bundle | None
    """Files that make the check pass when they are laid over the workspace."""
    needs: Mapping[str, str] = field(factory=dict)
    """Each tool that the check uses, with a command that succeeds where it is installed."""
    libraries: str | None = None
    """A folder that the agent's shell and the check may read. It is not sent to workers."""

    @property
    def fingerprint(self) -> str:
        files = (self.workspace.fingerprint, self.check.fingerprint)
        return digest(self.name, self.prompt, self.command, str(float(self.timeout_secs)), *files)


def read_task(folder: Path) -> Task:
    problems: list[str] = []
    values = read_keys(folder / "task.toml", _KEYS, problems)
    prompt, file = "", folder / "prompt.md"
    if not file.is_file() or file.stat().st_size > MAX_PROMPT_BYTES:
        problems.append(f"prompt.md: must be a file of at most {MAX_PROMPT_BYTES:,} bytes")
    else:
        try:
            prompt = decode(file.read_bytes()).replace("\r\n", "\n").strip()
        except OSError as error:
            raise LaunchError(f"cannot read {file}: {error.strerror}") from None
        if not prompt:
            problems.append("prompt.md: is empty")
    libraries = (folder / values["libraries"]).resolve() if "libraries" in values else None
    if libraries and folder.resolve().is_relative_to(libraries):
        problems.append("libraries: holds the task, and would show the agent its check")
    refuse(folder, problems)
    workspace, check, solution = (
        pack(folder / name) if (folder / name).exists() else None
        for name in ("workspace", "check", "solution")
    )
    timeout = values.get("timeoutSecs", 120)
    return Task(
        folder.name,
        prompt,
        values["check"],
        timeout,
        workspace or Bundle(),
        check or Bundle(),
        solution,
        values.get("needs", {}),
        str(libraries) if libraries else None,
    )
