"""Spells the table's names in Ruby."""

from gg_core.arm import Naming, pascal

_KEYWORDS = """
    alias and begin break case class def do else elsif end ensure false for if in module next nil
    not or redo rescue retry return self super then true undef unless until when while yield
"""
# A record or a module stops working if one of these methods is replaced.
_METHODS = """
    const_get const_missing deconstruct deconstruct_keys freeze hash initialize inspect members
    method_missing object_id singleton_method_added to_h to_s with
"""
NAMING = Naming("snake", frozenset(f"{_KEYWORDS} {_METHODS}".split()), "GG::{Module}.{name}")


def constant(module_id: str) -> str:
    """Returns the name of a table's module inside `GG`."""
    return pascal(module_id) + "_" * (module_id == "api_error")
