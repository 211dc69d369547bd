"""Spells the table's names in Kotlin."""

from __future__ import annotations

from gg_core.arm import Naming

KEYWORDS = """
    as break class continue do else false for fun if in interface is null object package return
    super this throw true try typealias typeof val var when while
"""
OBJECT_METHODS = "equals getClass hashCode notify notifyAll toString wait"
# A variable with the name of a package would hide that package.
PACKAGES = "gg kotlin"
NAMING = Naming(
    "camel", frozenset(f"{KEYWORDS} {OBJECT_METHODS} {PACKAGES}".split()), "{Module}.{name}"
)
