"""Declares modules as a careless or malicious MCP server could."""

from __future__ import annotations

from gg_core.arm import Enum, Field, Maybe, Module, Operation, Raises, Record, Scalar, Variant

NAMES, DESCRIPTIONS = "class", "described"
ECHOED = "value"
"""The parameter that an operation of these modules gives back."""
SURVIVOR = "afterwards"

STRING = Scalar("string")

# Keywords, members that every object has, and names that a renderer is likely to use itself.
KEYWORDS = (
    *("class", "type", "self", "crate", "fn", "match", "import", "from", "lambda", "default"),
    *("new", "delete", "this", "null", "true", "await", "int", "operator", "namespace", "where"),
    *("data", "in", "do", "constructor", "then", "to_string", "hash_code", "wait", "errno"),
    *("main", "gg", "std", "java", "call", "options", "arguments", "result", "list", "str"),
)
TYPE_NAMES = (
    *("String", "Object", "Error", "Result", "Option", "List", "Map", "Array", "Record"),
    *("Self", "None", "Maybe", "Effect", "Class", "ApiError"),
)
BREAKOUTS = (
    "*/",
    "/*",
    "-} {-",
    '"""',
    "'''",
    "\" ' `",
    r"\u002a\u002f \u000a \uZZZZ \N{",
    "${oops} {oops} {{ oops }} {% oops %}",
    "</p> <!-- &oops; {@link @oops",
    "```",
    "\r \x0c \x85 \u2028 \u2029 \u202e \x00 \x1b",
)


def modules() -> list[Module]:
    return [_names(), _descriptions()]


def _names() -> Module:
    required = tuple(Field(word, STRING, "A text.") for word in KEYWORDS)
    options = tuple(Field(word, Maybe(STRING), "A text.") for word in KEYWORDS)
    words = Enum(NAMES, "Word", "A word.", tuple(Variant(word, word) for word in KEYWORDS))
    types = tuple(
        Field(f"a_{name.lower()}", Record(NAMES, name, "A box.", required[:1]), "A box.")
        for name in TYPE_NAMES
    )
    record = Record(NAMES, "Words", "Words.", (*required, *types, Field("word", words, "A word.")))
    echoed = (Field(ECHOED, record, "Words."),)
    operations = (
        *(Operation(NAMES, word, "Does nothing.") for word in KEYWORDS),
        Operation(NAMES, "take_words", "Takes words.", parameters=required),
        Operation(NAMES, "take_options", "Takes options.", parameters=options),
        Operation(NAMES, "echo", "Gives words back.", parameters=echoed, result=record),
    )
    return Module(NAMES, "Has the names that languages reserve.", "", operations)


def _descriptions() -> Module:
    operations = tuple(_described(number, text) for number, text in enumerate(BREAKOUTS))
    everything = _sentence(" ".join(BREAKOUTS))
    return Module(DESCRIPTIONS, everything, _paragraph(everything), operations)


def _described(number: int, breakout: str) -> Operation:
    line = _sentence(breakout)
    choice = Enum(DESCRIPTIONS, f"Choice{number}", line, (Variant("only", line),))
    record = Record(
        DESCRIPTIONS, f"Box{number}", _paragraph(line), (Field("choice", choice, line),)
    )
    return Operation(
        DESCRIPTIONS,
        f"tool{number}",
        line,
        _paragraph(line),
        (Field(ECHOED, record, line), Field("extra", Maybe(STRING), line, '"*/ -} \\"\\"\\""')),
        record,
        line,
        (Raises("io-error", line),),
    )


def _sentence(breakout: str) -> str:
    # The text after the breakout is valid in no language, so an SDK fails if it becomes code.
    return f"Before {breakout} )]( {SURVIVOR} \\"


def _paragraph(line: str) -> str:
    return f"{line}\n)]( {SURVIVOR}\n\n#error )](\n    )]( ??/\n{line}"
