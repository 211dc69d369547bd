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

    def start(*programs, task="Go.", folder=workspace, plugins=None, **profile):
        model, seen = Script(f"import gg\n{each}" for each in programs), Seen()
        config = {"agents": {"main": {"language": "python", **profile}}}
        plugins = plugins and gg_core.Plugins(plugins)
        gg_core.run(task, folder, model=model, config=config, plugins=plugins, on_event=seen.append)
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


@pytest.mark.parametrize(
    "link",
    [
        "AGENTS.md",
        "src/CLAUDE.md",
        ".agents/skills/notes.md",
        ".claude/skills/notes/SKILL.md",
        "skills/notes/skill.py",
    ],
)
def test_a_link_does_not_send_the_model_a_file_of_another_kind(run, write, workspace, link):
    write("workspace", {"local.ini": "The private line."})
    (workspace / "skills").mkdir()
    (workspace / link).parent.mkdir(parents=True, exist_ok=True)
    (workspace / link).symlink_to(workspace / "local.ini")
    program = "gg.files.write_file('src/a', '')\ngg.skills.use_skill('notes')"
    seen = run(program, skillsDir=str(workspace / "skills"))
    assert "private line" not in str(seen)
    assert "it leads to local.ini, which is another kind of file" in seen.warnings


class Policy:
    @gg_core.hookimpl
    def gg_before_call(self, caller, arguments):
        caller.readable_folders()
        if arguments.get("path") == "private/plans.md":
            raise gg_core.ApiError("denied", "the policy hides it")


@pytest.mark.parametrize(
    ("settings", "sent"),
    [
        ({}, True),
        ({"plugins": [Policy()]}, False),
        ({"capabilities": ["skills", "write-file"]}, False),
    ],
)
@pytest.mark.parametrize("route", ["import", "link", "skill", "folder of skills"])
def test_links_and_imports_reach_only_what_the_agent_may_read(
    run, write, workspace, route, settings, sent
):
    write("workspace", {"private/plans.md": "The private line.", ".agents/keep": ""})
    if route == "import":
        (workspace / "AGENTS.md").write_text("@private/plans.md")
    elif route == "link":
        (workspace / "AGENTS.md").symlink_to("private/plans.md")
    elif route == "skill":
        (workspace / ".agents/skills").mkdir()
        (workspace / ".agents/skills/plans.md").symlink_to("../../private/plans.md")
    else:
        (workspace / ".agents/skills").symlink_to("../private")
    seen = run(**settings)
    assert ("private line" in str(seen)) == sent
    assert ("left out" in seen.warnings) != sent


def test_the_usual_links_work_for_an_agent_that_reads_no_files(run, write, workspace):
    write("workspace", {"CLAUDE.md": "Claude's.", "vendor/pdf/SKILL.md": skill("pdf")})
    (workspace / "AGENTS.md").symlink_to("CLAUDE.md")
    (workspace / ".claude/skills").mkdir(parents=True)
    (workspace / ".claude/skills/pdf").symlink_to("../../vendor/pdf")
    seen = run(capabilities=["skills"])
    assert "Claude's." in seen.task and "- pdf: " in seen.system


def test_a_projects_link_to_a_users_skill_does_not_hide_it(run, write, workspace):
    own = write("home/.agents/skills/pdf", {"SKILL.md": skill("pdf")})
    (workspace / ".claude/skills").mkdir(parents=True)
    (workspace / ".claude/skills/pdf").symlink_to(own)
    assert "- pdf: " in run().system


@pytest.mark.parametrize(
    ("command", "folders"),
    [
        ("cd web && ls", ["web"]),
        ("cd web; cat 'my pages/index.html'", ["web", "web/my pages"]),
        ("echo 1 >api/new.txt", ["api"]),
        ("true --config=./api/*.toml", ["api"]),
        ("ls web/node_modules/left .. /tmp # It's all.", []),
    ],
)
def test_a_subfolders_instructions_arrive_when_a_command_names_it(run, write, command, folders):
    names = ("api", "web", "web/my pages", "web/node_modules/left")
    write("workspace", {f"{name}/AGENTS.md": f"Rules of {name}." for name in names})
    seen = run(f"gg.shell.run({command!r})")
    arrived = [heading for heading in seen.shown() if heading.startswith("Instructions")]
    assert arrived == [f"Instructions: {folder}/AGENTS.md" for folder in folders]
