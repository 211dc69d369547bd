"""The table in `toolchains.toml`."""

from __future__ import annotations

import functools
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from attrs import field, frozen


@frozen
class Store:
    program: str
    variable: str = ""
    defaults: Sequence[str] = ()
    parts: Sequence[str] = ()
    caches: Sequence[str] = ()
    works_read_only: bool = False
    environments: str = ""
    """A pattern for the virtual environments in it."""
    named_in: Sequence[str] = ()
    """A file in the shell's home folder, and the key under which it must name this folder."""


@frozen
class Settings:
    format: str
    sources: Sequence[str]
    copy: str
    kept: Sequence[str]
    certificates: Sequence[str] = ()
    locations: Mapping[str, str] = field(factory=dict)
    """For each key that moves a store, that store's variable."""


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
    proxies: Sequence[str]
    certificates: Sequence[str]
    java_variables: Sequence[str]
    java_options: Sequence[str]
    git_settings: Sequence[str]
    secrets: Sequence[str]
    folders: Mapping[str, str]
    confined: Mapping[str, str]
    offline: Mapping[str, str]
    installations: Mapping[str, Sequence[str]]
    virtual_environments: VirtualEnvironments
    stores: Sequence[Store]
    settings: Sequence[Settings]


@functools.cache
def layouts() -> Layouts:
    table = tomllib.loads(Path(__file__).with_name("toolchains.toml").read_text("utf-8"))
    table["virtual_environments"] = VirtualEnvironments(**table["virtual_environments"])
    table["stores"] = [Store(**store) for store in table["stores"]]
    table["settings"] = [Settings(**each) for each in table["settings"]]
    return Layouts(**table)
