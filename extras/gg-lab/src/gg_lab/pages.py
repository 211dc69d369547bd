"""Renders a page. Every value is escaped, and control characters are made visible."""

from __future__ import annotations

import functools
from pathlib import Path

import jinja2
from markupsafe import Markup

from gg_core.host import printable
from gg_lab import figures
from gg_lab.files import write_private


def write_page(path: Path, template: str, /, **values: object) -> None:
    write_private(path, _environment().get_template(template).generate(**values))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("gg_lab"),
        autoescape=True,
        finalize=_shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for name in ("number", "compact", "dollars", "percent", "duration", "counted"):
        environment.filters[name] = getattr(figures, name)
    return environment


def _shown(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
