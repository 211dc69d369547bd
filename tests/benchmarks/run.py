"""Every benchmark, each as a ratio to a baseline that is measured in the same run."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

import gg_core

# Each benchmark's name and file. The file has `rows(options, new_folder)`, which yields a label,
# gg's seconds and the baseline's. Or it has `print_table(options)`, for other columns.
BENCHMARKS = {
    "turns": "turns",
    "jobs": "jobs",
    "peers": "peers",
    "core": "core",
    "requests": "model_requests",
    "tools": "many_tools",
    "conversation": "conversation",
    "lab": "lab",
    "workspace": "workspace",
    "shell": "shell",
    "checkpoints": "checkpoints",
    "first-use": "first_use",
}


def usable_arms():
    for id_, arm in gg_core.installed_plugins().arms.items():
        status = arm.call("gg_toolchain_status")
        if status.ready or status.installable:
            yield id_
        else:
            print(f"{id_} is left out: {status.detail}")


def print_rows(rows):
    print("| Measure | gg, ms | Baseline, ms | Ratio |\n| --- | --- | --- | --- |")
    for label, ours, theirs in rows:
        figures = f"{ours * 1000:.1f} | {theirs * 1000:.1f} | {ours / theirs:.2f}"
        print(f"| {label} | {figures} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=BENCHMARKS, help="run only this one")
    parser.add_argument("--arm", action="append", dest="arms", help="measure only this arm")
    parser.add_argument("--job", action="append", dest="jobs", help="of the jobs, only this one")
    parser.add_argument("--cpu", action="store_true", help="time the jobs by CPU time")
    options = parser.parse_args()
    options.arms = options.arms or list(usable_arms())
    # Users' interpreters keep bytecode, and the start of a command depends on that.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory(prefix="gg-benchmark-") as scratch:
        os.environ |= {"GG_STATE_DIR": f"{scratch}/state", "XDG_CONFIG_HOME": f"{scratch}/config"}
        for name in options.only or BENCHMARKS:
            print(f"\n## {name}\n")
            benchmark = importlib.import_module(BENCHMARKS[name])
            if hasattr(benchmark, "print_table"):
                benchmark.print_table(options)
            else:
                print_rows(benchmark.rows(options, lambda: Path(tempfile.mkdtemp(dir=scratch))))


if __name__ == "__main__":
    main()
