"""What an agent keeps outside its window."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from typing import Generic, TypeVar

import attrs
from attrs import frozen

from gg_core.schema.types import Json

Value = TypeVar("Value")


@frozen
class Section(Generic[Value]):
    """Values of one type, which the record stores under `name`. A plugin uses its own name."""

    name: str
    type: type[Value]

    def __getitem__(self, name: str | int) -> Key[Value]:
        return Key(self, str(name))


@frozen
class Key(Generic[Value]):
    section: Section[Value]
    name: str


@frozen
class Assignment:
    """One change to the state, from which the record rebuilds it. None deletes."""

    section: str
    key: str
    value: Json = None


_COUNTERS = Section("counters", int)


class State:
    """Typed values, in the order in which each key first appeared.

    Whatever is put here is recorded with the turn, copied by a fork and restored by a resume. It
    lives in a temporary database, since a long run's programs and archive outgrow memory.
    """

    def __init__(self) -> None:
        self._journal: dict[tuple[str, str], Assignment] = {}
        self._database = sqlite3.connect("", check_same_thread=False, isolation_level=None)
        self._database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -512;"
            "CREATE TABLE state (section, key, value, UNIQUE (section, key));"
            "CREATE INDEX by_section ON state (section); BEGIN"
        )

    def get(self, key: Key[Value]) -> Value | None:
        query = "SELECT value FROM state WHERE section = ? AND key = ?"
        row = self._database.execute(query, (key.section.name, key.name)).fetchone()
        return None if row is None else _typed(row[0], key.section)

    def items(
        self, section: Section[Value], *, newest_first: bool = False
    ) -> Iterator[tuple[str, Value]]:
        query = "SELECT key, value FROM state WHERE section = ? ORDER BY rowid"
        for key, value in self._database.execute(query + " DESC" * newest_first, (section.name,)):
            yield key, _typed(value, section)

    def put(self, key: Key[Value], value: Value | None) -> None:
        """Stores a value, or deletes the key if the value is None."""
        stored = json.loads(json.dumps(value, default=attrs.asdict))
        self.apply(Assignment(key.section.name, key.name, stored))

    def next_number(self, section: Section[Value]) -> int:
        """Returns a number, counting from 1, that this section has not been given before."""
        number = (self.get(_COUNTERS[section.name]) or 0) + 1
        self.put(_COUNTERS[section.name], number)
        return number

    def apply(self, change: Assignment) -> None:
        place = change.section, change.key
        self._journal[place] = change
        if change.value is None:
            self._database.execute("DELETE FROM state WHERE section = ? AND key = ?", place)
        else:
            query = (
                "INSERT INTO state VALUES (?, ?, ?) "
                "ON CONFLICT (section, key) DO UPDATE SET value = excluded.value"
            )
            self._database.execute(query, (*place, json.dumps(change.value)))

    def drain(self) -> tuple[Assignment, ...]:
        """Returns the changes since the last call, with only the last for each key."""
        changes, self._journal = self._journal, {}
        return tuple(changes.values())

    def copy_from(self, other: State) -> None:
        for section, key, value in other._database.execute("SELECT * FROM state ORDER BY rowid"):
            self.apply(Assignment(section, key, json.loads(value)))

    def close(self) -> None:
        self._database.close()


def _typed(stored: str, section: Section[Value]) -> Value:
    if type(value := json.loads(stored)) is section.type:
        return value
    import cattrs  # A short `gg exec` reads only counters, and need not wait for it.

    return cattrs.structure(value, section.type)
