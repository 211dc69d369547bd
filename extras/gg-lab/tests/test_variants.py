"""Variants, the choice of tasks, versions, and what a trial keeps apart from its user."""

import json
import subprocess

import pytest

from gg_core import LaunchError
from gg_core.host import cache_folder
from gg_lab.query import run_query
from gg_lab.study import check_study, run_study
from gg_lab.study.plan import read_plan
from gg_lab.study.versions import TOOLCHAIN, mixed_versions

SOLVE = "gg.files.write_file('answer.txt', '42')\ngg.session.finish('Done.')"


def more_tasks(*names, settings=""):
    files = {f"tasks/{name}/task.toml": f"check = 'false'\n{settings}" for name in names}
    return files | {f"tasks/{name}/prompt.md": "Go." for name in names}


def names_in(plan):
    return {trial.task.name for trial in plan.trials}


def test_a_variant_without_programs_is_run_once_and_not_in_each_language(both_modes):
    rows = [(each.setup.variant, each.setup.language) for each in read_plan(both_modes()).trials]
    assert rows == [("programs", "python"), ("programs", "typescript"), ("tools", "tools")]


def test_variants_reach_the_profile_and_mixed_versions_are_named(study, tmp_path):
    variants = "[variants.full]\n[variants.blind]\ncapabilities = ['read-file']"
    file, out = study(variants, right=[SOLVE]), tmp_path / "out"
    first = run_study(file, out)
    sql = """SELECT variant, verdict, settings.agents.main.capabilities, versions['gg-lab']
        FROM trials JOIN runs ON id = run ORDER BY ALL"""
    assert run_query(sql, out).rows == [
        ("blind", "failed", ["read-file"], "0.1.0"),
        ("full", "passed", None, "0.1.0"),
    ]
    assert (first.mixed_versions, first.differences) == ([], [])
    saved = next(out.glob("trials/*.json"))
    result = json.loads(saved.read_text())
    assert result["versions"]["gg-core"].startswith("0.1.0+")
    result["versions"]["gg-core"] = "0.1.0+earlier"
    saved.write_text(json.dumps(result))
    page = run_study(file, out).page.read_text()
    assert "run by different versions" in page
    assert "0.1.0+earlier in 1 trial" in page


def test_an_unused_toolchain_is_no_mix_but_an_absent_plugin_or_an_old_result_is():
    core = {"gg-core": "1"}
    assert mixed_versions([core, {**core, f"{TOOLCHAIN}rust": "1.9"}]) == []
    assert mixed_versions([core, {**core, "gg-guard": "2"}, {}]) == [
        "gg-guard: absent in 1 trial; 2 in 1 trial",
        "no version was recorded for 1 trial",
    ]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("[variants.v]\nscript = 'right'", "models.right, variants.v: both set script"),
        ("[variants.v]\nmode = 'tool'", "variants.v: .*\n.*mode"),
        ("[variants.v]\nmemoriesDir = 'm'", "another's memories"),
        ("skip = ['*']", "every task is skipped"),
    ],
)
def test_a_mistaken_variant_or_choice_of_tasks_is_refused(study, settings, cause):
    with pytest.raises(LaunchError, match=cause):
        check_study(study(settings, right=[SOLVE]))


def test_a_sample_follows_its_seed_and_grows_by_adding_tasks(study):
    def drawn(settings):
        files = more_tasks(*(f"t{n}" for n in range(30)))
        return read_plan(study(f"skip = ['t1*']\n{settings}", files=files, right=[SOLVE]))

    five = drawn("sample = 5\nseed = 3")
    assert names_in(five) < names_in(drawn("sample = 9\nseed = 3"))
    assert names_in(five) != names_in(drawn("sample = 5\nseed = 4"))
    assert (len(five.trials), five.selection.sampled_from) == (5, 20)
    assert len(five.selection.skipped["by name"]) == 11


def test_a_task_whose_tool_is_missing_is_named_and_refused_or_skipped(study):
    files = more_tasks("old", settings="needs = { cobol = 'no-such-cobol -v', sh = 'true' }")
    with pytest.raises(LaunchError, match="old: needs cobol; install that"):
        check_study(study(files=files, right=[SOLVE]))
    lines = check_study(study("skipMissingTools = true", files=files, right=[SOLVE]))
    assert lines[1:] == ["Skipped for lack of cobol: old", "The study has 1 trial, and can start."]


def test_libraries_that_hold_the_task_are_refused(study):
    with pytest.raises(LaunchError, match="would show the agent its check"):
        read_plan(study(files=more_tasks("open", settings="libraries = '..'"), right=[SOLVE]))


def test_a_trial_sees_neither_the_repository_around_it_nor_the_users_skills_or_state(
    study, tmp_path, monkeypatch
):
    solution = tmp_path / "study/tasks/answer/solution/answer.txt"
    program = f"""
assert gg.shell.run("cat {solution}").exit_code and gg.shell.run("git status").exit_code
try:
    gg.files.read_file("{solution}")
except gg.ApiError:
    gg.shell.run("cat $GG_LIBRARIES/number > answer.txt")
gg.session.finish("Done.")"""
    files = {
        "tasks/answer/task.toml": "check = 'grep -qx 42 answer.txt'\nlibraries = '../../common'",
        "common/number": "42",
        "AGENTS.md": "Instructions of the repository.",
        "home/.agents/skills/own/SKILL.md": "---\ndescription: A skill of the user.\n---\nHello.",
        "temporary/.keep": "",
    }
    file = study(files=files, prying=[program])
    subprocess.run(["git", "init", "-q", file.parent], check=True)
    monkeypatch.setenv("GG_CACHE_DIR", str(cache_folder()))
    monkeypatch.setenv("HOME", str(file.parent / "home"))
    monkeypatch.setenv("TMPDIR", str(file.parent / "temporary"))
    monkeypatch.setattr("tempfile.tempdir", None)
    (result,) = run_study(file, tmp_path / "out").results
    assert (result.verdict, result.errors) == ("passed", {})
    record = next(tmp_path.glob("out/runs/*.jsonl")).read_text()
    assert '"changedFiles":{"answer.txt":"modified"}' in record
    assert "A skill of the user" not in record
    assert "Instructions of the repository" not in record
    assert not (tmp_path / "state").exists()


def test_a_study_may_not_show_its_trials_the_users_runs(study, tmp_path):
    with pytest.raises(LaunchError, match="would show trials your own runs"):
        check_study(study(f"[config.shell]\nread = ['{tmp_path}']", right=[SOLVE]))
