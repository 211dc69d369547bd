"""The data that gg and an arm hand each other."""

from __future__ import annotations

from pathlib import Path

from attrs import frozen

from gg_core.schema.failures import Refusal
from gg_core.schema.naming import Naming
from gg_core.schema.table import Module

API_VERSION = 1


@frozen
class ArmInfo:
    id: str
    title: str
    """The language's name, as prose writes it."""
    extensions: tuple[str, ...]
    """The files' extensions, with their dots. A program's file takes the first."""
    naming: Naming
    prompt: str
    """What is particular to this arm, for the system prompt: two paragraphs at most."""
    api_version: int
    """The version of this API that the arm was written for, as a literal number."""
    preferred: bool = False
    """Whether this arm is chosen when several are installed and the user names none."""


@frozen
class ToolchainStatus:
    ready: bool
    detail: str
    """One line: the toolchain's name and version, or what is missing and how to get it."""
    installable: bool = True
    """False when the user must install what is missing. `detail` then refuses the launch."""


@frozen
class Sdk:
    """A rendered SDK in the cache."""

    modules: tuple[Module, ...]
    """The table, with the cross-references in its documentation in this arm's spelling."""
    folder: Path
    """What `gg_render_sdk` gave. Read-only."""
    digest: str
    """The key for anything built from the SDK. It changes with the table and the arm's files."""


@frozen
class CodeModule:
    """A skill's or a memory's code."""

    name: str
    """A legal table name, such as `csv_tools`."""
    path: Path
    """The author's text, as a read-only file in `folder` that is called after the module."""
    folder: Path
    """Where the arm builds the module. It stays for as long as any program may use the module."""


@frozen
class Program:
    """A model's program."""

    path: Path
    """The model's bytes, as a read-only file in `folder`."""
    folder: Path
    """This preparation's own folder. It is removed after any failure has been rendered."""
    modules: tuple[CodeModule, ...] = ()
    """The wrapped modules that the program may import."""
    check_only: bool = False
    """The program will not run, so an arm that leaves compiling to its guest must do it now."""

    @property
    def source(self) -> str:
        # It is read as bytes, since reading text would translate line endings.
        return self.path.read_bytes().decode()


@frozen
class Rejection:
    """The compiler's own words about a program or a module, trimmed."""

    text: str
    line: int | None = None
    """The first line of the program or module that the compiler blamed."""
    refusals: tuple[Refusal, ...] = ()
    """What the program asked for that the sandbox lacks, such as a package."""
