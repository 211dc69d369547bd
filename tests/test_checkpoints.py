"""Checkpoints, `gg diff` and `gg undo`."""

import json
import os
import random
import shlex
import shutil
import stat
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

import gg_core
from gg_core import LaunchError, Script, events
from gg_core.plugins import checkpoints
from gg_core.plugins.checkpoints import TurnDiff, commands, journal, scanning, store, tracking

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is the reference")


def tree(folder):
    """Gives each path's mode, with its contents or its target."""
    found = {}
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in folders + files):
            mode = path.lstat().st_mode
            data = (
                path.read_bytes() if stat.S_ISREG(mode) else path.is_symlink() and path.readlink()
            )
            found[str(path.relative_to(folder))] = mode, data
    return found


def sh(command):
    return f"import gg\ndone = gg.shell.run({command!r})\nassert not done.exit_code, done"


def writes(path, contents):
    return f"import gg\ngg.files.write_file({path!r}, {contents!r})"


@pytest.fixture
def make(workspace):
    def make(files):
        for name, text in files.items():
            (workspace / name).parent.mkdir(parents=True, exist_ok=True)
            (workspace / name).write_text(text)

    return make


@pytest.fixture
def seen():
    return []


@pytest.fixture
def work(workspace, seen):
    def work(*programs, **options):
        options |= {"language": "python", "model": Script(programs), "on_event": seen.append}
        summary = gg_core.run("Go.", workspace, **options)
        assert not summary.errors, [e.messages for e in seen if isinstance(e, events.Turn)]
        return summary

    return work


@pytest.fixture
def command(workspace):
    def command(name, *arguments):
        arguments = [*map(str, arguments), "--workspace", str(workspace)]
        return CliRunner().invoke(getattr(commands, name), arguments, catch_exceptions=False)

    return command


def warnings(seen):
    return "\n".join(each.text for each in seen if isinstance(each, events.Log))


@needs_git
def test_what_a_command_deletes_comes_back_and_git_is_untouched(workspace, make, work, gg):
    make({"notes.txt": "mine\n", "data/a.csv": "1\n", ".env": "A=1\n", ".gitignore": ".env\n"})
    (workspace / ".env").chmod(0o600)
    (workspace / "data/empty").mkdir(0o750)
    (workspace / "latest").symlink_to("data/a.csv")
    subprocess.run("git init -q && git add .gitignore", shell=True, cwd=workspace, check=True)
    before = tree(workspace)
    summary = work(
        sh("rm -rf notes.txt data .env latest; mkdir -p new/__pycache__; echo hi >new/a")
    )
    after = tree(workspace)
    deleted = dict.fromkeys([".env", "data/a.csv", "latest", "notes.txt"], "deleted")
    assert summary.changed_files == {**deleted, "new/a": "added"}
    assert "--- a/notes.txt\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-mine\n" in gg("diff").stdout
    undone = gg("undo")
    assert (undone.returncode, tree(workspace)) == (0, before)
    assert "brought back notes.txt" in undone.stdout
    gg("undo", summary.id[-6:], "--redo", cwd=workspace.parent)
    del after["new/__pycache__"]
    assert tree(workspace) == after


@needs_git
def test_git_applies_the_diff(workspace, tmp_path, make, work, command):
    rows = "".join(f"row {n}\r\n" for n in range(40))
    make({"table": rows, "no end": "a\nb", "gone": "x\n", "run": "", "kind": "file", 'é\n"': "a\n"})
    shutil.copytree(workspace, copy := tmp_path / "copy")
    script = r"""sed -i '2d; 20s/row/r\xe9/; $a last' table; printf 'a\nc' > 'no end'; rm gone kind
        chmod +x run; ln -s run kind; touch empty; for f in é*; do echo b >> "$f"; done"""
    work(sh(script))
    subprocess.run(["git", "apply"], input=command("diff").stdout_bytes, cwd=copy, check=True)
    assert tree(copy) == tree(workspace)


def test_what_the_user_changes_is_not_undone(workspace, make, new_agent):
    make({"a": "0", "b": "0", "c": "0"})
    agent = new_agent()
    agent.submit(sh("echo 1 | tee a b c"))
    make({"b": "the user's, between turns", "mine": "new", "doomed": "new"})
    agent.submit(sh("echo 2 > b; rm doomed"))
    make({"c": "the user's, afterwards"})
    undone = checkpoints.undo(agent.run)
    assert {path.name: path.read_text() for path in workspace.iterdir()} == {
        "a": "0",
        "b": "the user's, between turns",
        "c": "the user's, afterwards",
        "mine": "new",
        "doomed": "new",
    }
    assert "c was left alone, since it was changed after the run." in undone.lines()
    assert set(undone.left) == {"b", "c"}


def test_undo_follows_no_link_out_of_the_workspace(workspace, tmp_path, make, work, command):
    make({"src/a": "old"})
    work(sh("rm src/a"))
    (outside := tmp_path / "outside").mkdir()
    (workspace / "src").rmdir()
    (workspace / "src").symlink_to(outside)
    assert "src/a could not be put back" in command("undo").stdout
    assert list(outside.iterdir()) == []


def test_a_front_end_shows_and_undoes_turns_of_an_open_run(workspace, new_agent, seen):
    agent = new_agent(on_event=seen.append)
    for program in (writes("a", "1\n"), "print()", writes("a", "3\n")):
        agent.submit(program)
    notes = list(filter(None, map(TurnDiff.of, seen)))
    assert [(each.turn, each.files) for each in notes] == [
        (1, {"a": "added"}),
        (3, {"a": "modified"}),
    ]
    assert notes[1].diff == checkpoints.diff(agent.run, 3) and "-1\n+3\n" in notes[1].diff
    assert checkpoints.diff(agent.run, 2) == "" and "-1" not in checkpoints.diff(agent.run)
    checkpoints.undo_last_turn(agent.run)
    assert "as they were before turn 3: a." in agent.submit(writes("b", "")).messages[0].body
    checkpoints.undo_last_turn(agent.run)
    assert {path.name: path.read_text() for path in workspace.iterdir()} == {"a": "1\n"}
    checkpoints.undo_last_turn(agent.run)
    with pytest.raises(LaunchError, match="no turn's change to undo"):
        checkpoints.undo_last_turn(agent.run)
    with pytest.raises(LaunchError, match="has no turn 9"):
        checkpoints.undo(agent.run, 9)
    checkpoints.redo(agent.run)
    assert (workspace / "a").read_text() == "1\n"


def test_a_run_that_is_going_is_not_undone_from_outside(new_agent, command):
    new_agent().submit(writes("a", "1\n"))
    assert "+1" in command("diff").stdout
    with pytest.raises(LaunchError, match="is still going"):
        command("undo")


def test_a_resumed_agent_is_told_once_and_the_list_is_whole(work, command, spy):
    first = work(writes("a", "1"), writes("b", "2"))
    command("undo", "--to", 1)
    for _ in range(2):
        summary = gg_core.resume(first.id, model=(model := spy([writes("c", "3")])))
        told = [item for item in model.requests[0] if getattr(item, "heading", "") == "Message: gg"]
        assert len(told) == 1 and "as they were after turn 1: b." in told[0].body
    assert summary.changed_files == {"a": "added", "c": "added"}


def test_what_is_left_out_is_named_and_never_removed(
    workspace, make, work, command, seen, monkeypatch
):
    monkeypatch.setattr(commands, "Limits", lambda: scanning.Limits(max_file_bytes=100))
    make({"big": "x" * 200, "moved": "y" * 200, "grows": "small", ".gitignore": "/build"})
    make({"node_modules/a/b.js": "", "build/a": "", "src/build/a": "source", "env/pyvenv.cfg": ""})
    script = "rm -r big build src; mv moved there; seq 200 > grows; echo >> node_modules/a/b.js"
    time.sleep(0.02)
    summary = work(sh(script), config={"checkpoints": {"maxFileBytes": 100}})
    assert set(summary.changed_files) == {"big", "grows", "moved", "there", "src/build/a"}
    for said in ("put back: big, moved\n", "builds: build/\n", "builds: node_modules/\n"):
        assert said in warnings(seen) + "\n"
    done = command("undo")
    assert done.exit_code == 1 and "big cannot be put back" in done.stdout
    texts = {name: (workspace / name).read_text() for name in ("grows", "there", "src/build/a")}
    assert texts == {"grows": "small", "there": "y" * 200, "src/build/a": "source"}


def test_a_call_that_names_a_dependencys_file_is_undone(workspace, make, work, command):
    make({"node_modules/a.js": "old"})
    work(sh("true") + "\n" + writes("node_modules/a.js", "new"))
    command("undo")
    assert (workspace / "node_modules/a.js").read_text() == "old"


def test_a_users_tool_is_covered_and_a_large_workspace_is_not_awaited(workspace, work, monkeypatch):
    def stamp(name: str) -> None:
        """Makes a file."""
        (workspace / name).touch()

    monkeypatch.setattr(tracking, "MAX_AWAITED_FILES", -1)
    summary = work(*(f"import gg\ngg.tools.stamp({name!r})" for name in "ab"), tools=[stamp])
    notes = filter(None, map(TurnDiff.of, gg_core.read_record(gg_core.find_record(summary.id))))
    assert [(note.turn, *note.files) for note in notes] == [(1, "a"), (2, "b")]


def test_a_background_processs_writes_are_the_runs(workspace, make, new_agent, seen):
    agent = new_agent(on_event=seen.append)
    waits = "until test -e /tmp/go; do sleep 0.02; done; echo late > made"
    agent.submit(f"import gg\ngg.shell.start({waits!r})")
    (agent.run.temporary / "go").touch()
    deadline = time.monotonic() + 60
    while not (workspace / "made").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    agent.submit("pass")
    note, *_ = filter(None, map(TurnDiff.of, seen))
    assert (note.turn, note.files) == (2, {"made": "added"})
    assert not agent.submit("import gg\ngg.shell.read(1, wait_secs=60)").error
    make({"mine": "the user's, after the process ended"})
    checkpoints.undo(agent.run)
    assert os.listdir(workspace) == ["mine"]


def test_an_interrupted_turn_is_closed_without_waiting_for_the_next(workspace, new_agent):
    stop, noted = gg_core.Stop(), threading.Event()

    def observe(event):
        if isinstance(event, events.Called):
            stop.set("interrupted")
        elif TurnDiff.of(event):
            noted.set()

    with pytest.raises(gg_core.StoppedError):
        new_agent(on_event=observe).submit(writes("a", "") + "\nwhile True: pass", stop=stop)
    assert noted.wait(60)


def test_read_only_and_closed_folders_are_put_back(workspace, make, work, command):
    def lock() -> None:
        """Changes files, and then takes permissions away."""
        make({"new/a": "", "old/a": "changed"})
        for name, mode in {"new": 0o500, "old": 0o500, "closed": 0}.items():
            (workspace / name).chmod(mode)

    make({"old/a": "a", "closed/b": "b"})
    before = tree(workspace)
    work("import gg\ngg.tools.lock()", tools=[lock])
    assert (command("undo").exit_code, tree(workspace)) == (0, before)


@needs_git
def test_undo_says_where_a_moved_ref_was(workspace, work, command):
    def git(line):
        line = f"git -c user.name=A -c user.email=a@example.com {line}"
        return subprocess.check_output(line, shell=True, cwd=workspace, text=True).strip()

    git("init -q -b trunk")
    git("commit -q --allow-empty -m one")
    before = git("rev-parse HEAD")
    work(sh("touch a"))
    git("commit -q --allow-empty -m two")
    assert f"refs/heads/trunk was at {before[:12]}" in command("undo").stdout
    assert git("rev-parse HEAD~") == before


def test_old_checkpoints_are_pruned(workspace, tmp_path, work, command, monkeypatch):
    monkeypatch.setenv("GG_STATE_DIR", str(tmp_path / "state"))
    config = {"checkpoints": {"maxBytes": 400_000}}
    runs = [work(sh("head -c 100000 /dev/urandom > a"), config=config).id for _ in range(5)]
    assert (store.folder_for(workspace) / store.DATABASE).stat().st_size < 400_000
    with pytest.raises(LaunchError, match="they were pruned"):
        command("diff", runs[0])
    assert "restored a" in command("undo").stdout
    (other := tmp_path / "other").mkdir()
    config = {"checkpoints": {"maxBytes": 100_000}}
    gg_core.run("Go.", other, language="python", model=Script([]), config=config)
    assert not store.folder_for(workspace).exists()


def test_nothing_is_changed_without_a_checkpoint(workspace, play):
    store.folder_for(workspace).mkdir(parents=True)
    (store.folder_for(workspace) / store.DATABASE).write_text("not a database " * 99)
    code, message = play.error("gg.files.write_file('a', '')")
    assert (code, list(workspace.iterdir())) == ("io-error", []) and "no checkpoint" in message


# Plays each list of calls as a turn, and kills itself where a list holds "kill".
PLAYER = """
import contextlib, json, os, shutil, sys, gg_core
run_id, copies, turns = json.loads(sys.argv[1])

class Calls:
    @gg_core.hookimpl
    def gg_before_program(self, caller):
        if caller.origin == "model":
            calls = turns.pop(0)
            for operation, arguments in (each for each in calls if each != "kill"):
                with contextlib.suppress(gg_core.ApiError):
                    caller.call(operation, **arguments)
            shutil.copytree(".", f"{copies}/{caller.turn}", symlinks=True)
            if "kill" in calls:
                print(caller.run.id, flush=True)
                os.kill(os.getpid(), 9)

options = {"model": gg_core.Script(["pass"] * len(turns)), "plugins": gg_core.Plugins([Calls()])}
options["language"] = "python"
print((gg_core.resume(run_id, **options) if run_id else gg_core.run("Go.", **options)).id)
"""


def play_apart(workspace, copies, turns, run_id=None):
    arguments = [sys.executable, "-c", PLAYER, json.dumps([run_id, str(copies), turns])]
    done = subprocess.run(arguments, cwd=workspace, capture_output=True, text=True)
    assert done.returncode == (-9 if "kill" in turns[-1] else 0), done.stderr
    return done.stdout.strip()


def random_call(chance):
    names, depths = ["a", "b", "é c"], chance.choices([1, 2, 2, 3], k=2)
    one, two = ("/".join(chance.choices(names, k=depth)) for depth in depths)
    x, y, text = shlex.quote(one), shlex.quote(two), str(chance.randrange(1000))
    lines = [
        f"echo {text} >> {x}",
        f"rm -rf {x}",
        f"mv -T {x} {y}",
        f"rm -f {x}; mkdir -p {x}/a; echo {text} > {x}/b",
        f"rm -f {shlex.quote(one.split('/')[0])}; mkdir -p {x}",
        f"chmod {chance.choice(['700', '750', '755'])} {x}",
        f"rm -rf {x}; ln -s {y} {x}",
        f"rm -rf {x}; echo {text} > {x}",
    ]
    ends = {"source": one, "destination": two, "overwrite": True}
    calls = [("files.write_file", {"path": one, "contents": text})] * 4
    calls += [
        ("files.move_file", ends),
        ("files.copy_file", ends),
        ("files.delete_file", {"path": one}),
    ]
    return chance.choice(calls + [("shell.run", {"command": line}) for line in lines])


@pytest.mark.parametrize("seed", [1, 2])
def test_undo_to_any_turn_gives_that_turns_tree(workspace, tmp_path, make, command, seed):
    chance, run_id = random.Random(seed), None
    make({"a/a": "1", "a/b/a": "2", "b/b": "3", "é c": "4"})
    shutil.copytree(workspace, tmp_path / "trees/0")
    for _ in range(3):
        turns = [[random_call(chance) for _ in range(chance.randrange(1, 7))] for _ in range(7)]
        turns[-1] += [random_call(chance) for _ in range(3)] + ["kill"]
        run_id = play_apart(workspace, tmp_path / "trees", turns, run_id)
    trees = [tree(tmp_path / f"trees/{turn}") for turn in range(22)]
    assert len({repr(sorted(each.items())) for each in trees}) > 10
    for turn in chance.sample(range(22), 22):
        done = command("undo", "--to", turn)
        assert (done.exit_code, tree(workspace)) == (0, trees[turn]), (turn, done.stdout)


def test_what_changes_long_after_a_kill_is_not_the_runs(
    workspace, tmp_path, make, command, monkeypatch
):
    make({"a": "0", "b": "0"})
    play_apart(workspace, tmp_path / "trees", [[("shell.run", {"command": "rm a"}), "kill"]])
    make({"b": "the user's"})
    monkeypatch.setattr(journal, "GRACE_SECS", 0)
    command("undo")
    assert [(workspace / name).read_text() for name in "ab"] == ["0", "the user's"]
