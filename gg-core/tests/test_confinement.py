"""What a compiler can reach. The shell is confined by the same function."""

import os
import socket
import sys

import pytest

import gg_core
from gg_core.host import confinement
from gg_core.host.confinement import confine
from gg_core.host.mounts import Access
from gg_core.host.processes import run_process
from gg_core.schema.failures import LaunchError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="gg confines only on Linux")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/note").write_text("private")
    return tmp_path / "outside"


def run(script, folder, *, unconfined=False, **access):
    with confine(["bash", "-c", script], Access(folder, **access), unconfined=unconfined) as launch:
        return run_process(launch, timeout=60, max_output=1 << 16)


def test_it_writes_its_own_folder(folder):
    assert run("echo made > file; pwd", folder).stdout == f"{folder}\n"
    assert (folder / "file").read_text() == "made\n"


def test_it_reads_nothing_outside_even_through_a_link(folder, outside):
    (folder / "link").symlink_to(outside)
    script = f"cat {outside}/note ../outside/note link/note"
    assert run(script, folder).stdout == ""
    assert run(script, folder, read=(outside,)).stdout == "private" * 3


def test_what_it_may_read_it_cannot_write(folder, outside):
    done = run(f"echo changed > {outside}/note", folder, read=(outside,))
    assert "Read-only file system" in done.stderr
    assert (outside / "note").read_text() == "private"


def test_the_system_and_the_kernels_settings_are_read_only(folder):
    script = "for path in . / /usr /etc /proc/sys/kernel/*; do test -w $path && echo $path; done"
    assert run(script, folder).stdout == ".\n"


def test_a_readable_path_inside_its_folder_is_read_only(folder):
    (folder / "source").write_text("exact")
    assert run("echo > source || rm source", folder, read=(folder / "source",)).status == 1
    assert (folder / "source").read_text() == "exact"


def test_paths_may_pass_through_links(tmp_path, folder, outside):
    (tmp_path / "hop").symlink_to("outside")
    (tmp_path / "current").symlink_to(tmp_path / "hop")
    (tmp_path / "here").symlink_to("work")
    done = run(f"cat {tmp_path}/current/note", tmp_path / "here", read=(tmp_path / "current",))
    assert done.stdout == "private"


@pytest.mark.parametrize("unconfined", [False, True])
def test_it_gets_only_the_variables_that_it_is_given(folder, monkeypatch, unconfined):
    monkeypatch.setenv("PROVIDER_KEY", "private")
    done = run("env", folder, env={"FLAG": "on"}, unconfined=unconfined)
    names = {line.partition("=")[0] for line in done.stdout.splitlines()}
    assert names - {"PWD", "SHLVL", "_"} == {"PATH", "HOME", "TMPDIR", "LANG", "FLAG"}


def test_the_loaders_variables_reach_the_command_and_not_bubblewrap(folder):
    access = Access(folder, env={"LD_LIBRARY_PATH": str(folder), "TOKEN": "private"})
    with confine(["printenv", "LD_LIBRARY_PATH"], access, unconfined=False) as launch:
        assert "LD_LIBRARY_PATH" not in launch.env
        assert "private" not in launch.command
        assert run_process(launch, timeout=60, max_output=4096).stdout == f"{folder}\n"


def test_its_home_and_temporary_folder_are_private_and_fresh(folder):
    name = f"gg-test-{os.urandom(8).hex()}"
    assert run(f"touch ~/{name} /tmp/{name}", folder).status == 0
    assert run(f"ls -A ~; ls /tmp/{name}", folder).stdout == ""
    assert not os.path.exists(f"/tmp/{name}")
    assert not os.path.exists(os.path.expanduser(f"~/{name}"))


def test_it_reaches_no_port_of_the_host(folder):
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = f"echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]}"
        assert "refused" in run(script, folder).stderr


@pytest.mark.parametrize(
    ("limit", "value", "script", "named"),
    [
        ("MAX_COMPILER_BYTES", 32 << 20, "x=$(printf %50000000s); sleep 60", "GiB of memory"),
        ("MAX_THREADS", 10, "for i in {1..20}; do sleep 60 & done; wait", "10 processes"),
        ("MAX_WRITTEN_BYTES", 1 << 20, "printf %2000000s > /tmp/a; sleep 60", "GiB of output"),
    ],
)
def test_a_compiler_that_passes_a_limit_is_killed(folder, monkeypatch, limit, value, script, named):
    monkeypatch.setattr(f"gg_core.host.usage.{limit}", value)
    done = run(f"{script}; true", folder)
    assert (done.status, done.timed_out) == (137, False)
    assert named in done.exceeded


def test_it_sees_no_process_of_the_host(folder):
    assert len(run("echo /proc/[0-9]*", folder).stdout.split()) == 2


def test_ggs_own_folders_stay_hidden_inside_one_that_is_shown(folder, outside, monkeypatch):
    state = outside / "local/state"
    state.mkdir(parents=True)
    (state / "record").write_text("a run")
    monkeypatch.setenv("GG_STATE_DIR", str(state))
    script = f"cd {outside}; cat note {state}/record; echo > {state}/record; mv local moved"
    assert run(script, folder, read=(outside,)).stdout == "private"
    assert (state / "record").read_text() == "a run"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'no user namespaces' >&2; exit 1", "no user namespaces"),
        ('while [ "$1" != -- ]; do shift; done; shift; exec "$@"', "the probe got out"),
        ("exit 0", "the probe got out"),
    ],
)
def test_a_bubblewrap_that_fails_the_probe_is_refused(tmp_path, folder, monkeypatch, script, cause):
    (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setattr(confinement, "SYSTEM_PATH", f"{tmp_path}:/usr/bin:/bin")
    monkeypatch.setattr(confinement, "APPARMOR_SETTING", tmp_path / "absent")
    with pytest.raises(LaunchError, match=f"{cause}.*bubblewrap package.*--unconfined"):
        run("touch ran", folder)
    assert not (folder / "ran").exists()
    assert run("touch ran", folder, unconfined=True).status == 0


def stand_in(folder, script):
    folder.mkdir(exist_ok=True)
    (folder / "bwrap").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "bwrap").chmod(0o755)
    return folder / "bwrap"


def test_a_refusal_under_apparmor_gives_its_steps(tmp_path, monkeypatch):
    stand_in(tmp_path, "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    (tmp_path / "setting").write_text("1\n")
    monkeypatch.setattr(confinement, "SYSTEM_PATH", str(tmp_path))
    monkeypatch.setattr(confinement, "APPARMOR_SETTING", tmp_path / "setting")
    with pytest.raises(LaunchError, match=r"(?s)uid map.*AppArmor.*\n  sudo apparmor_parser -r"):
        confinement.proven_bubblewrap()


def test_bubblewrap_is_found_on_path_but_never_in_a_workspace(tmp_path, workspace, monkeypatch):
    planted = stand_in(workspace / "bin", "")
    stand_in(tmp_path / "current", "")
    (tmp_path / "linked").symlink_to(planted.parent)
    wanted = stand_in(tmp_path / "profile", "")
    folders = [".", planted.parent, tmp_path / "linked", tmp_path / "current", wanted.parent]
    monkeypatch.setattr(confinement, "SYSTEM_PATH", str(tmp_path / "absent"))
    monkeypatch.setattr(confinement, "_probe", lambda program: None)
    monkeypatch.setenv("PATH", ":".join(map(str, folders)))
    monkeypatch.chdir(tmp_path / "current")
    with gg_core.open_run(workspace, recorded=False):
        assert confinement.proven_bubblewrap() == str(wanted)


def test_it_needs_no_pidfd(folder, monkeypatch):
    monkeypatch.delattr(os, "pidfd_open", raising=False)
    assert run("sleep 600 & echo ran", folder).stdout == "ran\n"
