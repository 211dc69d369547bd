"""gg-core's own costs: starting, searching, and a long run."""

import itertools
import random
import statistics
import sys
import time
from pathlib import Path

from timing import bare_python, medians, program, run_all, write_words

import gg_core
from gg_core.arm import FunctionDoc, MemberDoc, ModuleDoc, Naming, SignatureDoc
from gg_core.docs.agent_docs import AgentDocs
from gg_core.docs.entries import CatalogueIndex
from gg_core.plugins.docs.results import results_page
from gg_core.plugins.docs.searching import Query, search
from gg_core.schema.table import Operation

LIBRARIES = (
    "attrs, click, docstring_parser, hashlib, importlib.metadata, json, platformdirs, pluggy, "
    "sqlite3, subprocess, wasmtime.component"
)


def whole_exec(folder):
    write_words(folder)
    command = [Path(sys.executable).with_name("gg"), "exec", program("python", "turn")]
    imports = [sys.executable, "-c", f"import {LIBRARIES}"]
    whole, floor, bare = medians(
        20,
        lambda: run_all([command], folder),
        lambda: run_all([imports], folder),
        bare_python(folder),
    )
    yield "a whole `gg exec`, over `python -I -c pass`", whole, bare
    yield "only importing the libraries that it needs, over the same", floor, bare


def large_search(folder):
    chance = random.Random(1)
    words = [
        "".join(chance.choices("etaoinshrdlucmfw", k=chance.randint(3, 9))) for _ in range(4000)
    ]

    def text(count):
        return " ".join(
            words[min(int(chance.paretovariate(0.4)), len(words)) - 1] for _ in range(count)
        )

    def function(number):
        name, argument = f"{text(2).replace(' ', '_')}_{number}", MemberDoc(text(1), "str", text(8))
        return FunctionDoc(name, (SignatureDoc(f"def {name}()", (argument,)),), text(8), text(30))

    modules = [
        ModuleDoc(f"m{m}", f"gg.m{m}", "import gg", text(6), "", tuple(map(function, range(100))))
        for m in range(50)
    ]
    operations = {
        f"{m.id}.{f.name}": Operation(m.id, f.name, "") for m in modules for f in m.functions
    }
    docs = AgentDocs(CatalogueIndex(modules, Naming("snake"), operations), frozenset(operations))
    queries = itertools.cycle([words[0], text(2), text(3), words[900], words[1][:2], "nothing"])
    assert search(docs, Query(words[0])).total > 4000
    times = medians(
        60, lambda: results_page(search(docs, Query(next(queries)))), bare_python(folder)
    )
    yield ("a search of 5,000 entries, over `python -I -c pass`", *times)


def long_run(folder):
    ends = []
    script = gg_core.Script(
        f"import gg\ngg.views.open_text('v{n}', 'text')" for n in itertools.count()
    )

    def observe(event):
        if isinstance(event, gg_core.Turn):
            ends.append(time.perf_counter())

    options = {"language": "python", "config": {}, "max_turns": 1005, "on_event": observe}
    gg_core.run("Go on.", folder, model=script, **options)
    costs = [later - earlier for earlier, later in itertools.pairwise(ends)]
    yield "turn 1,000, over turn 10", statistics.median(costs[993:]), statistics.median(costs[3:14])


def rows(_options, new_folder):
    for measure in (whole_exec, large_search, long_run):
        yield from measure(new_folder())
