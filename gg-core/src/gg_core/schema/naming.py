"""How the table's names are made, and how an arm spells them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import Literal

from attrs import evolve, frozen


def snake(text: str) -> str:
    """Makes a legal table name of any text: `get-item` and `getItem` both give `get_item`."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", plain)
    name = "_".join(re.findall(r"[a-z0-9]+", spaced.lower()))[:64].rstrip("_")
    return name if name[:1].isalpha() else f"n{name}" if name else "value"


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def camel(name: str) -> str:
    first, _, rest = name.partition("_")
    return first + pascal(rest)


class Scope:
    """Hands out names that stay distinct under every arm's casing, by numbering repeats."""

    def __init__(self, style: Callable[[str], str] = str) -> None:
        self._style = style
        self._taken: set[str] = set()

    def claim(self, text: str) -> str:
        stem = name = snake(text)
        number = 1
        while (folded := name.replace("_", "")) in self._taken:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(folded)
        return self._style(name)


@frozen
class Naming:
    """An arm's naming convention."""

    case: Literal["snake", "camel", "pascal"]
    reserved: frozenset[str] = frozenset()
    """Words that a function, parameter, field or module cannot be called. They gain a `_`."""
    call_format: str = "gg.{module}.{name}"
    """How a program writes a call. Takes `{module}`, `{Module}` and `{name}`."""

    def spell(self, name: str) -> str:
        """Returns a function's, parameter's or field's name in this language."""
        spelled = (
            name if self.case == "snake" else (camel if self.case == "camel" else pascal)(name)
        )
        return f"{spelled}_" if spelled in self.reserved else spelled

    def module(self, module_id: str) -> str:
        """Spells a module's name. A language with Pascal-case functions keeps the id's case."""
        return evolve(self, case="snake" if self.case == "pascal" else self.case).spell(module_id)

    def call(self, operation_id: str) -> str:
        module, _, name = operation_id.partition(".")
        return self.call_format.format(
            module=self.module(module), Module=pascal(module), name=self.spell(name)
        )
