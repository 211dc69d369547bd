"""Says what a call can do to the workspace's files."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto

from gg_core import Table

_PATH_PARAMETERS = ("path", "source", "destination")


class Changes(Enum):
    NOTHING = auto()
    NAMED_FILES = auto()
    ANYTHING = auto()


def changes_of(table: Table, operation_id: str) -> Changes:
    """Classifies a call. A command, a user's tool or an MCP server may change anything."""
    operation = table.operations[operation_id]
    if operation.module == "shell" or not table.bound[operation.module].module.builtin:
        return Changes.ANYTHING
    return Changes.NAMED_FILES if operation.capability == "write-file" else Changes.NOTHING


def named_files(arguments: Mapping[str, object]) -> list[str]:
    return [str(arguments[name]) for name in _PATH_PARAMETERS if name in arguments]
