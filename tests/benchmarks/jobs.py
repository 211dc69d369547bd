"""Three ordinary jobs on each arm, beside the same program built by the native toolchain."""

import itertools
import random
import resource
import runpy
import statistics
import time

from timing import PROGRAMS, run_all, submit

import gg_core

JOBS = {"csv": "total a 20 MB CSV", "regex": "a regex on each line", "sort": "sort and two loops"}
LINES, ROUNDS = 400_000, 3


def write_sales(folder):
    """Writes the data, and returns what each job must print."""
    chance, total, captured, regions = random.Random(1), 0, 0, set()
    with (folder / "sales.csv").open("w") as file:
        for number in range(LINES):
            hour, region, count, cents = map(chance.randrange, (24, 10, 10, 5000))
            moment = f"2024-03-{number % 28 + 1:02}T{hour:02}:{number % 60:02}:55Z"
            item = f"item-{number % 977:04}"
            file.write(f"{number},{moment},region{region},{item},{count},{cents}\n")
            total, captured = total + count * cents, captured + hour + region
            regions.add(region)
    x, digest = 1, 0
    numbers = sorted(x := x * 48271 % 2147483647 for _ in range(1_000_000))
    for number in numbers:
        digest = (digest * 31 + number) % 1_000_000_007
    close = sum(after - before < 1000 for before, after in itertools.pairwise(numbers))
    return {"csv": f"{len(regions)} {total}", "regex": str(captured), "sort": f"{digest} {close}"}


def rows(options, new_folder):
    folder = new_folder()
    expected = write_sales(folder)
    config = {"limits": {"timeoutSecs": 300}}
    for arm in options.arms:
        with gg_core.open_run(folder, language=arm, config=config, recorded=False) as run:
            agent = run.agent()
            for name in options.jobs or JOBS:
                if sources := sorted((PROGRAMS / arm).glob(f"job_{name}[._]*")):
                    times = compare(agent, arm, sources, folder, expected[name], options.cpu)
                    yield f"{arm}: {JOBS[name]}", *times


def compare(agent, arm, sources, folder, expected, cpu):
    """The last of `sources` is the native one. The first round warms both sides up."""
    native = folder / sources[-1].name
    native.write_text(sources[-1].read_text())
    *build, command = runpy.run_path(str(PROGRAMS / arm / "baseline.py"))["optimised"](native)
    if build:
        run_all(build, folder)
    clock, ours, theirs = children_cpu if cpu else time.perf_counter, [], []
    for _ in range(ROUNDS + 1):
        started = time.process_time()
        turn = submit(agent, sources[0].read_text())
        ours.append(time.process_time() - started if cpu else turn.duration_ms / 1000)
        started = clock()
        printed = run_all([command], folder)
        theirs.append(clock() - started)
        assert turn.logs.strip() == printed.strip() == expected, (turn.logs, printed, expected)
    return statistics.median(ours[1:]), statistics.median(theirs[1:])


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
