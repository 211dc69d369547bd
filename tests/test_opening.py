"""The system prompt and the opening turn."""

import functools
import re
import types

import pytest

import gg_core
from gg_core import events

FINISH = "import gg\ngg.session.finish('done')"


@pytest.fixture
def first_request(workspace, spy):
    def run(*replies, **profile):
        model, seen = spy(replies or [FINISH]), []
        config = {"agents": {"main": {"language": "python", **profile}}}
        summary = gg_core.run("Do it.", workspace, model=model, config=config, on_event=seen.append)
        model.events, model.summary, model.first = seen, summary, model.requests[0]
        model.headings = [item.heading for item in model.first if isinstance(item, gg_core.Message)]
        model.logs = [(e.level, e.text) for e in seen if isinstance(e, events.Log)]
        return model

    return run


def test_the_default_opening_turn(first_request):
    model = first_request()
    task, reply, result, *views = model.first
    assert task.body == "Do it."
    assert reply.submissions[0].program.startswith(
        'import gg\n\ngg.views.open_text("workspace tree"'
    )
    assert result.text == "p1"
    assert model.headings[1:3] == ["View: workspace tree", "Search: gg.files, gg.shell"]
    functions = [view.selector for view in views[2:] if view.body.startswith("def ")]
    assert functions == [
        "gg.docs.search",
        "gg.views.open_docs_view",
        "gg.views.open_text",
        "gg.views.open_file",
        "gg.files.search",
    ]
    listed = re.findall(r"gg\.\w+\.\w+(?= —)", views[1].body)
    assert listed == sorted(listed) and len(listed) == 13


def test_the_first_request_is_under_16_kb(first_request):
    model = first_request()
    texts = [model.system, model.first[1].submissions[0].program, *(i.text for i in model.first)]
    assert len("".join(texts).encode()) < 16_000


def test_the_prompt_names_modules_and_only_the_ending_function(first_request):
    system = first_request(capabilities=["shell"]).system
    assert re.findall(r"gg\.[a-z]+\.\w+", system) == ["gg.session.finish"]
    assert "`gg.shell`" in system and "`gg.files`" not in system and "`Tasks`" not in system
    assert len(system.partition("## Python\n\n")[2].partition("\n\n## ")[0].split("\n\n")) <= 2


def test_a_reviewer_is_told_its_own_endings(first_request):
    model = first_request("import gg\ngg.session.approve()", role="reviewer")
    named = re.findall(r"gg\.session\.(\w+)", model.system)
    assert named == ["approve", "request_changes"] and model.summary.finished


def test_it_is_no_turn_and_its_calls_are_documented_from_the_first(first_request):
    model = first_request("import gg\ngg.views.open_text('a', 'b')\ngg.docs.search('x')", FINISH)
    assert [e.turn for e in model.events if isinstance(e, events.Turn | events.CodeExecution)] == [
        1,
        1,
        2,
        2,
    ]
    assert model.summary.turns == 2 and model.summary.undocumented_calls.calls == 0
    live = [item.selector for item in model.requests[1] if getattr(item, "selector", None)]
    assert {"gg.files, gg.shell", "search results"} <= set(live)


def test_the_summary_totals_undocumented_calls(first_request):
    summary = first_request(*["import gg\ngg.files.tree()"] * 2, FINISH).summary
    assert summary.undocumented_calls == events.Undocumented(2, {"files.tree": 2})


def test_it_is_kept_in_the_library_on_turn_0(first_request):
    program = "import gg\np = gg.programs.history()[0]\ngg.session.finish(f'{p.id} {p.turn}')"
    assert first_request(program).summary.summary == "p1 0"


def test_with_no_library_it_is_acknowledged_with_ok(first_request):
    assert first_request(capabilities=["read-file"]).first[2].text == "ok"


def test_the_lists_are_independent_ordered_and_free_of_repeats(first_request):
    opening = {"modules": ["tasks", "docs", "tasks"], "functions": ["docs.close_all"] * 2}
    model = first_request(openingTurn=opening)
    assert model.headings == [
        "Task",
        "Search: gg.tasks, gg.docs",
        "Documentation: gg.docs.close_all",
    ]


def test_the_tree_has_its_depth(first_request, workspace):
    (workspace / "a/b/deep").mkdir(parents=True)
    for depth, shown in ((2, False), (3, True)):
        tree = first_request(openingTurn={"tree": {"include": True, "depth": depth}}).first[3]
        assert ("deep" in tree.body) is shown


def test_entries_that_are_not_held_are_dropped_with_a_warning_each(first_request):
    model = first_request(capabilities=["read-file"], operations=["files.read_file", "shell.run"])
    assert "Search: gg.files" in model.headings and "View: workspace tree" not in model.headings
    assert [text for level, text in model.logs if level == "warn"] == [
        "main allows shell.run, but lacks the capability shell",
        "the opening turn of main leaves out the tree: "
        "files.tree is not in this agent's operations",
        "the opening turn of main leaves out shell: this agent lacks the capability shell",
        "the opening turn of main leaves out views.open_file: "
        "views.open_file is not in this agent's operations",
        "the opening turn of main leaves out files.search: "
        "files.search is not in this agent's operations",
    ]


def test_an_empty_opening_turn_seeds_no_program(first_request):
    model = first_request(capabilities=[], openingTurn={"modules": ["shell"]})
    assert len(model.first) == 1 and model.summary.finished
    assert [level for level, _ in model.logs] == ["warn", "debug"]


def test_four_kinds_of_entry_refuse_the_launch(first_request):
    opening = {
        "modules": ["files", "fles"],
        "functions": ["read_file", "session.finish", "files.nope"],
        "tree": {"include": False, "depth": 11},
    }
    with pytest.raises(gg_core.LaunchError) as refusal:
        first_request(openingTurn=opening)
    found = dict(re.findall(r"openingTurn\.(\S+): (.*)", str(refusal.value)))
    assert list(found) == [
        "modules[1]",
        "functions[0]",
        "functions[1]",
        "functions[2]",
        "tree.depth",
    ]
    assert "files.read_file" in found["functions[0]"] and "role" in found["functions[1]"]


@pytest.mark.parametrize(
    "source",
    [
        "def (",
        "raise ValueError",
        "pass",
        "import gg\ngg.views.open_text('a', '')\ntry: gg.session.approve()\nexcept Exception: pass",
    ],
)
def test_an_opening_program_that_fails_is_ggs_fault(first_request, monkeypatch, source):
    monkeypatch.setattr("gg_arm_python.opening.write_program", lambda calls: source)
    with pytest.raises(gg_core.InternalError, match="opening program failed"):
        first_request()
    *_, summary = gg_core.read_record(gg_core.find_record("last"))
    assert (summary.status, summary.turns) == ("internal_error", 0)


def test_a_runs_agents_compile_it_once(workspace, monkeypatch):
    from gg_arm_python import prepare

    prepared, original = [], prepare.prepare_program
    monkeypatch.setattr(
        prepare,
        "prepare_program",
        functools.wraps(original)(lambda *a: prepared.append(1) or original(*a)),
    )
    with gg_core.open_run(workspace, language="python") as run:
        agents = [run.agent() for _ in range(3)]
        for agent in agents:
            agent.begin("Do it.")
    assert len(prepared) == 1 and len({agent.window.tokens for agent in agents}) == 1


def test_agents_md_joins_the_task_unless_it_leads_outside(first_request, workspace, tmp_path):
    (workspace / "AGENTS.md").write_bytes("Café rules\r\napply\r\n".encode("utf-16"))
    assert first_request().first[0].body.endswith("says:\n\nCafé rules\napply")
    (tmp_path / "private").write_text("private")
    (workspace / "AGENTS.md").unlink()
    (workspace / "AGENTS.md").symlink_to(tmp_path / "private")
    assert first_request().first[0].body == "Do it."


def test_it_has_no_deadline(workspace, spy):
    model = spy([])
    gg_core.run("Do it.", workspace, language="python", model=model, timeout_secs=1e-6)
    assert len(model.requests[0]) > 3


def test_the_listing_is_whole_past_a_page(workspace, spy):
    tools = [types.FunctionType((lambda: 0).__code__, {}, f"tool_{n}") for n in range(120)]
    model, config = spy([]), {"agents": {"main": {"openingTurn": {"modules": ["tools"]}}}}
    gg_core.run("Do it.", workspace, language="python", model=model, config=config, tools=tools)
    assert "1-120 of 120" in model.requests[0][-1].body


def test_too_little_memory_to_start_is_a_refusal(workspace, spy):
    config = {"limits": {"maxMemoryBytes": 2_000_000}}
    with pytest.raises(gg_core.LaunchError, match="maxMemoryBytes"):
        gg_core.run("Do it.", workspace, language="python", model=spy([]), config=config)
