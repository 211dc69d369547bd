"""Prepares the heap for the snapshot, each page of which a program copies on its first write."""

import abc
import collections.abc
import gc
import os

_MAX_HOLES = 200_000
_SIZES = (1 << 20, 1 << 16, 1 << 13, 1 << 11, 512, 256, 128, 64, 32, 16, 2)


def settle_abstract_classes() -> None:
    """Fills the caches of `issubclass`. A first check reads, and so copies, every subclass."""
    abstract = [each for each in vars(collections.abc).values() if isinstance(each, abc.ABCMeta)]
    for cls in (bool, int, float, str, bytes, list, tuple, dict, set, range, map, type(None)):
        for each in (*abstract, os.PathLike):
            issubclass(cls, each)


def fill_holes() -> list[object]:
    """Uses up the free chunks that lie scattered, so that new objects land side by side."""
    filling: list[object] = [None] * _MAX_HOLES
    # An object's id is its address.
    end, count = max(id(filling), *map(id, gc.get_objects())), 0
    for size in (*_SIZES, 0):
        while count < _MAX_HOLES:
            filler = bytes(size) if size else object()
            if id(filler) >= end:
                break
            filling[count] = filler
            count += 1
        del filler
    return filling
