"""Installs Node from conda-forge for the build. Usage: install_node.py SPEC PREFIX

gg-core has the same step, but a build hook cannot import a package that is not on an index.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(spec: str, prefix: Path) -> None:
    client = rattler.Client.from_config(rattler.Config.load_from_default_locations("pixi"))
    alias = os.environ.get("CONDA_CHANNEL_ALIAS")
    downloads = prefix.with_name("downloads")
    records = await rattler.solve(
        [f"{alias.rstrip('/')}/conda-forge" if alias else "conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads, client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads, client=client, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], Path(sys.argv[2])))
    # rattler's threads may still call into Python, which must not be shutting down when they do.
    os._exit(0)
