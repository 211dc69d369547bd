"""The `memories` module: notes and code that the model writes for itself."""

from __future__ import annotations

import itertools
import json
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from attrs import asdict, frozen

from gg_core import (
    MAX_PROGRAM_BYTES,
    MAX_TEXT_VIEW_BYTES,
    ApiError,
    Band,
    Caller,
    Message,
    MessageHeading,
    Problem,
    PromptSection,
    RunContext,
    Section,
    Setting,
    Toolbox,
    check_size,
    hookimpl,
)
from gg_core.host import cut_line, decode
from gg_core.plugins.code_modules import check_code, load_code, unload_code
from gg_core.plugins.workspace.paths import leads_outside

FORMAT = 1
MEMORIES_LISTED = 50
FOLDER = Setting("memories_dir", str, "agent")

_NAME = re.compile(r"\w[\w .-]{0,63}")
_SUFFIX = ".memory.json"

toolbox = Toolbox("memories", "Keep notes and code modules for later.", builtin=True)


@frozen
class Memory:
    body: str
    code: str | None = None
    language: str | None = None


_MEMORIES = Section("memories", Memory)
"""Where memories are kept when the profile names no folder."""


@frozen
class MemoryHit:
    """A memory that a search found.

    Attributes:
        name: What `memories.use_memory` takes.
        summary: The first line of its body.
        has_code: Whether it holds a module in your language.
    """

    name: str
    summary: str
    has_code: bool


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@hookimpl
def gg_register_settings() -> list[Setting[str]]:
    return [FOLDER]


@hookimpl
def gg_check_config(run: RunContext) -> Iterator[Problem]:
    for name, profile in run.config.agents.items():
        if (folder := FOLDER.of(profile)) and (path := run.config.path(folder)).is_file():
            yield f"agents.{name}.memoriesDir", f'"{path}" is not a folder'


@hookimpl
def gg_prompt_sections(caller: Caller) -> Iterator[PromptSection | MessageHeading]:
    if caller.agent.holds_module("memories"):
        yield MessageHeading("Memory:")
        if folder := FOLDER.of(caller.agent.profile):
            stored = stored_names(caller.run.config.path(folder))
            names = ", ".join(itertools.islice(stored, MEMORIES_LISTED))
            yield PromptSection(
                "Memories last across runs." + f" Stored now: {names}." * bool(names)
            )


@toolbox.operation("memories")
def write_memory(caller: Caller, name: str, body: str, code: str | None = None) -> None:
    """Stores a memory outside your window, in place of any of the same name.

    Args:
        name: Up to 64 letters, digits, spaces, dots, dashes and underscores.
        body: The note, with a summary as its first line.
        code: A library module in your language, with documentation comments and no entry point.

    Raises:
        invalid-argument: The name is not legal, or the code does not compile.
        limit-exceeded: The body is over 65,536 bytes.
    """
    _check_name(name)
    check_size("the body", body, MAX_TEXT_VIEW_BYTES)
    memory = Memory(body)
    if code:
        check_size("the code", code, MAX_PROGRAM_BYTES)
        check_code(caller, _owner(name), name, code)
        memory = Memory(body, code, caller.language.info.id)
    _store(caller, name, memory)


@toolbox.operation("memories")
def use_memory(caller: Caller, name: str) -> None:
    """Loads a memory.

    A note arrives on your next turn. For a memory with code, the documentation of its functions
    arrives instead, and later programs can import its module. Use it again after revising it.

    Args:
        name: The memory's name.

    Raises:
        not-found: There is no such memory.
    """
    memory = _fetch(caller, name)
    if memory.code is not None and memory.language == caller.language.info.id:
        load_code(caller, _owner(name), name, memory.code, memory.body)
        return
    unload_code(caller, _owner(name))
    body = memory.body
    if memory.code is not None:
        body += f"\n\nThis memory's code is for the {memory.language} arm, so it was not loaded."
    caller.window.open(Message(f"Memory: {name}", body, Band.MEMORIES, name), only_if_changed=True)


@toolbox.operation("memories")
def search_memories(caller: Caller, query: str | None = None) -> list[MemoryHit]:
    """Finds the memories whose name, body or code has every word of a query.

    Args:
        query: The words, in any case. Without it, every memory is listed.
    """
    words, hits = (query or "").casefold().split(), []
    folder = _folder(caller)
    for name in stored_names(folder) if folder else [n for n, _ in caller.state.items(_MEMORIES)]:
        try:
            _check_name(name)
            memory = _fetch(caller, name)
        except ApiError as error:
            memory = Memory(f"Unreadable: {error.message}")
        text = f"{name} {memory.body} {memory.code or ''}".casefold()
        if all(word in text for word in words):
            summary = cut_line(memory.body.strip().partition("\n")[0], 200)
            hits.append(MemoryHit(name, summary, memory.language == caller.language.info.id))
    return hits


@toolbox.operation("memories")
def delete_memory(caller: Caller, name: str) -> None:
    """Deletes a memory, and takes its note, module and documentation from your window.

    Args:
        name: The memory's name.

    Raises:
        not-found: There is no such memory.
    """
    _fetch(caller, name)
    _store(caller, name, None)
    unload_code(caller, _owner(name))
    caller.window.close(lambda band, selector: band is Band.MEMORIES and selector == name)


def stored_names(folder: Path) -> Iterator[str]:
    return (path.name.removesuffix(_SUFFIX) for path in sorted(folder.glob(f"*{_SUFFIX}")))


def _folder(caller: Caller) -> Path | None:
    written = FOLDER.of(caller.agent.profile)
    folder = caller.run.config.path(written) if written else None
    if folder and leads_outside(caller.workspace, folder):
        raise ApiError("denied", "the folder of memories is a link out of the workspace")
    return folder


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        allowed = "up to 64 letters, digits, spaces, dots, dashes and underscores"
        raise ApiError("invalid-argument", f'the name "{name[:100]}" must be {allowed}')


def _owner(name: str) -> str:
    return f'the memory "{name}"'


def _fetch(caller: Caller, name: str) -> Memory:
    folder = _folder(caller)
    if folder is None:
        if stored := caller.state.get(_MEMORIES[name]):
            return stored
    elif _NAME.fullmatch(name) and (path := folder / f"{name}{_SUFFIX}").exists():
        return _read(path)
    raise ApiError("not-found", f'there is no memory "{name[:100]}"')


def _read(path: Path) -> Memory:
    try:
        # A folder in the workspace is within a shell's reach, and a link could lead out of it.
        if path.is_symlink() or not path.is_file():
            raise ValueError("it is not a regular file")
        stored = json.loads(decode(path.read_bytes()))
        if stored["format"] > FORMAT:
            raise ValueError("a newer gg wrote it")
        code, language = stored.get("code"), stored.get("language")
        if not all(isinstance(each, str | None) for each in (code, language)):
            raise ValueError("its code and its language must be strings")
        return Memory(str(stored["body"]), code, language)
    except (ValueError, KeyError, TypeError) as error:
        raise ApiError("io-error", f'the file "{path.name}" is not a memory: {error}') from None


def _store(caller: Caller, name: str, memory: Memory | None) -> None:
    folder = _folder(caller)
    if folder is None:
        caller.state.put(_MEMORIES[name], memory)
    elif memory is None:
        (folder / f"{name}{_SUFFIX}").unlink()
    else:
        folder.mkdir(parents=True, exist_ok=True)
        text = json.dumps({"format": FORMAT, **asdict(memory)}, indent=2, ensure_ascii=False)
        with tempfile.TemporaryDirectory(prefix=".writing-", dir=folder) as scratch:
            Path(scratch, "memory").write_text(text + "\n", encoding="utf-8")
            os.replace(Path(scratch, "memory"), folder / f"{name}{_SUFFIX}")
