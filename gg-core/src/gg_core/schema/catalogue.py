"""What a language's documentation tool reads from the SDK or from a code module.

Names and types are written as the language writes them. gg finds the types that a function
refers to by looking up the identifiers in those texts.
"""

from __future__ import annotations

from attrs import frozen


@frozen
class MemberDoc:
    """An argument, a field, an enum's member or a member function."""

    name: str
    type: str = ""
    description: str = ""
    default: str | None = None
    by_name: bool = False
    """An argument that the language passes by name rather than by position."""


@frozen
class SignatureDoc:
    """One shape in which a function may be called."""

    text: str
    parameters: tuple[MemberDoc, ...] = ()
    result: str = ""
    """The text of the return type."""


@frozen
class FailureDoc:
    """A failure that a comment declares with the language's own tag."""

    type: str
    description: str = ""


@frozen
class FunctionDoc:
    name: str
    signatures: tuple[SignatureDoc, ...]
    brief: str = ""
    detail: str = ""
    returns: str = ""
    failures: tuple[FailureDoc, ...] = ()
    aliases: tuple[str, ...] = ()
    """Other names among the signatures, such as a `_with` form that takes options."""


@frozen
class TypeDoc:
    name: str
    declaration: str
    brief: str = ""
    detail: str = ""
    members: tuple[MemberDoc, ...] = ()
    methods: tuple[MemberDoc, ...] = ()
    import_line: str = ""
    """The line that reaches this type, when the module's own line does not."""


@frozen
class ModuleDoc:
    """A module's entries. An SDK function's name is `Naming.spell` of its operation's name."""

    id: str
    """The table's module id, a code module's name, or "" for the root that holds `ApiError`."""
    path: str
    """The language's own path for the module."""
    import_line: str
    brief: str = ""
    detail: str = ""
    functions: tuple[FunctionDoc, ...] = ()
    types: tuple[TypeDoc, ...] = ()


def split_brief(comment: str) -> tuple[str, str]:
    """Returns a comment's first line, and the detail under it."""
    brief, _, detail = comment.strip().partition("\n")
    return brief.strip(), detail.strip()
