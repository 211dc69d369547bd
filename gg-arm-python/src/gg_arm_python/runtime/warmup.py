"""This sample program warms the guest up. It does ordinary things, and changes nothing."""

from collections import Counter

import _gg


class Reply(_gg.bridge.Record):
    """Imitates a tool's record, which is compiled when a program names it."""

    text: str


def read(path: str, limit: int | None = None) -> Reply:
    found: Reply = _gg.bridge.call("warmup", {"path": path, "limit": limit}, Reply)
    return found


reply = read("a")
words = (reply.text * 100).split()
top = Counter(word.lower() for word in words if word.strip()).most_common(2)
rows = [f"{word} {count}" for word, count in sorted(top, key=lambda pair: -pair[1])]
_gg.bridge.call("warmup", {"body": "\n".join(rows) + f"{len(rows):>3}"})
