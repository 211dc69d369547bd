"""The time and the disk space that each arm's first use takes, from an empty cache."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import timed


def print_table(options):
    print("| Arm | First use, s | Cache, MB |\n| --- | --- | --- |")
    for arm in options.arms:
        with tempfile.TemporaryDirectory(prefix="gg-benchmark-") as cache:
            command = [sys.executable, "-m", "gg_core", "setup", arm]
            quiet = {"env": os.environ | {"GG_CACHE_DIR": cache}, "stdout": subprocess.DEVNULL}
            seconds = timed(lambda: subprocess.run(command, check=True, **quiet))  # noqa: B023
            size = sum(path.lstat().st_size for path in Path(cache).rglob("*"))
        print(f"| {arm} | {seconds:.0f} | {size / 1e6:.0f} |", flush=True)
