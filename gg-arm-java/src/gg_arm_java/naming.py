"""Spells the table's names in Java."""

from __future__ import annotations

from gg_core.arm import Naming

KEYWORDS = """
    abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package private protected public return short static strictfp super switch
    synchronized this throw throws transient true try void volatile while yield
"""
OBJECT_METHODS = "clone equals finalize getClass hashCode notify notifyAll toString wait"
# A variable with the name of a package would hide that package.
PACKAGES = "gg java"
NAMING = Naming(
    "camel", frozenset(f"{KEYWORDS} {OBJECT_METHODS} {PACKAGES}".split()), "{Module}.{name}"
)
