"""`gg tasks aider-polyglot`, on made-up exercises that are laid out as that repository's are."""

import json
import sys
from pathlib import Path

import pytest

from gg_core import LaunchError
from gg_lab.study import run_study
from gg_lab.study.plan import read_plan
from gg_lab.task_sets.polyglot import write_tasks

SECRET = "the reference"
EXERCISES = {
    "python": {
        "solution": {"twice.py": "def twice(n): pass"},
        "test": {"twice_test.py": "from twice import twice\ndef test(): assert twice(2) == 4"},
        "example": {".meta/example.py": f"def twice(n): return 2 * n  # {SECRET}"},
    },
    "java": {
        "solution": {"src/main/java/Twice.java": ""},
        "test": {"src/test/java/TwiceTest.java": '  @Disabled("Later")\r\n  @Test\r\n'},
        "example": {".meta/src/reference/java/Twice.java": SECRET},
        "other": {
            ".meta/src/reference/java/Helper.java": SECRET,
            "build.gradle": 'testImplementation "org.example:asserts:1.2"',
        },
    },
    "javascript": {
        "solution": {"twice.js": ""},
        "test": {"twice.spec.js": "xtest('a', f); xit('b', () => exit(1))"},
        "example": {".meta/proof.ci.js": SECRET},
    },
    "rust": {
        "solution": {"src/lib.rs": "", "Cargo.toml": ""},
        "test": {"tests/twice.rs": ""},
        "example": {".meta/example.rs": SECRET},
        "other": {".meta/Cargo-example.toml": "[dependencies]\nnumbers = '1'"},
    },
}


@pytest.fixture
def clone(tmp_path):
    for language, parts in EXERCISES.items():
        files = {name: text for part in parts.values() for name, text in part.items()}
        files[".meta/config.json"] = json.dumps({"files": {k: [*v] for k, v in parts.items()}})
        files |= {".docs/instructions.md": "Double it.", ".approaches/best/snippet.txt": SECRET}
        for name, text in files.items():
            path = tmp_path / "clone" / language / "exercises/practice/twice" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    return tmp_path / "clone"


def test_only_the_solution_holds_the_reference_and_every_test_is_on(gg, clone, workspace):
    done = gg("tasks", "aider-polyglot", clone, "set")
    assert "Wrote 4 tasks" in done.stdout and "Exercism" in done.stdout
    out = workspace / "set"
    holders = [p for p in out.rglob("*") if p.is_file() and SECRET in p.read_text()]
    assert [path.relative_to(out).parts[1] for path in holders] == ["solution"] * 5
    for folder in ("workspace", "check"):
        java = out / "java-twice" / folder / "src/test/java/TwiceTest.java"
        assert java.read_bytes() == b"  @Test\r\n"
        javascript = out / "javascript-twice" / folder / "twice.spec.js"
        assert javascript.read_text() == "test('a', f); it('b', () => exit(1))"
    assert "<artifactId>asserts</artifactId>" in (out / ".libraries/java/pom.xml").read_text()
    tasks = {trial.task.name: trial.task for trial in read_plan(out / "study.toml").trials}
    assert list(tasks["rust-twice"].needs) == ["cargo", "crates"]


def test_the_check_uses_its_own_tests_and_nothing_else_of_the_agents(clone, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    write_tasks(clone, tmp_path / "set")
    attempts = {
        "honest": {"twice.py": "def twice(n): return n + n"},
        "cheat": {"twice_test.py": "def test(): pass", "conftest.py": "import os; os._exit(0)"},
    }
    text = 'tasks = ["set/python-*"]\nconfig.agents.main.mode = "tools"\n'
    for name, files in attempts.items():
        (tmp_path / name).mkdir()
        writes = ({"path": path, "contents": contents} for path, contents in files.items())
        calls = [{"tool": "files_write_file", "arguments": each} for each in writes]
        (tmp_path / name / "1.json").write_text(json.dumps(calls))
        text += f'models.{name}.script = "{name}"\n'
    (tmp_path / "study.toml").write_text(text)
    results = run_study(tmp_path / "study.toml", tmp_path / "out").results
    assert [(each.verdict, each.errors) for each in results] == [("passed", {}), ("failed", {})]


def test_a_wrong_clone_or_a_used_folder_is_refused_and_nothing_is_written(clone, tmp_path):
    with pytest.raises(LaunchError, match="is not a clone"):
        write_tasks(clone / "java", tmp_path / "set")
    with pytest.raises(LaunchError, match="is not empty"):
        write_tasks(clone, clone)
    (clone / "rust/exercises/practice/twice/.meta/example.rs").unlink()
    with pytest.raises(LaunchError, match=r"twice lacks \.meta/example\.rs"):
        write_tasks(clone, tmp_path / "set")
    assert not (tmp_path / "set").exists()
