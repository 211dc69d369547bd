"""How gg-lab scales: a query over 10,000 runs and the report of 1,000 turns, each beside a tenth.

Run it with `python tests/benchmarks/lab.py`. The records are made by real scripted runs, and the
query's are copies of one. The work is timed in this process, since a command's start would be
the same in both cases and flatter the ratio. Each figure is the fastest of three.
"""

import itertools
import shutil
import tempfile
import time
from pathlib import Path

import gg_core
from gg_lab.query import run_query
from gg_lab.query.index import INDEX
from gg_lab.report import write_report

RUNS, TURNS, TRIES = 10_000, 1000, 3
PROGRAM = """\
import gg

notes = gg.files.read_file("notes.txt").contents
gg.views.open_text("turn {turn}", notes)
assert {turn} % 4, "every fourth turn fails"
"""
SQL = """
SELECT count(DISTINCT id), count(*), sum(summary.undocumentedCalls.operations.files.read_file)
FROM runs JOIN calls ON calls.run = runs.id WHERE operation = 'files.read_file'
"""


def make_record(folder, turns):
    workspace = folder / "workspace"
    workspace.mkdir(exist_ok=True)
    (workspace / "notes.txt").write_text("A line of the notes.\n" * 20)
    model = gg_core.Script(PROGRAM.format(turn=turn) for turn in itertools.count(1))
    run = gg_core.open_run(
        workspace, config={}, language="python", model=model, max_turns=turns, records=folder
    )
    with run:
        agent = run.agent()
        agent.begin("Read the notes.")
        agent.work()
    assert run.summary.turns == turns
    return run.context.recorder.path


def fastest(job, cases):
    """The cases take turns, so that a busy spell falls on both."""
    best = [float("inf")] * len(cases)
    for _ in range(TRIES):
        for index, case in enumerate(cases):
            started = time.perf_counter()
            job(case)
            best[index] = min(best[index], time.perf_counter() - started)
    return best


def measure() -> list[tuple[str, float, float]]:
    """A label, the large case's seconds, and the tenth's."""
    with tempfile.TemporaryDirectory(prefix="gg-benchmark-") as name:
        scratch, counts = Path(name), (RUNS, RUNS // 10)
        short = make_record(scratch, 4)
        for count in counts:
            (scratch / str(count)).mkdir()
            for number in range(count):
                shutil.copyfile(short, scratch / str(count) / f"{number}.jsonl")

        def query(count):
            assert run_query(SQL, scratch / str(count)).rows == [(count, count * 4, count * 16)]

        def first_query(count):
            shutil.rmtree(scratch / str(count) / INDEX, ignore_errors=True)
            query(count)

        def report(record):
            write_report(record, scratch / "report.html")

        records = [make_record(scratch, turns) for turns in (TURNS, TURNS // 10)]
        return [
            (f"First query over {RUNS:,} runs", *fastest(first_query, counts)),
            (f"Later query over {RUNS:,} runs", *fastest(query, counts)),
            (f"Report of a {TURNS:,}-turn run", *fastest(report, records)),
        ]


def rows(_options, _new_folder):
    return measure()


if __name__ == "__main__":
    print("| Job | Seconds | A tenth of it, seconds | Ratio |\n| --- | --- | --- | --- |")
    for label, large, tenth in measure():
        print(f"| {label} | {large:.2f} | {tenth:.2f} | {large / tenth:.1f} |")
