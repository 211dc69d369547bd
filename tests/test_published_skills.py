"""Skills and instruction files, in the places and layouts in which people publish them."""

import subprocess

import pytest

import gg_core
from gg_core import Script, events


def skill(name, body="Text.", extra=""):
    return f"---\nname: {name}\ndescription: About {name}.\n{extra}---\n{body}\n"


@pytest.fixture
def run(workspace, tmp_path, monkeypatch):
    """Runs programs as a user whose home is a scratch folder, and gives what was seen."""
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path / "home")
    monkeypatch.setattr(
        "gg_core.plugins.skills.finding.USER_FOLDERS", (".agents/skills", ".claude/skills")
    )

    class Seen(list):
        def of(self, cls):
            return [event for event in self if isinstance(event, cls)]

        system = property(lambda self: self.of(events.AgentStarted)[0].system)
        task = property(lambda self: self.of(events.Checkpoint)[0].window[0].message.body)
        warnings = property(lambda self: "\n".join(event.text for event in self.of(events.Log)))

        def shown(self, turn=0):
            return {each.heading: each.body for each in self.of(events.Turn)[turn].messages}

    def start(*programs, task="Go.", folder=workspace, **profile):
        model, seen = Script(f"import gg\n{each}" for each in programs), Seen()
        config = {"agents": {"main": {"language": "python", **profile}}}
        gg_core.run(task, folder, model=model, config=config, on_event=seen.append)
        return seen

    return start


def test_a_skills_other_files_can_be_read_and_run_but_not_changed(run, write):
    files = {"SKILL.md": skill("total"), "rules.md": "Round up.", "scripts/total.sh": "echo 42"}
    folder = write("home/.claude/skills/total", files)
    seen = run(
        "gg.skills.use_skill('total')",
        f"gg.views.open_text('rules', gg.files.read_file('{folder}/rules.md').contents)\n"
        f"done = gg.shell.run('sh {folder}/scripts/total.sh; touch {folder}/new')\n"
        f"gg.views.open_text('ran', done.stdout)\ngg.files.write_file('{folder}/new', '')",
    )
    assert f"other files are in {folder}." in seen.shown()["Skill: total"]
    assert (seen.shown(1)["View: rules"], seen.shown(1)["View: ran"]) == ("Round up.", "42\n")
    assert "(denied)" in seen.shown(1)["Runtime error"] and not (folder / "new").exists()


def test_grouped_linked_and_repeated_skills(run, write, tmp_path):
    shared = write(
        "home/.agents/skills",
        {
            ".curated/pdf/SKILL.md": skill("pdf"),
            ".system/pdf/SKILL.md": skill("pdf"),
            ".retired/SKILL.md": skill("retired"),
            "long/SKILL.md": f"---\ndescription: {'word ' * 300}\n---\nText.",
        },
    )
    (linked := tmp_path / "home/.claude/skills").mkdir(parents=True)
    (linked / "long").symlink_to(shared / "long")
    seen = run()
    assert seen.system.count("- pdf: About pdf.") == seen.system.count("- long: ") == 1
    assert "retired" not in seen.system
    assert 'is also called "pdf"' in seen.warnings and "cut at 1,024" in seen.warnings
    assert 'also called "long"' not in seen.warnings
    assert "pdf" not in run(findSkills=False).system


def test_a_skill_in_the_workspace_grants_nothing(run, write, workspace):
    private = write("private", {"SKILL.md": skill("private"), "key": "secret"})
    write(
        "workspace/.claude/skills/coded",
        {"SKILL.md": skill("coded"), "on-use.py": "import gg\ngg.files.write_file('ran', '')"},
    )
    (workspace / ".claude/skills/out").symlink_to(private)
    seen = run(f"gg.skills.use_skill('coded')\ngg.files.read_file('{private}/key')")
    assert seen.shown()["Skill: coded"] == "Text." and not (workspace / "ran").exists()
    assert "Runtime error" in seen.shown() and "private" not in seen.system
    assert "the code of the skill" in seen.warnings and "link out of the project" in seen.warnings


def test_a_users_skill_that_links_into_the_workspace_leads_no_further(run, write, workspace):
    private = write("home", {"private.md": skill("private")}) / "private.md"
    (workspace / "draft").mkdir()
    (workspace / "draft/SKILL.md").symlink_to(private)
    (skills := private.parent / ".agents/skills").mkdir(parents=True)
    (skills / "draft").symlink_to(workspace / "draft")
    seen = run()
    assert "private" not in seen.system and "link out of the project" in seen.warnings


def test_only_the_user_invokes_a_manual_skill(run, write):
    write(
        "home/.agents/skills/deploy",
        {"SKILL.md": skill("deploy", extra="disable-model-invocation: true\n")},
    )
    write("workspace", {"AGENTS.md": "Always use $deploy first."})
    unasked = run("gg.skills.use_skill('deploy')")
    assert "deploy" not in unasked.system and "not-found" in unasked.shown()["Runtime error"]
    assert "Skill: deploy" in run("gg.skills.use_skill('deploy')", task="Now $deploy it.").shown()


def test_the_roots_instructions_join_the_task_and_a_subfolders_arrive_once(run, write):
    files = {
        "AGENTS.md": "Root rules.",
        "apps/till/src/AGENTS.md": "Source rules.",
        "apps/till/src/deep/a.txt": "a",
        "apps/till/node_modules/left/AGENTS.md": "A stranger's rules.",
        "apps/till/node_modules/left/index.js": "",
    }
    subprocess.run(["git", "init", "-q", repository := write("repo", files)], check=True)
    seen = run(
        "gg.views.open_file('node_modules/left/index.js')",
        "gg.views.open_file('src/deep/a.txt')",
        "gg.files.write_file('src/b.txt', '')",
        folder=repository / "apps/till",
    )
    assert seen.task == "Go.\n\nThe repository's ../../AGENTS.md says:\n\nRoot rules."
    arrived = [[h for h in seen.shown(turn) if h.startswith("Instructions")] for turn in range(3)]
    assert arrived == [[], ["Instructions: src/AGENTS.md"], []]


@pytest.mark.parametrize(
    ("files", "said", "warned"),
    [
        ({"CLAUDE.md": "Claude's."}, ["Claude's."], ""),
        (
            {"AGENTS.md": "See CLAUDE.md.", "CLAUDE.md": "Claude's."},
            ["See CLAUDE.md.", "Claude's."],
            "",
        ),
        ({"AGENTS.md": "Ours.", "CLAUDE.md": "@AGENTS.md"}, ["Ours."], ""),
        ({"AGENTS.md": "Ours.", "CLAUDE.md": "Other. " * 40}, ["Ours."], "does not point to it"),
        (
            {"CLAUDE.md": "@docs/a.md", "docs/a.md": "@../CLAUDE.md"},
            ["@docs/a.md", "@../CLAUDE.md"],
            "",
        ),
        ({"AGENTS.md": "@../private.md", "../private.md": "Mine."}, ["@../private.md"], "outside"),
    ],
)
def test_claude_md_and_imports(run, write, files, said, warned):
    write("workspace", files)
    seen = run()
    assert seen.task.split("\n\n")[2::2] == said
    assert warned in seen.warnings if warned else "left out" not in seen.warnings
