"""How Python spells the table's names."""

import keyword

from gg_core.arm import Naming

NAMING = Naming("snake", frozenset({*keyword.kwlist, "gg"}))
