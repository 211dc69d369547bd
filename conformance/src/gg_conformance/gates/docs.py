"""Every fenced program in the documentation compiles through its arm."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen
from markdown_it import MarkdownIt

from gg_conformance.harness import Harness
from gg_conformance.reading import UnmetError
from gg_core import LaunchError
from gg_core.arm import CodeModule, Rejection, snake
from gg_core.host import decode


class NothingToCheckError(Exception):
    pass


@frozen
class Block:
    line: int
    source: str
    module: str | None
    """The name in a fence that opens like `python module=csv_tools`."""


def programs(harness: Harness) -> None:
    pages = {page: blocks for page in harness.docs if (blocks := list(_blocks(page, harness.id)))}
    if not pages:
        raise NothingToCheckError(f"no page that was named has a block tagged {harness.id}")
    runtime = harness.run().arms.runtime(harness.id)
    problems = []
    for page, blocks in pages.items():
        modules: dict[str, CodeModule] = {}
        for block in blocks:
            outcome: object
            if block.module:
                outcome = runtime.build_module(block.module, block.source)
                if isinstance(outcome, tuple):
                    modules[block.module] = outcome[0]
            else:
                scope = tuple(modules.values())
                with runtime.prepared(block.source, scope, check_only=True) as prepared:
                    outcome = prepared.result
            if isinstance(outcome, Rejection):
                where = f"{os.path.relpath(page)}:{block.line}"
                problems.append(f"{where}: the block does not compile\n{outcome.text}")
    if problems:
        raise UnmetError("\n\n".join(problems))


def find_pages(paths: Iterable[str | Path]) -> list[Path]:
    """The files, and the Markdown files under the folders but for hidden and vendored ones."""
    pages = []
    for path in map(Path, paths):
        if not path.exists():
            raise LaunchError(f"there is no documentation at {path}")
        found = sorted(_markdown_under(path)) if path.is_dir() else [path]
        if not found:
            raise LaunchError(f"there is no Markdown file under {path}")
        pages += found
    return list(dict.fromkeys(page.resolve() for page in pages))


def _markdown_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name != "node_modules"]
        yield from (Path(parent, name) for name in names if name.lower().endswith(".md"))


def _blocks(page: Path, language: str) -> Iterator[Block]:
    try:
        text = decode(page.read_bytes())
    except OSError as error:
        raise LaunchError(f"cannot read {page}: {error.strerror}") from None
    for token in MarkdownIt().parse(text):
        tag = re.split(r"[\s,]", token.info.strip())[0]
        if token.type == "fence" and token.map and tag.lower() == language:
            named = re.search(r"\bmodule=(\S+)", token.info)
            yield Block(token.map[0] + 1, token.content, snake(named[1]) if named else None)


CELLS = (programs,)
