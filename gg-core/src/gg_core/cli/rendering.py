"""Prints a model's text, programs and diffs on a terminal. None of it can act as a command."""

from __future__ import annotations

import re
from collections.abc import Iterable

from markdown_it import MarkdownIt
from rich.console import Console, RenderableType
from rich.markdown import Markdown
from rich.padding import Padding
from rich.rule import Rule
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from gg_core.host.text import printable
from gg_core.schema.usage import Usage

_DIFF_STYLES = (("+++", "bold"), ("---", "bold"), ("@@", "cyan"), ("+", "green"), ("-", "red"))
# The first line of a file's diff is the only one that names an empty file, or a change of mode.
_NEEDLESS_HEADER = re.compile(r"(?m)^diff --git .*\n(?=(?:.* mode \d+\n)*(?:---|Binary|Large) )")
# How many earlier lines the lexer gets, so that a line inside a string is coloured as one.
_LEXED_LINES = 40


class Screen:
    def __init__(self) -> None:
        self.console = Console(highlight=False)
        # With these rules on, `Vec<T>` would vanish and `&#x202e;` would reorder the line.
        parser = MarkdownIt("commonmark", {"html": False}).disable("entity")
        self._parser = parser.enable(["table", "strikethrough"])

    def say(self, text: str, style: str = "", *, indent: int = 0) -> None:
        shown = Text(printable(text), style)
        if indent:
            self.console.print(Padding(shown, (0, 0, 0, indent), expand=False))
        else:
            self.console.print(shown, soft_wrap=True)

    def rule(self, title: str, style: str = "bold") -> None:
        self.console.print(Rule(Text(printable(title), style), align="left", style="dim"))

    def table(self, rows: Iterable[tuple[str, str]]) -> None:
        grid = Table.grid(padding=(0, 2))
        for name, text in rows:
            grid.add_row(Text(printable(name), "bold"), Text(printable(text)))
        self.console.print(grid)

    def prose(self, text: str) -> None:
        """Renders Markdown on a terminal. A pipe gets the text as it was written."""
        if self.console.is_terminal:
            lines = self.console.render_lines(self._markdown(printable(text)), pad=False)
            rows = [Text.assemble(*((s.text, s.style or "") for s in line)) for line in lines]
            # Rich pads a block with blank lines and spaces, which a person would copy too.
            filled = [index for index, row in enumerate(rows) if row.plain.strip()] or [0]
            for row in rows[filled[0] : filled[-1] + 1]:
                row.rstrip()
                self.console.print(row, soft_wrap=True)
        else:
            self.say(text)

    def code(self, lines: list[str], language: str, start: int = 0) -> None:
        """Prints the lines of a program from the index `start` on, with their numbers."""
        first = max(start - _LEXED_LINES, 0)
        source = printable("\n".join(lines[first:])).expandtabs(4)
        coloured = Syntax("", language, theme="ansi_dark").highlight(source)
        shown = coloured.split("\n", allow_blank=True)[start - first : len(lines) - first]
        for number, line in enumerate(shown, start + 1):
            for index, part in enumerate(line.wrap(self.console, max(self.console.width - 5, 20))):
                margin = Text("     " if index else f"{number:4} ", "dim")
                self.console.print(Text.assemble(margin, part), soft_wrap=True)

    def diff(self, text: str, max_lines: int | None = None) -> int:
        """Prints a unified diff, and returns how many of its lines were left out."""
        lines = _NEEDLESS_HEADER.sub("", text).rstrip("\n").split("\n")
        for line in lines[:max_lines]:
            style = next((style for mark, style in _DIFF_STYLES if line.startswith(mark)), "")
            self.say(line.removesuffix("\r"), style)
        return len(lines[max_lines:]) if max_lines else 0

    def _markdown(self, text: str) -> RenderableType:
        markdown = Markdown("", code_theme="ansi_dark", hyperlinks=False)
        markdown.parsed = self._parser.parse(text)
        for token in (child for block in markdown.parsed for child in block.children or ()):
            if token.type == "softbreak":  # A model that breaks a line means it.
                token.type = "hardbreak"
            if href := token.attrs.get("href"):
                token.attrs["href"] = printable(str(href))
        return markdown


def describe_usage(usage: Usage) -> str:
    if not usage.input_tokens:
        return ""
    cached = f" ({usage.cache_read_tokens:,} cached)" if usage.cache_read_tokens else ""
    cost = "" if usage.cost is None else f", ${usage.cost:.4f}"
    return f"{usage.input_tokens:,} tokens in{cached}, {usage.output_tokens:,} out{cost}"
