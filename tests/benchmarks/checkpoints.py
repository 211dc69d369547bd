"""What checkpoints add to a turn among 100,000 files, beside `git status` there."""

import os
import statistics
import subprocess
import time
from contextlib import ExitStack

from timing import submit, timed
from workspace import make_project

import gg_core
from gg_core.plugins import checkpoints

FILES = int(os.environ.get("GG_BENCHMARK_FILES", 100_000))
ROUNDS = 7
TURNS = {
    "only reads": "gg.files.read_file('.gitignore')",
    "writes a file": "gg.files.write_file('note-{name}.txt', '{number}')",
    "runs a command": "gg.shell.run('echo {number} > command-{name}.txt')",
}


def rows(_options, new_folder):
    make_project(workspace := new_folder(), FILES)
    identity = "-c user.name=gg -c user.email=gg@example.com -c gc.auto=0"
    script = f"git init -q && git add -A && git {identity} commit -qm all"
    subprocess.run(script, shell=True, cwd=workspace, check=True)
    time.sleep(2)  # Both gg and git read a file again if it changed only a moment ago.

    def status():
        subprocess.run(["git", "status"], cwd=workspace, capture_output=True, check=True)

    status()
    with ExitStack() as runs:
        agents = {}
        for name, without in {"with": [], "without": ["checkpoints"]}.items():
            options = {"plugins": gg_core.Plugins(without=without), "model": gg_core.Script([])}
            run = runs.enter_context(gg_core.open_run(workspace, language="python", **options))
            agents[name] = run.agent()
            submit(agents[name], "pass")
        context = agents["with"].run
        first = timed(lambda: submit(agents["with"], "import gg\ngg.shell.run('true')"))
        yield "The first checkpoint, against `git status`", first, timed(status)
        for label, call in TURNS.items():
            added, baseline = [], []
            for number in range(ROUNDS):
                times = {}
                for name, agent in agents.items():
                    checkpoints.diff(context)  # Waits as a model would, for any scan to end.
                    source = f"import gg\n{call.format(name=name, number=number)}"
                    times[name] = timed(lambda: submit(agent, source))  # noqa: B023
                added.append(times["with"] - times["without"])
                baseline.append(timed(status))
            medians = map(statistics.median, (added, baseline))
            yield f"Added to a turn that {label}, against `git status`", *medians
