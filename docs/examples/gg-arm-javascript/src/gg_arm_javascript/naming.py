"""Spells the table's names in JavaScript."""

from pathlib import Path

from gg_core.arm import Naming

RESERVED = Path(__file__).parent / "runtime/reserved.txt"
NAMING = Naming("camel", frozenset(RESERVED.read_text().split()))
