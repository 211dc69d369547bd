"""Draws a folder as an indented tree of bounded size."""

from __future__ import annotations

from collections import deque

from gg_core.host import counted
from gg_core.plugins.workspace.paths import Place, explained, quoted
from gg_core.plugins.workspace.walking import Folder, Listing, folder_at, listed

MAX_TREE_BYTES = 24 << 10
MAX_TOP_ENTRIES = 200
MAX_FOLDER_ENTRIES = 50

_INDENT = "  "
_ROOM_FOR_COUNTS = 80

_Row = tuple[str, Folder | None]


def draw(place: Place, depth: int) -> str:
    """Fills one level before the next, so that what the size limit drops is the deepest part."""
    top = folder_at(place)
    rows: dict[tuple[str, ...], list[_Row]] = {}
    waiting, room, ignored = deque([(top, 1)]), MAX_TREE_BYTES, 0
    while waiting and room > 0:
        folder, level = waiting.popleft()
        with explained(place):
            try:
                with listed(folder) as listing:
                    rows[folder.parts], room = _rows(listing, level, room)
                    ignored += listing.ignored
            except OSError:
                if folder is top:
                    raise
                rows[folder.parts] = [("… cannot be read", None)]
                room -= _ROOM_FOR_COUNTS
        if level < depth:
            waiting += [(child, level + 1) for _, child in rows[folder.parts] if child]

    unopened = {folder.parts for folder, _ in waiting}
    lines = [f"{_shown(place.name)}/"]

    def add(folder: Folder, level: int) -> None:
        for text, child in rows.get(folder.parts, ()):
            cut = child and child.parts in unopened
            lines.append(_INDENT * level + text + (" …" if cut else ""))
            if child:
                add(child, level + 1)

    add(top, 1)
    if unopened:
        lines.append(f"… {counted(len(unopened), 'folder')}, marked …, did not fit")
    if ignored:
        lines.append(f"… ignore files hide {counted(ignored, 'name')}")
    return "\n".join(lines)


def _rows(listing: Listing, level: int, room: int) -> tuple[list[_Row], int]:
    most = MAX_TOP_ENTRIES if level == 1 else MAX_FOLDER_ENTRIES
    # Folders come first, but leave the files half of the rows if they need them.
    folders = listing.subfolders[: max(most // 2, most - len(listing.files))]
    wanted: list[_Row] = [(f"{_shown(each.parts[-1])}/", each) for each in folders]
    for entry in listing.files[: most - len(folders)]:
        mark = "" if entry.is_file(follow_symlinks=False) else "@" if entry.is_symlink() else "|"
        wanted.append((_shown(entry.name) + mark, None))
    rows: list[_Row] = []
    for text, child in wanted:
        if room > 0:
            rows.append((text, child))
            room -= len(text.encode()) + len(_INDENT) * level + 1
    shown = sum(child is not None for _, child in rows)
    left = {
        "folder": len(listing.subfolders) - shown,
        "file": len(listing.files) - len(rows) + shown,
    }
    if counts := [counted(count, noun) for noun, count in left.items() if count]:
        rows.append((f"… {' and '.join(counts)}", None))
        room -= _ROOM_FOR_COUNTS
    return rows, room


def _shown(name: str) -> str:
    """Escapes a name, so that it cannot forge a line of the tree."""
    return name if name.isprintable() else quoted(name.encode(errors="replace").decode())
