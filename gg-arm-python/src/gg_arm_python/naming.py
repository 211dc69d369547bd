"""Spells the table's names in Python."""

import keyword

from gg_core.arm import Naming

NAMING = Naming("snake", frozenset({*keyword.kwlist, "gg"}))
