"""The table in `toolchains.toml`."""

from __future__ import annotations

import functools
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from attrs import frozen


@frozen
class Store:
    program: str
    variable: str = ""
    default: str = ""
    parts: Sequence[str] = ()
    settings: str = ""
    """A TOML file of which the shell sees a copy, with only the `kept` keys."""
    kept: Sequence[str] = ()


@frozen
class VirtualEnvironments:
    marker: str
    standard_library: str
    packages: str
    finders: str
    modules: Sequence[str]
    package_marker: str


@frozen
class Layouts:
    system: Sequence[str]
    online: Sequence[str]
    variables: Sequence[str]
    git_settings: Sequence[str]
    secrets: Sequence[str]
    offline: Mapping[str, str]
    installations: Mapping[str, Sequence[str]]
    virtual_environments: VirtualEnvironments
    stores: Sequence[Store]


@functools.cache
def layouts() -> Layouts:
    table = tomllib.loads(Path(__file__).with_name("toolchains.toml").read_text("utf-8"))
    table["virtual_environments"] = VirtualEnvironments(**table["virtual_environments"])
    table["stores"] = [Store(**store) for store in table["stores"]]
    return Layouts(**table)
