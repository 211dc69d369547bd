"""Installs packages from conda-forge into the current folder. `CondaEnvironment` runs this."""

from __future__ import annotations

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

import rattler


async def install(final: Path, specs: list[str], only: list[str], without: list[str]) -> None:
    prefix = Path.cwd()
    client = rattler.Client.from_config(rattler.Config.load_from_default_locations("pixi"))
    alias = os.environ.get("CONDA_CHANNEL_ALIAS")
    with tempfile.TemporaryDirectory(dir=prefix, ignore_cleanup_errors=True) as downloads:
        records = await rattler.solve(
            [f"{alias.rstrip('/')}/conda-forge" if alias else "conda-forge"],
            specs,
            gateway=rattler.Gateway(cache_dir=Path(downloads), client=client),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        names = set(only or [record.name.normalized for record in records]) - {*without}
        await rattler.install(
            [record for record in records if record.name.normalized in names],
            prefix,
            cache_dir=Path(downloads),
            client=client,
            execute_link_scripts=False,
            show_progress=False,
            alternative_target_prefix=final,
        )


def main() -> None:
    status = 0
    try:
        asyncio.run(install(Path(sys.argv[1]), *json.loads(sys.argv[2])))
    except Exception as error:  # rattler's errors share no base class.
        print(error, file=sys.stderr, flush=True)
        status = 1
    # rattler's threads may still call into Python, which must not be shutting down when they do.
    os._exit(status)


if __name__ == "__main__":
    main()
