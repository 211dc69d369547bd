"""Spells the table's names in TypeScript."""

from gg_core.arm import Naming

RESERVED = """
    arguments await break case catch class const continue debugger default delete do else enum eval
    export extends false finally for function if implements import in instanceof interface let new
    null package private protected public return static super switch this throw true try typeof
    undefined var void while with yield
"""

NAMING = Naming("camel", frozenset(RESERVED.split()))
