import hashlib
import http.server
import io
import json
import os
import socket
import subprocess
import sys
import tarfile
import threading
from functools import partial

import pytest

from gg_core.host import cache
from gg_core.host.cache import cached, clear_cache, digest, is_cached, list_cache
from gg_core.host.installing import CondaEnvironment, check_sha256, run_installer
from gg_core.schema.failures import LaunchError

# Builds an entry, and waits in the middle until its input is closed.
BUILDER = (
    "import sys; from gg_core.host.cache import cached;"
    "build = lambda f: ((f / 'half').touch(), print('building', flush=True), sys.stdin.read());"
    "print(cached('tool', '1', build, doing='building the tool'))"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GG_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def build(staging):
    (staging / "bin").mkdir()
    (staging / "bin/tool").write_text("whole")
    (staging / "bin/tool").chmod(0o755)
    (staging / "alias").symlink_to("bin")
    (staging / "bin").chmod(0o555)


def never(staging):
    pytest.fail("the entry was built again")


def in_a_new_launch(build):
    cache._verified.clear()
    return cached("tool", "1", build, doing="building the tool")


def builder():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", BUILDER], text=True, **pipes)


def test_an_entry_is_built_once_with_progress(folder, capsys):
    assert not is_cached("tool", "1")
    entry = in_a_new_launch(build)
    assert "gg: building the tool (first use only)" in capsys.readouterr().err
    assert is_cached("tool", "1")
    assert in_a_new_launch(never) == entry
    assert capsys.readouterr().err == ""
    assert folder.stat().st_mode & 0o077 == 0


DAMAGE = {
    "truncated": lambda entry: (entry / "bin/tool").write_text(""),
    "overwritten": lambda entry: (
        (entry / "bin/tool").write_text("wrong"),
        os.utime(entry / "bin/tool", (1, 1)),
    ),
    "not executable": lambda entry: (entry / "bin/tool").chmod(0o644),
    "link lost": lambda entry: (entry / "alias").unlink(),
    "manifest lost": lambda entry: (entry / cache.MANIFEST).unlink(),
    "manifest cut": lambda entry: (entry / cache.MANIFEST).write_text('{"bin'),
    "manifest wrong": lambda entry: (entry / cache.MANIFEST).write_text('{"bin": 1}'),
    "now a file": lambda entry: (entry.rename(entry.parent / "moved"), entry.touch()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_rebuilt(damage, capsys):
    DAMAGE[damage](in_a_new_launch(build))
    tool = in_a_new_launch(build) / "alias/tool"
    assert (tool.read_text(), os.access(tool, os.X_OK)) == ("whole", True)
    assert "the cached copy is damaged" in capsys.readouterr().err


def test_a_restored_cache_is_read_once_and_kept(monkeypatch):
    os.utime(in_a_new_launch(build) / "bin/tool", (1, 1))
    in_a_new_launch(never)
    monkeypatch.setattr(cache, "_fingerprint", never)
    in_a_new_launch(never)


def test_a_killed_build_leaves_nothing_in_the_way():
    with builder() as killed:
        assert killed.stdout.readline() == "building\n"
        killed.kill()
    assert not is_cached("tool", "1")
    assert not (in_a_new_launch(build) / "half").exists()
    assert [entry.name for entry in list_cache()] == ["tool-1"]


def test_two_at_once_build_it_once(folder):
    with builder() as first:
        assert first.stdout.readline() == "building\n"
        with builder() as second:
            assert "waiting for another process" in second.stderr.readline()
            assert first.communicate()[0] == second.communicate()[0] == f"{folder}/tool-1\n"


def test_a_full_disk_is_named_and_the_next_try_works():
    def filling(staging):
        (staging / "big").symlink_to("/dev/full")
        (staging / "big").write_text("more")

    with pytest.raises(LaunchError, match=r"could not build tool in .*No space left on device"):
        in_a_new_launch(filling)
    assert list_cache() == []
    assert (in_a_new_launch(build) / "bin/tool").exists()


def test_a_cache_folder_that_cannot_be_made_is_named(folder):
    folder.touch()
    with pytest.raises(LaunchError, match=f"could not build tool in {folder}"):
        in_a_new_launch(build)


def test_clearing_removes_entries_and_nothing_else(folder):
    cached("tool", "1", build)
    cached("other", "1", build)
    (folder / "thesis").mkdir()
    assert [(each.name, each.size_bytes > 5) for each in list_cache()] == [
        ("other-1", True),
        ("tool-1", True),
    ]
    assert [each.name for each in clear_cache("tool")] == ["tool-1"]
    assert [each.name for each in clear_cache()] == ["other-1"]
    assert [path.name for path in folder.glob("[!.]*")] == ["thesis"]
    assert (cached("tool", "1", build) / "bin/tool").exists()


def test_a_key_follows_contents_through_links_and_keeps_parts_apart(tmp_path):
    (tmp_path / "package").mkdir()
    (tmp_path / "package/file").symlink_to(tmp_path / "stored")
    keys = {digest("ab", "c"), digest("a", "bc")}
    for text in ("one", "two"):
        (tmp_path / "stored").write_text(text)
        keys.add(digest(tmp_path / "package"))
    assert len(keys) == 4


def test_a_failed_installer_is_quoted(tmp_path):
    with pytest.raises(LaunchError, match=r"failed in `sh -c .*\nno route"):
        run_installer(["sh", "-c", "echo no route >&2; exit 1"], tmp_path)
    with pytest.raises(LaunchError, match="ran out of time"):
        run_installer(["sleep", "600"], tmp_path, timeout=0.05)


def test_a_wrong_checksum_is_refused(tmp_path):
    (tmp_path / "archive").write_bytes(b"bytes")
    check_sha256(tmp_path / "archive", hashlib.sha256(b"bytes").hexdigest())
    with pytest.raises(LaunchError, match="archive has the SHA-256"):
        check_sha256(tmp_path / "archive", "0" * 64)


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A mirror of conda-forge on loopback that holds one package. Gives the package's file."""
    noarch = tmp_path / "mirror/conda-forge/noarch"
    noarch.mkdir(parents=True)
    index = {"name": "tool", "version": "1", "build": "0", "build_number": 0, "subdir": "noarch"}
    paths = {"paths_version": 1, "paths": [{"_path": "bin/tool", "path_type": "hardlink"}]}
    package = noarch / "tool-1-0.tar.bz2"
    with tarfile.open(package, "w:bz2") as archive:
        for name, value in {
            "info/index.json": index,
            "info/paths.json": paths,
            "bin/tool": 1,
        }.items():
            member, data = tarfile.TarInfo(name), json.dumps(value).encode()
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    record = index | {"depends": [], "sha256": hashlib.sha256(package.read_bytes()).hexdigest()}
    (noarch / "repodata.json").write_text(json.dumps({"packages": {package.name: record}}))
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("CONDA_CHANNEL_ALIAS", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield package
        server.shutdown()


def test_an_offline_install_says_so_and_the_next_try_works(channel, monkeypatch):
    tool = CondaEnvironment("tool", ("tool=1",))
    with socket.socket() as deaf, monkeypatch.context() as offline:
        deaf.bind(("127.0.0.1", 0))
        offline.setenv("CONDA_CHANNEL_ALIAS", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(LaunchError, match=r"could not install tool=1 from conda-forge") as why:
            tool.install()
    assert "Traceback" not in str(why.value)
    assert not tool.installed
    assert (tool.install() / "bin/tool").read_text() == "1"


def test_a_package_that_does_not_match_the_channels_checksum_is_refused(channel):
    index = channel.with_name("repodata.json")
    checksum = hashlib.sha256(channel.read_bytes()).hexdigest()
    index.write_text(index.read_text().replace(checksum, "0" * 64))
    with pytest.raises(LaunchError, match="hash mismatch"):
        CondaEnvironment("tool", ("tool=1",)).install()
    assert list_cache() == []
