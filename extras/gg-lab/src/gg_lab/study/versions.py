"""Finds out whether a study's trials were all run by the same code."""

from __future__ import annotations

import importlib.metadata
import importlib.util
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from gg_core.arm import digest
from gg_lab.figures import counted

TOOLCHAIN = "the toolchain of "
"""The prefix of an arm's id among the names of a trial's versions."""


def source_digests() -> dict[str, str]:
    """Returns a hash of each package's source, since one version number can have several."""
    entries = importlib.metadata.entry_points(group="gg")
    packages = {each.dist.name: each.module.partition(".")[0] for each in entries if each.dist}
    digests = {}
    for name, package in {"gg-core": "gg_core", **packages}.items():
        if (found := importlib.util.find_spec(package)) and found.origin:
            file = Path(found.origin)
            digests[name] = digest(file.parent if found.submodule_search_locations else file)[:8]
    return digests


def mixed_versions(trials: Sequence[Mapping[str, str]]) -> list[str]:
    """Returns a line for each name whose version differs. An unused toolchain does not count."""
    lines = []
    for name in dict.fromkeys(name for versions in trials for name in versions):
        counts = Counter(versions.get(name) for versions in trials if versions)
        if name.startswith(TOOLCHAIN):
            del counts[None]
        if len(counts) > 1:
            parts = (f"{v or 'absent'} in {counted(n, 'trial')}" for v, n in counts.items())
            lines.append(f"{name}: {'; '.join(parts)}")
    if 0 < (unknown := sum(not versions for versions in trials)) < len(trials):
        lines.append(f"no version was recorded for {counted(unknown, 'trial')}")
    return lines
