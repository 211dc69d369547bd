"""What a checkpoint knows of one path, and how that changed."""

from __future__ import annotations

import stat
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["added", "modified", "deleted"]


class Entry(NamedTuple):
    """A file, a link or a folder."""

    mode: int
    size: int = 0
    modified_ns: int = 0
    digest: str = ""
    """The key of a file's contents or a link's target, if the store has them."""

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)

    @property
    def restorable(self) -> bool:
        return bool(self.digest) or self.is_folder


class Change(NamedTuple):
    path: str
    before: Entry | None
    after: Entry | None

    @property
    def files(self) -> tuple[Entry | None, Entry | None]:
        """Both sides, with a folder counted as nothing."""
        before, after = (None if each and each.is_folder else each for each in self[1:])
        return before, after


def same(one: Entry | None, other: Entry | None) -> bool:
    if one is None or other is None:
        return one is other
    if one.digest and other.digest:
        return (one.mode, one.digest) == (other.mode, other.digest)
    return (one.mode, one.size, one.modified_ns) == (other.mode, other.size, other.modified_ns)


def combined(changes: Iterable[Change]) -> list[Change]:
    """Returns the net effect of a series of changes, in the order of the paths."""
    net: dict[str, Change] = {}
    for change in changes:
        net[change.path] = net.get(change.path, change)._replace(after=change.after)
    return [net[path] for path in sorted(net) if not same(net[path].before, net[path].after)]


def kinds(changes: Iterable[Change]) -> dict[str, Kind]:
    """Returns what happened to each file and link."""
    found: dict[str, Kind] = {}
    for change in changes:
        before, after = change.files
        if before and after:
            found[shown(change.path)] = "modified"
        elif before or after:
            found[shown(change.path)] = "deleted" if before else "added"
    return found


def shown(path: str) -> str:
    return path.encode(errors="surrogateescape").decode(errors="replace")


def packed(entry: Entry | None) -> str | None:
    return " ".join(map(str, entry)) if entry else None


def unpacked(text: str | None) -> Entry | None:
    if text is None:
        return None
    mode, size, modified, digest = text.split(" ")
    return Entry(int(mode), int(size), int(modified), digest)
