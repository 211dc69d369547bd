"""What `files` and `views` reach beyond the workspace."""

import os
import shutil
import subprocess

import pytest

import gg_core
from gg_core import ApiError, Plugins, hookimpl


@pytest.fixture
def temporary(new_caller):
    return new_caller().run.temporary


def test_tmp_is_the_runs_own_folder(call, temporary, workspace):
    call("files.write_file", path="/tmp/notes/a.txt", contents="hit")
    assert (temporary / "notes/a.txt").read_text() == "hit"
    assert call("views.open_file", path="/tmp/notes/a.txt")["path"] == "/tmp/notes/a.txt"
    assert [m["path"] for m in call("files.search", query="hit", path="/tmp")] == [
        "/tmp/notes/a.txt"
    ]
    assert call("files.tree", path="/tmp/notes") == "/tmp/notes/\n  a.txt"
    assert call("views.close", selector="/tmp/notes//a.txt") == 1
    call("files.move_file", source="/tmp/notes/a.txt", destination="a.txt")
    assert (workspace / "a.txt").read_text() == "hit"
    assert call("files.list_dir", path="/tmp/notes") == []


def test_links_in_tmp_lead_where_they_do_in_the_shell(call, temporary, workspace, tmp_path):
    (temporary / "a.txt").write_text("temporary")
    (workspace / "b.txt").write_text("workspace")
    (tmp_path / "private").write_text("private")
    (workspace / "to-tmp").symlink_to("/tmp/a.txt")
    targets = {"near": "/tmp/a.txt", "in": workspace / "b.txt", "out": tmp_path / "private"}
    for name, target in {**targets, "up": ".."}.items():
        (temporary / name).symlink_to(target)
    os.mkfifo(temporary / "pipe")
    read = [call("files.read_file", path=p)["contents"] for p in ("to-tmp", "/tmp/near", "/tmp/in")]
    assert read == ["temporary", "temporary", "workspace"]
    for path, code in {"out": "denied", "up/x": "denied", "pipe": "invalid-argument"}.items():
        with pytest.raises(ApiError, match=code):
            call("files.read_file", path=f"/tmp/{path}")
        with pytest.raises(ApiError, match=code):
            call("files.write_file", path=f"/tmp/{path}", contents="")


def test_a_relative_path_does_not_stray_into_tmp(call, workspace):
    with pytest.raises(ApiError, match="denied"):
        call("files.write_file", path=os.path.relpath("/tmp/x", workspace), contents="")


def test_a_plugins_folder_is_read_and_never_written(workspace, tmp_path):
    (skill := tmp_path / "skill").mkdir()
    (skill / "rules.md").write_text("rules")
    (skill / "out").symlink_to("..")
    (tmp_path / "private").write_text("private")
    (workspace / "redirected").symlink_to(tmp_path)

    class Skills:
        @hookimpl
        def gg_readable_folders(self):
            return [skill, workspace / "redirected"]

    with gg_core.open_run(workspace, plugins=Plugins([Skills()]), language="python") as run:
        call, rules = run.agent().caller.call, str(skill / "rules.md")
        assert call("views.open_file", path=rules)["contents"] == "rules"
        call("files.copy_file", source=rules, destination="rules.md")
        for operation, arguments in [
            ("files.read_file", {"path": str(skill / "out/private")}),
            ("files.write_file", {"path": rules, "contents": ""}),
            ("files.delete_file", {"path": rules}),
            ("files.move_file", {"source": rules, "destination": "moved.md"}),
        ]:
            with pytest.raises(ApiError, match="denied"):
                call(operation, **arguments)
    assert (skill / "rules.md").read_text() == (workspace / "rules.md").read_text() == "rules"


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git to make a repository")
def test_a_repositorys_subfolder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home/.config"))
    hidden = ("apps/till/a.log", "apps/till/out/a", "apps/till/a.mine", "apps/till/a.swp")
    texts = {f"repo/{name}": "hit" for name in (*hidden, "apps/till/kept", "lib/shared")}
    texts |= {"repo/.gitignore": "*.log\n/apps/*/out\n", "repo/apps/.gitignore": "*.mine"}
    texts |= {"home/.gitconfig": "[core]\nexcludesFile = ~/ignore", "home/ignore": "*.swp"}
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    subprocess.run(["git", "init", "-q", tmp_path / "repo"], check=True)
    with gg_core.open_run(tmp_path / "repo/apps/till", language="python") as run:
        call = run.agent().caller.call
        assert [match["path"] for match in call("files.search", query="hit")] == ["kept"]
        [match] = call("files.search", query="hit", path="../../lib")
        assert call("files.read_file", path=match["path"])["contents"] == "hit"
        with pytest.raises(ApiError, match=r"denied: .* can only be read"):
            call("files.write_file", path="../../lib/shared", contents="")
        with pytest.raises(ApiError, match="denied"):
            call("files.read_file", path="../../../home/ignore")
