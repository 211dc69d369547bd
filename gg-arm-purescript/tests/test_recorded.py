"""The readers of purs's output, on what the real purs wrote about the files in samples/.

These run without purs. With it, the last test checks that the recordings are still what it writes,
and GG_BLESS=1 records them again.
"""

import json
import os
from pathlib import Path

import pytest

from gg_arm_purescript.catalogue import read_module
from gg_arm_purescript.diagnostics import read_rejection
from gg_arm_purescript.failure import locate_timeout, render_failure
from gg_core.arm import Completed, ErrorType, Execution, Host, InternalError, MemberDoc, Program
from gg_core.sandbox import execute
from gg_core.schema.execution import Limits
from gg_core.schema.stop import Stop
from gg_guest_js import build_executable

HERE = Path(__file__).parent
MAIN = "output/Main/index.js"


def recorded(name):
    return (HERE / "recorded" / name).read_text("utf-8")


def test_every_error_is_kept_and_the_first_gives_the_line():
    emitted = recorded("rejected.txt")
    rejection = read_rejection(Completed(1, emitted, ""), "program.purs")
    assert rejection.line == 8
    assert "Unknown value missing" in rejection.text
    assert "at program.purs:12:13 - 12:19" in rejection.text
    remaining = iter(emitted)
    assert all(character in remaining for character in rejection.text)


def test_warnings_are_counted_and_the_entry_module_is_not_blamed():
    emitted = recorded("warned.txt")
    rejection = read_rejection(Completed(1, emitted, ""), "program.purs")
    assert rejection.line is None
    assert rejection.text.startswith("Error found:\n  Cannot import value main from module Main\n")
    assert rejection.text.endswith("\n… and 3 more warnings")
    assert "gg-entry.purs" in emitted
    assert "entry" not in rejection.text.lower()


def test_a_flood_of_errors_keeps_whole_ones_and_counts_the_rest():
    rejection = read_rejection(Completed(1, recorded("rejected.txt") * 50, ""), "program.purs")
    assert rejection.text.count("Unknown value") == 13
    assert rejection.text.endswith("related to this error.\n… and 87 more errors")


@pytest.mark.parametrize(
    "done",
    [
        Completed(1, "", "purs: An internal error occurred during compilation"),
        Completed(251, "", "purs: Heap exhausted"),
        Completed(137, "Error found:\n", "", timed_out=True),
    ],
)
def test_a_crash_is_never_the_programs_fault(done):
    with pytest.raises(InternalError, match="purs"):
        read_rejection(done, "program.purs")


def test_functions_are_read_from_the_documentation():
    module = read_module("tables", json.loads(recorded("documented.json")))
    assert (module.path, module.import_line) == ("Lib.Tables", "import Lib.Tables as Tables")
    assert (module.brief, module.detail) == ("Helpers for tables.", "They know nothing of quoting.")
    assert [function.signatures[0].text for function in module.functions] == [
        "cell :: a -> String",
        "twice :: forall @a. Eq a => (a -> a) -> a -> Maybe a",
        "convert :: forall f. (Maybe ~> f) -> (forall b. b -> b) -> f {}",
        "inferred :: Int -> { count :: Int }",
    ]
    twice = module.functions[1]
    assert (twice.brief, twice.detail) == (
        "Applies a function twice.",
        "The second line is detail.",
    )
    assert (twice.returns, twice.signatures[0].result) == ("The third value.", "Maybe a")
    assert twice.signatures[0].parameters == (
        MemberDoc("step", "a -> a", "What to apply."),
        MemberDoc("start", "a", "The first value,\non two lines."),
    )


def test_types_are_read_from_the_documentation():
    types = read_module("tables", json.loads(recorded("documented.json"))).types
    assert [each.declaration for each in types] == [
        'type Line r = { cells :: Array String, "Line number" :: Int | r }',
        "data Tree a = Leaf | Node (Tree a) (Array a)",
        "newtype Width = Width Int",
        "data Handle t0",
        "class (Show a) <= Cell a",
    ]
    assert types[0].members[0] == MemberDoc("cells", "Array String", "From left to right.")
    assert types[1].members[0] == MemberDoc("Leaf", description="Holds nothing.")


def test_frames_are_placed_through_the_source_map_and_the_rest_are_counted():
    failing = json.loads(recorded("failing.json"))
    executable = build_executable(
        MAIN, {MAIN: failing["script"]}, source_maps={MAIN: failing["map"]}
    )
    execution = Execution(reports=tuple(failing["reports"]), status=1)
    failure = render_failure(execution, executable, Program(Path("program.purs"), Path()))
    assert (failure.type, failure.line) == (ErrorType.THROW, 9)
    assert failure.text == (
        "Error: trop élevé: 3\n"
        "    at check (program.purs:9:40)\n"
        "    at __do (program.purs:14:3)\n"
        "… and 3 more frames (external code)"
    )


def test_a_stop_in_the_loop_of_a_tail_call_is_placed_at_its_body():
    script = "function $tco_loop(count) {\n  return count;\n};\nwhile (!$tco_done) {\n};"
    source_map = {"version": 3, "sources": ["../../program.purs"], "mappings": ";EAQA"}
    maps = {MAIN: json.dumps(source_map)}
    executable = build_executable(MAIN, {MAIN: script}, source_maps=maps)
    execution = Execution(reports=({"stopped_at": f"    at spin ({MAIN}:4:1)\n"},))
    frames = locate_timeout(execution, executable)
    assert [(frame.file, frame.line) for frame in frames] == [("program.purs", 9)]


def test_the_recordings_are_what_purs_writes(harness, monkeypatch):
    def sample(name):
        return (HERE / "samples" / f"{name}.purs").read_text("utf-8")

    harness.prepare(sample("failing"))
    runs, run = [], Host.run
    monkeypatch.setattr(Host, "run", lambda *a, **k: runs.append(run(*a, **k)) or runs[-1])
    fresh = {}
    for name in ("rejected", "warned"):
        harness.prepare(sample(name))
        fresh[f"{name}.txt"] = runs[-1].stdout
    module = harness.wrap("tables", sample("documented"))
    fresh["documented.json"] = (module.folder / "output/Lib.Tables/docs.json").read_text("utf-8")
    _, executable = harness.prepare(sample("failing"))
    failing = {
        "script": executable.resources[MAIN],
        "map": executable.source_maps[MAIN],
        "reports": execute(executable, limits=Limits(), stop=Stop()).reports,
    }
    fresh["failing.json"] = json.dumps(failing, indent=2) + "\n"
    for name, text in fresh.items():
        if os.environ.get("GG_BLESS"):
            (HERE / "recorded" / name).write_text(text, "utf-8")
        assert recorded(name) == text
