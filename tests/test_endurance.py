"""A long run leaves nothing behind."""

import json
import subprocess
import sys
from pathlib import Path

SOAK = Path(__file__).parent / "benchmarks/soak.py"


def test_10_000_turns_leave_memory_threads_descriptors_children_and_files_flat():
    done = subprocess.run([sys.executable, SOAK, "10000"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    early, *_, late = map(json.loads, done.stdout.splitlines())
    assert (late["turn"], late["failed"]) == (10_000, 2_500)
    assert late["memory_mib"] - early["memory_mib"] < 16
    # wasmtime adds a thread to its pool for file calls whenever a busy machine delays the others.
    assert late["wasi_threads"] < 32
    for count in ("threads", "descriptors", "children", "temporary_files"):
        assert late[count] <= early[count] + 3, count
