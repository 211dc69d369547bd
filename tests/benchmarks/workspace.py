"""Times the workspace operations beside the command-line tools that do the same jobs.

Run it with `python tests/benchmarks/workspace.py`. It makes 100,000 files and a 1 GB log in a
temporary folder. Each figure is the fastest of several runs, with the files in the page cache.
"""

import argparse
import subprocess
import tempfile
import time
import tracemalloc
from contextlib import ExitStack
from pathlib import Path

import gg_core
from gg_core.plugins.files import operations as files

SOURCE = "".join(
    f"    total_{n} = combine(left, right, {n})  # a line of code\n" for n in range(30)
)
LOG_LINE = b"2026-01-01T00:00:00Z INFO request served path=/api/items status=200 bytes=512 ms=3\n"


def make_project(root, count):
    for number in range(count):
        folder = root / f"package_{number // 1000}" / f"module_{number // 20}"
        if number % 20 == 0:
            folder.mkdir(parents=True)
        rare = "needle_42()\n" if number % 1000 == 0 else ""
        (folder / f"file_{number}.txt").write_text(SOURCE + rare)
    (root / ".gitignore").write_text("".join(f"*.ext{n}\nbuild{n}/\n" for n in range(50)))


def make_log(path, size):
    blocks = max(1, size // (len(LOG_LINE) * 10_000))
    with path.open("wb") as file:
        for _ in range(blocks):
            file.write(LOG_LINE * 10_000)
    return blocks * 10_000


def caller_in(workspace, runs):
    workspace.mkdir()
    return runs.enter_context(gg_core.open_run(workspace, recorded=False)).agent().caller


def fastest(runs, *jobs):
    """The jobs take turns, so that a busy spell falls on all of them."""
    best = [float("inf")] * len(jobs)
    for _ in range(runs):
        for index, job in enumerate(jobs):
            started = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - started)
    return best


def report(name, caller, job, baseline, runs):
    def native():
        subprocess.run(
            ["bash", "-c", baseline], cwd=caller.workspace, capture_output=True, check=True
        )

    ours, theirs = fastest(runs, job, native)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(
        f"| {name} | {ours * 1000:.0f} | `{baseline}` | {theirs * 1000:.0f} "
        f"| {ours / theirs:.2f} | {peak:.1f} |",
        flush=True,
    )


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=100_000)
    parser.add_argument("--log-bytes", type=int, default=10**9)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory(prefix="gg-benchmark-") as scratch, ExitStack() as runs:
        big, logs = (caller_in(Path(scratch, n), runs) for n in ("big", "logs"))
        make_project(big.workspace, options.files)
        middle = make_log(logs.workspace / "log", options.log_bytes) // 2
        assert len(files.search(big, "needle")) == len(range(0, options.files, 1000))
        assert files.read_file(logs, "log", middle, 100).contents.encode() == LOG_LINE * 100
        page = f"sed -n '{middle},{middle + 99}p;$=' log"
        print("| Job | gg, ms | Baseline | Baseline, ms | Ratio | Peak heap, MiB |")
        print("| --- | --- | --- | --- | --- | --- |")
        for row in (
            ("Search for a word", big, lambda: files.search(big, "needle"), "grep -rnI needle"),
            (
                "Search for a pattern",
                big,
                lambda: files.search(big, r"ne+dle_\d+"),
                r"grep -rnIP 'ne+dle_\d+'",
            ),
            ("Tree, depth 10", big, lambda: files.tree(big, depth=10), "find -maxdepth 10"),
            ("100 lines of the log", logs, lambda: files.read_file(logs, "log", middle, 100), page),
        ):
            report(*row, options.runs)


def print_table(_options):
    main([])


if __name__ == "__main__":
    main()
