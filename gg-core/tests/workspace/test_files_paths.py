import os
import socket

import pytest

from gg_core.plugins.files import operations as files
from gg_core.plugins.files import writing
from gg_core.plugins.workspace import paths, reading
from gg_core.schema.failures import ApiError

CHANGING = {
    "files.write_file": {"contents": "changed"},
    "files.edit_file": {"old_string": "private", "new_string": "changed"},
}
ON_FILES = {"files.read_file": {}, "files.search": {"query": "private"}, **CHANGING}
ALL = {**ON_FILES, "files.list_dir": {}, "files.tree": {}}


@pytest.fixture
def outside(workspace):
    # Its name starts with the workspace's, which a comparison of prefixes would let in.
    folder = workspace.with_name(f"{workspace.name}-other")
    folder.mkdir()
    (folder / "note").write_text("private")
    yield folder
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"note": "private"}


@pytest.mark.parametrize("operation", ALL)
def test_every_way_out_is_denied(call, workspace, outside, operation):
    (workspace / "folder").symlink_to(outside)
    (workspace / "file").symlink_to(outside / "note")
    (workspace / "dangling").symlink_to(outside / "new")
    ways = ["..", f"../{outside.name}/note", str(outside / "note"), "folder", "folder/note"]
    for path in [*ways, "folder/new/deep", "folder/..", "file", "dangling", "missing/../../x"]:
        with pytest.raises(ApiError, match=r"denied: .* is outside the workspace"):
            call(operation, path=path, **ALL[operation])


@pytest.mark.parametrize("operation", ALL)
@pytest.mark.parametrize("swapped", ["sub", "sub/note"])
def test_a_link_made_after_the_check_leads_nowhere(
    call, workspace, outside, monkeypatch, operation, swapped
):
    def reach_and_swap(*arguments, **options):
        place = paths.reach(*arguments, **options)
        (workspace / swapped).rename(workspace / "moved")
        (workspace / swapped).symlink_to(outside / os.path.relpath(swapped, "sub"))
        return place

    (workspace / "sub").mkdir()
    (workspace / "sub/note").write_text("public")
    for module in (files, reading, writing):
        monkeypatch.setattr(module, "reach", reach_and_swap)
    with pytest.raises(ApiError, match="invalid-argument"):
        call(operation, path="sub/note" if operation in ON_FILES else swapped, **ALL[operation])


def test_paths_that_stay_inside_work(call, workspace):
    (workspace / "real/deep").mkdir(parents=True)
    (workspace / "real/a.txt").write_text("a")
    (workspace / "link").symlink_to(workspace / "real/deep")
    (workspace / "alias").symlink_to("real")
    for path, name in {
        str(workspace / "real/a.txt"): "real/a.txt",
        f"../{workspace.name}/real//a.txt": "real/a.txt",
        "link/../a.txt": "real/a.txt",
        "alias/a.txt": "alias/a.txt",
    }.items():
        read = call("files.read_file", path=path)
        assert (read["path"], read["contents"]) == (name, "a")


@pytest.mark.parametrize("operation", CHANGING)
def test_gits_files_are_read_only(call, workspace, operation):
    for folder in (".git", "vendor/lib/.git", "tree", "split/.bare"):
        (workspace / folder).mkdir(parents=True)
    (workspace / ".git/config").write_text("private")
    (workspace / "tree/.git").write_text("gitdir: /private\n")
    (workspace / "split/.git").write_text("gitdir: ./.bare\n")
    (workspace / "alias").symlink_to(".git")
    existing = [".git/config", "alias/config", "tree/.git", "tree/../.git/config"]
    new = [".GIT/config", "vendor/lib/.git/hooks/x", "new/.git", "split/.bare/hooks/x"]
    for path in existing + new:
        with pytest.raises(ApiError, match=r"denied: .* belongs to git"):
            call(operation, path=path, **CHANGING[operation])
    assert not (workspace / "new").exists()
    assert call("files.read_file", path=".git/config")["contents"] == "private"
    for path in (".gitignore", ".github/ci.yml", "split/code"):
        call("files.write_file", path=path, contents="")


@pytest.mark.parametrize("operation", ALL)
def test_pipes_sockets_and_loops_are_refused_at_once(call, workspace, monkeypatch, operation):
    os.mkfifo(workspace / "pipe")
    (workspace / "loop").symlink_to("loop")
    monkeypatch.chdir(workspace)
    with socket.socket(socket.AF_UNIX) as server:
        server.bind("socket")
    for path in ("pipe", "socket", "loop", "loop/a", "pipe/a", "a\0b", "x" * 300, "x/" * 3000):
        with pytest.raises(ApiError, match="invalid-argument"):
            call(operation, path=path, **ALL[operation])


@pytest.mark.parametrize("operation", [name for name in ALL if name != "files.write_file"])
def test_a_missing_path_is_named_without_the_hosts_folders(call, operation):
    with pytest.raises(ApiError, match=r'^not-found: "src/gone" does not exist$'):
        call(operation, path="src/gone", **ALL[operation])


@pytest.mark.parametrize("operation", ["files.read_file", *CHANGING])
def test_a_folder_is_not_a_file(call, workspace, operation):
    (workspace / "src").mkdir()
    for path in ("src", "."):
        with pytest.raises(ApiError, match=r"invalid-argument: .* is a folder"):
            call(operation, path=path, **ALL[operation])


def test_a_listing_has_everything(call, workspace):
    (workspace / "src/lib").mkdir(parents=True)
    (workspace / "src/.gitignore").write_text("*")
    (workspace / "src/link").symlink_to("lib")
    os.mkfifo(workspace / "src/pipe")
    assert [tuple(entry.values()) for entry in call("files.list_dir", path="src/")] == [
        (".gitignore", "src/.gitignore", "file", 1),
        ("lib", "src/lib", "directory", 0),
        ("link", "src/link", "link", 0),
        ("pipe", "src/pipe", "other", 0),
    ]
