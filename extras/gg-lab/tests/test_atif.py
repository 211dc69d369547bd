"""`gg export`, and the runs that `gg runs` leaves out."""

import json

from gg_core import Reply, Submission
from gg_lab.atif import export_atif
from gg_lab.report import write_report


def test_a_run_is_exported_with_its_subagent_and_its_tokens(play, gg):
    config = {"agents": {"main": {"subagents": ["helper"]}, "helper": {"mode": "tools"}}}
    start = "gg.delegation.spawn_subagent('helper', 'Help.')\ngg.delegation.wait_for_subagents()"
    calls = (
        Submission("a", None, "files_tree", '{"depth": NaN}'),
        Submission("b", None, "files_tree", '{"depth": 1}'),
    )
    ending = Submission("c", None, "session_finish", '{"summary": "Helped."}')
    path, _ = play(
        f"{start}\ngg.views.open_text('seen', 'it')",
        Reply("Half a pair: \ud800", calls),
        Reply("", (ending,)),
        "gg.session.finish('Done.')",
        config=config,
    )
    root = json.loads(gg("export", path, "--format", "atif").stdout)
    steps = root["steps"]
    assert [(s["step_id"], s["source"], s.get("llm_call_count")) for s in steps] == [
        (1, "system", None),
        (2, "user", None),
        (3, "agent", 0),
        (4, "agent", 1),
        (5, "agent", 1),
    ]
    (call,), (answer, *rest) = steps[3]["tool_calls"], steps[3]["observation"]["results"]
    assert start in call["arguments"]["program"]
    assert answer["source_call_id"] == call["tool_call_id"]
    assert {"content": "View: seen\n----\nit"} in rest
    assert rest[-1] == {"subagent_trajectory_ref": [{"trajectory_id": "helper-1"}]}
    assert steps[3]["metrics"]["cached_tokens"] == 400
    totals = root["final_metrics"]
    assert (totals["total_prompt_tokens"], totals["total_cost_usd"]) == (2000, 1)
    assert totals["extra"]["with_subagents"]["prompt_tokens"] == 4000
    (helper,) = root["subagent_trajectories"]
    assert (helper["trajectory_id"], helper["extra"]["summary"]) == ("helper-1", "Helped.")
    assert helper["steps"][3]["message"] == "Half a pair: ?"
    assert [each["arguments"] for each in helper["steps"][3]["tool_calls"]] == [{}, {"depth": 1}]
    page = write_report(path, path.with_suffix(".html")).read_text()
    assert "files_tree {&#34;depth&#34;: 1}" in page and "held no program" not in page


def test_what_gg_exec_recorded_is_not_listed_but_still_opens(play, gg, tmp_path):
    path, _ = play("gg.session.finish('Done.')")
    (tmp_path / "one.py").write_text("print(1)")
    assert gg("exec", tmp_path / "one.py").returncode == 0
    assert [run["id"] for run in json.loads(gg("runs", "--format", "json").stdout)] == [path.stem]
    (executed,) = set(path.parent.glob("*.jsonl")) - {path}
    (step,) = json.loads(export_atif(executed))["steps"]
    assert (step["llm_call_count"], "metrics" in step) == (0, False)
