"""The configuration's shape. Its keys are these fields in camelCase."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Generic, Literal, TypeAlias, TypeVar, cast

from attrs import evolve, field, frozen

from gg_core.config.shell import ShellSettings
from gg_core.schema.execution import Limits

MAIN = "main"

Value = TypeVar("Value")
Problem: TypeAlias = tuple[str, str]
"""The place of a mistake in the configuration, and what is wrong there."""


@frozen
class DocViewTypes:
    """Which of a function's types open beside its page."""

    return_: bool = True
    parameters: bool = True
    errors: bool = True


@frozen
class Profile:
    """One kind of agent. None leaves the choice to gg."""

    language: str | None = None
    model: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    script: str | None = None
    context_window: int | None = None
    max_output_tokens: int | None = None
    reasoning: Literal["off", "low", "medium", "high"] | None = None
    pictures: bool | None = None
    role: Literal["worker", "reviewer"] = "worker"
    instructions: str = ""
    capabilities: tuple[str, ...] | None = None
    operations: tuple[str, ...] | None = None
    doc_view_types: DocViewTypes = DocViewTypes()
    extensions: Mapping[str, object] = field(factory=dict)
    """The values of plugins' keys, which `Setting.of` reads."""


@frozen
class Ceilings:
    """The limits on one program, and those that all the agents of a run share."""

    timeout_secs: float = Limits().timeout_secs
    max_memory_bytes: int = Limits().max_memory_bytes
    max_turns: int = 100
    max_consecutive_errors: int = 10
    max_run_secs: float | None = None
    max_cost: float | None = None


@frozen
class Config:
    agents: Mapping[str, Profile] = field(factory=dict)
    limits: Ceilings = Ceilings()
    shell: ShellSettings = ShellSettings()
    extensions: Mapping[str, object] = field(factory=dict)
    """The values of plugins' keys, which `Setting.of` reads."""
    folder: Path = field(factory=Path.cwd)
    """What a relative path in the file is relative to."""

    def path(self, written: str) -> Path:
        """Returns the absolute form of a path that the configuration gives."""
        return Path(os.path.abspath(self.folder / os.path.expanduser(written)))


@frozen
class Setting(Generic[Value]):
    """A key that a plugin adds to the configuration."""

    key: str
    type: type[Value]
    """An annotation, as for an operation's parameter. A record's keys are camelCase."""
    scope: Literal["run", "agent"] = "run"
    option: str | None = None
    """A line of help. With it, the key is also a command-line option and a Python keyword."""
    is_path: bool = False
    """Whether the option names a file, which is then relative to the current folder."""
    private: bool = False
    """Whether the value may hold a secret, so that the record leaves it out."""

    def of(self, holder: Config | Profile) -> Value | None:
        """Returns the value that the run's configuration or a profile gives, if there is one."""
        return cast("Value | None", holder.extensions.get(self.key))


@frozen
class Options:
    """What a command line says. Each option overrides the configuration, for the main agent."""

    config: str | None = None
    language: str | None = None
    model: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    script: str | None = None
    context_window: int | None = None
    timeout_secs: float | None = None
    max_turns: int | None = None
    max_run_secs: float | None = None
    max_cost: float | None = None
    shell: ShellSettings = ShellSettings()
    unconfined: bool = False
    settings: Mapping[str, str] | None = None
    """The options that plugins added, by the key of their `Setting`."""

    def anchored(self) -> Options:
        """Returns the options with absolute paths, so that they mean the same from any folder."""

        def absolute(path: str) -> str:
            return os.path.abspath(os.path.expanduser(path))

        read, write = (tuple(map(absolute, paths)) for paths in (self.shell.read, self.shell.write))
        return evolve(
            self,
            config=self.config and absolute(self.config),
            script=self.script and absolute(self.script),
            shell=evolve(self.shell, read=read, write=write),
        )

    def without_secrets(self) -> Options:
        """Returns the options for the record, without variables' values or a URL's password."""
        names = tuple(entry.partition("=")[0] for entry in self.shell.env)
        url = self.base_url and re.sub(r"(?<=//)[^/]*@|\?.*", "", self.base_url)
        return evolve(self, base_url=url, shell=evolve(self.shell, env=names))
