"""Plays many turns, a quarter of them failing, and prints what the process holds at each tenth.

Run it with `python tests/benchmarks/soak.py TURNS [ARM]`.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import gg_core
from gg_core.arm import Invocation
from gg_core.host.folders import cache_folder


def programs(run, arm):
    write = run.context.hooks.arm(arm).call

    def program(operation, **arguments):
        call = Invocation(run.table.operations[operation], arguments)
        return write("gg_write_opening_program", calls=[call])

    for number in range(1, sys.maxsize):
        if number % 8 == 0:
            yield f"does not compile {number} ("
        elif number % 4 == 0:
            yield program("files.read_file", path=f"missing-{number}")
        elif number % 250 == 1:
            yield program("shell.run", command=f"sleep {number} & echo started")
        else:
            yield program("views.open_text", label=f"view {number % 50}", body=f"{number} " * 100)


def holdings(temporary):
    time.sleep(0.5)  # The last programs' threads may still be ending.
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    names = [task.read_text() for task in Path("/proc/self/task").glob("*/comm")]
    pooled = sum(name.startswith("tokio") for name in names)
    parents = subprocess_parents()
    scratch = [f for f in Path("/proc/self/fd").iterdir() if cache_folder() in f.resolve().parents]
    folders = [temporary, *(f.resolve() for f in scratch if f.is_dir())]
    return {
        "memory_mib": int(status["RssAnon"].split()[0]) // 1024,
        "threads": len(names) - pooled,
        "wasi_threads": pooled,
        "descriptors": len(os.listdir("/proc/self/fd")),
        "children": parents.count(os.getpid()),
        "temporary_files": sum(len(list(folder.rglob("*"))) for folder in folders),
    }


def subprocess_parents():
    parents = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            parents.append(int(stat.read_text().rpartition(")")[2].split()[1]))
        except OSError:
            continue
    return parents


def main(turns, arm="python"):
    turns, failed = int(turns), 0
    with tempfile.TemporaryDirectory(prefix="gg-soak-") as scratch:
        workspace, state, temporary = (
            Path(scratch, name) for name in ("workspace", "state", "tmp")
        )
        workspace.mkdir()
        temporary.mkdir()
        os.environ["GG_STATE_DIR"], tempfile.tempdir = str(state), str(temporary)

        def observe(event):
            nonlocal failed
            if isinstance(event, gg_core.Turn):
                failed += event.outcome == "error"
                if event.turn % (turns // 10) == 0:
                    print(json.dumps({"turn": event.turn, "failed": failed, **holdings(temporary)}))

        def replies():
            yield from programs(run, arm)

        model = gg_core.Script(replies())
        options = {"language": arm, "max_turns": turns, "config": {}, "on_event": observe}
        with gg_core.open_run(workspace, model=model, **options) as run:
            agent = run.agent()
            agent.begin("Keep going.")
            agent.work()


if __name__ == "__main__":
    main(*sys.argv[1:])
