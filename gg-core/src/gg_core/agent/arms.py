"""The arms that a run uses. Each is started once, on its first use."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from gg_core.agent.context import RunContext
from gg_core.docs.entries import CatalogueIndex
from gg_core.membrane.table import Table

if TYPE_CHECKING:
    from gg_core.runtime import ArmRuntime


class Arms:
    def __init__(self, run: RunContext, table: Table, scratch: Path) -> None:
        self._run, self._table, self._scratch = run, table, scratch
        self._runtimes: dict[str, ArmRuntime] = {}
        self._indexes: dict[ArmRuntime, CatalogueIndex] = {}
        self._lock = threading.Lock()

    def runtime(self, language: str | None) -> ArmRuntime:
        """Returns an arm's runtime. Raises `LaunchError` if its toolchain cannot be had."""
        # wasmtime is slow to import, and a conversation's prompt does not wait for it.
        from gg_core.runtime import ArmRuntime, new_host

        run, arm = self._run, self._run.hooks.arm(language)
        with self._lock:
            if arm.info.id not in self._runtimes:
                host = new_host(run.stop, unconfined=run.options.unconfined)
                host = run.hooks.call("gg_replace_host", arm=arm.info, host=host) or host
                self._runtimes[arm.info.id] = ArmRuntime(arm, self._table, self._scratch, host)
            return self._runtimes[arm.info.id]

    def index(self, runtime: ArmRuntime) -> CatalogueIndex:
        """Returns the documentation of an arm's SDK, which all the run's agents share."""
        if runtime not in self._indexes:
            made = CatalogueIndex(
                runtime.catalogue, runtime.arm.info.naming, self._table.operations
            )
            self._indexes.setdefault(runtime, made)
        return self._indexes[runtime]

    def close(self) -> None:
        for runtime in list(self._runtimes.values()):
            runtime.close()
