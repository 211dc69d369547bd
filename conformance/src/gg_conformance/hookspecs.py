"""Declares the hook through which an arm supplies its programs and its pins."""

from __future__ import annotations

from pathlib import Path

import pluggy

hookspec = pluggy.HookspecMarker("gg")


class ConformanceHooks:
    @hookspec(firstresult=True)
    def gg_conformance_folder(self) -> Path | None:
        """Names the folder that holds `gates.toml` and the arm's programs.

        An arm implements it with `optionalhook=True`, so that it loads without this package.
        """
