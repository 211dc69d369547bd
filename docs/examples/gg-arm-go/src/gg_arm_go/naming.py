"""Spells the table's names in Go."""

from pathlib import Path

from gg_core import arm

RESERVED = frozenset((Path(__file__).parent / "runtime/reserved.txt").read_text().split())
NAMING = arm.Naming("pascal", RESERVED, call_format="{module}.{name}")
PARAMETERS = arm.Naming("camel", RESERVED)
