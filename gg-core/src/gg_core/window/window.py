"""One agent's window."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from attrs import evolve, frozen

from gg_core.schema.failures import ApiError
from gg_core.window.items import Band, Item, Message, Reply, Result, band_of, tokens_of

MAX_PENDING_BYTES = 64 << 20
MAX_PENDING_VIEWS = 10_000
PICTURE_RETIRED = "The picture was removed from this older copy. The live view is further down."

Key: TypeAlias = tuple[Band, str, str]


@frozen
class Change:
    """One step of a window's history, from which the record rebuilds it.

    It puts one item at `id`, or retires the view there, or else removes what is there.
    """

    id: int
    message: Message | None = None
    reply: Reply | None = None
    result: Result | None = None
    retire: bool | None = None

    @property
    def item(self) -> Item | None:
        return self.message or self.reply or self.result


class Window:
    """Items in the order in which they were sent, and the views that this turn has opened.

    A view takes effect at `flush`, so one that is opened and closed in a turn leaves no trace.
    Every text that gg adds passes through `conceal`.
    """

    def __init__(self, conceal: Callable[[str], str] = str) -> None:
        self._conceal = conceal
        self._items: dict[int, Item] = {}
        self._live: dict[Key, int] = {}
        self._pending: dict[Key, Message] = {}
        self._pending_bytes = 0
        self._tokens: Counter[Band] = Counter()
        self._journal: list[Change] = []
        self._next_id = 0

    @property
    def items(self) -> Mapping[int, Item]:
        return self._items

    @property
    def tokens(self) -> int:
        return self._tokens.total()

    def tokens_by_band(self) -> dict[str, int]:
        return {band.value: self._tokens[band] for band in Band if self._tokens[band]}

    def tokens_by_file(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for view in self.live(Band.FILE):
            totals[view.selector or ""] += tokens_of(view)
        return totals

    def live(self, band: Band) -> list[Message]:
        """Returns the views of a band that the model has been sent and still holds."""
        views = (self._items[id_] for key, id_ in self._live.items() if key[0] is band)
        return [view for view in views if isinstance(view, Message)]

    def current(self, band: Band, selector: str) -> Message | None:
        """Returns the view that will stand under a selector when this turn ends."""
        key = (band, selector, "")
        return self._pending.get(key) or self._sent(key)

    def open(self, view: Message, *, only_if_changed: bool = False) -> None:
        key = _key(view)
        assert key is not None
        replaced = self._pending.get(key)
        if only_if_changed and self._sent(key) == self._concealed(view):
            self._withdraw(key)
            return
        size = self._pending_bytes + _size(view) - (_size(replaced) if replaced else 0)
        if size > MAX_PENDING_BYTES or (not replaced and len(self._pending) >= MAX_PENDING_VIEWS):
            raise ApiError(
                "limit-exceeded",
                f"one turn may open at most {MAX_PENDING_VIEWS:,} views, "
                f"and {MAX_PENDING_BYTES:,} bytes of them",
            )
        self._pending[key], self._pending_bytes = view, size

    def close(self, matches: Callable[[Band, str], bool]) -> int:
        keys = [key for key in {**self._live, **self._pending} if matches(key[0], key[1])]
        for key in keys:
            self._withdraw(key)
            if key in self._live:
                self.remove(self._live[key])
        return len(keys)

    def flush(self) -> int:
        """Appends this turn's views, retires the copies that they supersede, and counts them."""
        pending, self._pending, self._pending_bytes = self._pending, {}, 0
        for key, view in pending.items():
            if key in self._live:
                self.apply(Change(self._live[key], retire=True))
            self.append(view)
        return len(pending)

    def append(self, item: Item) -> int:
        self.insert(id_ := self._next_id, item)
        return id_

    def insert(self, id_: int, item: Item) -> None:
        """Puts an item where a removed one stood."""
        self.apply(_putting(id_, self._concealed(item)))

    def remove(self, id_: int) -> None:
        self.apply(Change(id_))

    def apply(self, change: Change) -> None:
        self._journal.append(change)
        old, new = self._items.get(change.id), change.item
        if old is not None:
            self._tokens[band_of(old)] -= tokens_of(old)
            if key := _key(old):
                del self._live[key]
        if change.retire and isinstance(old, Message):
            body = f"{old.body}\n{PICTURE_RETIRED}".lstrip("\n") if old.picture else old.body
            new = evolve(old, body=body, band=Band.HISTORY, selector=None, region="", picture=None)
        if new is None:
            del self._items[change.id]
            return
        self._items[change.id] = new
        if old is None and change.id < self._next_id:
            self._items = dict(sorted(self._items.items()))
        self._tokens[band_of(new)] += tokens_of(new)
        self._next_id = max(self._next_id, change.id + 1)
        if key := _key(new):
            self._live[key] = change.id

    def drain(self) -> tuple[Change, ...]:
        """Returns the changes since the last call."""
        changes, self._journal = tuple(self._journal), []
        return changes

    def copy_from(self, other: Window) -> None:
        for id_, item in other.items.items():
            self.apply(_putting(id_, item))

    def _concealed(self, item: Item) -> Item:
        if isinstance(item, Message):
            return evolve(item, heading=self._conceal(item.heading), body=self._conceal(item.body))
        return evolve(item, text=self._conceal(item.text)) if isinstance(item, Result) else item

    def _sent(self, key: Key) -> Message | None:
        item = self._items[self._live[key]] if key in self._live else None
        return item if isinstance(item, Message) else None

    def _withdraw(self, key: Key) -> None:
        if view := self._pending.pop(key, None):
            self._pending_bytes -= _size(view)


def added_messages(changes: Iterable[Change]) -> tuple[Message, ...]:
    return tuple(change.message for change in changes if change.message)


def _putting(id_: int, item: Item) -> Change:
    match item:
        case Message():
            return Change(id_, message=item)
        case Reply():
            return Change(id_, reply=item)
        case Result():
            return Change(id_, result=item)


def _key(item: Item) -> Key | None:
    if isinstance(item, Message) and item.selector is not None:
        return item.band, item.selector, item.region
    return None


def _size(view: Message) -> int:
    return len(view.body) + (len(view.picture.base64) if view.picture else 0)
