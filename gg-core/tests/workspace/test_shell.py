import errno
import os
import socket
import subprocess
import sys

import pytest

import gg_core
from gg_core.schema.failures import ApiError


def test_a_failure_is_a_result(shell, workspace):
    assert shell("pwd; echo err >&2; exit 3") == {
        "exit_code": 3,
        "stdout": f"{workspace}\n",
        "stderr": "err\n",
        "timed_out": False,
        "stdout_path": None,
        "stderr_path": None,
    }


def test_a_byte_that_is_not_text_is_replaced(shell):
    assert shell(r"printf 'a\377b'")["stdout"] == "a\ufffdb"


def test_cat_with_no_argument_returns(shell):
    done = shell("cat")
    assert (done["exit_code"], done["timed_out"]) == (0, False)


def test_a_timeout_kills_a_grandchild_and_keeps_earlier_output(shell):
    done = shell(
        "echo early; setsid flock held sh -c 'echo held; sleep 600' & wait", timeout_secs=2
    )
    assert (done["stdout"], done["timed_out"]) == ("early\nheld\n", True)
    assert shell("flock --nonblock held true")["exit_code"] == 0


@pytest.mark.parametrize("flood", ["yes", r"tr '\0' '\377' < /dev/zero"])
def test_both_streams_fit_one_view_and_say_what_was_dropped(shell, flood):
    done = shell(f"flood() {{ {flood} | head -c 1000000; echo end; }}; flood; flood >&2")
    assert "more bytes dropped here" in done["stdout"]
    assert done["stderr"].endswith("end\n")
    assert len((done["stdout"] + done["stderr"]).encode()) < 64 << 10


@pytest.mark.parametrize(
    ("command", "timeout", "code"),
    [
        ("", 1, "invalid-argument"),
        ("a\0", 1, "invalid-argument"),
        ("true", 0, "invalid-argument"),
        ("true", 1e300, "invalid-argument"),
        pytest.param("#" * 200_000, 1, "limit-exceeded", id="long"),
    ],
)
def test_bad_arguments_are_refused(shell, command, timeout, code):
    with pytest.raises(ApiError, match=code):
        shell(command, timeout_secs=timeout)


@pytest.mark.parametrize("git", [False, True])
def test_only_the_workspace_is_in_reach(shell, workspace, tmp_path, monkeypatch, git):
    monkeypatch.setenv("PROVIDER_KEY", "private")
    (tmp_path / "note").write_text("private")
    done = shell(
        f"cat {tmp_path}/note; echo > {tmp_path}/new; env; cat /proc/1/environ; touch made",
        git=git,
    )
    assert "private" not in done["stdout"]
    assert not (tmp_path / "new").exists()
    assert (workspace / "made").exists()


@pytest.mark.parametrize("git", [False, True])
def test_it_has_a_loopback_of_its_own_and_no_outside_socket(shell, tmp_path, monkeypatch, git):
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)

    def connects(setup):
        command = f'python3 -c "from socket import *; {setup}; print(1)"'
        return shell(command, git=git)["stdout"] == "1\n"

    with socket.create_server(("127.0.0.1", 0)) as server:
        assert not connects(f"create_connection({server.getsockname()})")
    assert connects("s = create_server(('localhost', 0)); create_connection(s.getsockname())")
    for address in ("socket", f"\0gg-test-{os.urandom(8).hex()}"):
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(address)
            server.listen()
            full = address if address[0] == "\0" else str(tmp_path / address)
            assert not connects(f"socket(AF_UNIX).connect({full!r})")


@pytest.mark.parametrize("git", [False, True])
def test_it_cannot_signal_a_process_outside(shell, git):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as outside:
        assert "No such process" in shell(f"kill {outside.pid}", git=git)["stderr"]
        assert outside.poll() is None


def test_the_settings_widen_it(shell, tmp_path, monkeypatch):
    monkeypatch.setenv("PASSED", "passed")
    for name in ("data", "out"):
        (tmp_path / name).mkdir()
    (tmp_path / "data/note").write_text("read")
    with socket.create_server(("127.0.0.1", 0)) as server:
        done = shell(
            f"echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]} && cd {tmp_path} &&"
            "echo $(cat data/note) $PASSED $SET ${UNSET-unset} > out/note && ! touch data/new",
            read=[str(tmp_path / "data")],
            write=[str(tmp_path / "out")],
            env=["PASSED", "SET=a=b", "UNSET"],
            network=True,
        )
    assert done["exit_code"] == 0
    assert (tmp_path / "out/note").read_text() == "read passed a=b unset\n"


def test_tmp_lasts_and_is_the_runs_temporary_folder(shell, new_caller):
    temporary = new_caller().run.temporary
    (temporary / "given").write_text("given\n")
    assert shell("cp /tmp/given /tmp/made; echo home > ~/note")["stderr"] == ""
    assert shell("cat /tmp/made ~/note")["stdout"] == "given\nhome\n"
    assert (temporary / "made").exists()


@pytest.mark.parametrize("git", [False, True])
def test_a_write_outside_fails(shell, git):
    for path in ("../x", "../../x", "/x", "/usr/x", "/dev/x", "/run/x"):
        assert "Read-only file system" in shell(f"echo hi > {path}", git=git)["stderr"], path


def test_the_machines_lack_of_memory_is_not_the_models_error(shell, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOMEM, os.strerror(errno.ENOMEM))

    monkeypatch.setattr("gg_core.plugins.shell.container.start_process", fail)
    with pytest.raises(gg_core.InternalError, match="the shell could not start"):
        shell("true")


def test_caches_last_between_runs_and_belong_to_one_workspace(tmp_path):
    def run(name, command):
        (tmp_path / name).mkdir(exist_ok=True)
        with gg_core.open_run(tmp_path / name, language="python", recorded=False) as opened:
            return opened.agent().caller.call("shell.run", command=command)["stdout"]

    run("first", "echo built > ~/.cache/note; touch ~/note /tmp/note")
    assert run("first", "cat ~/.cache/note; ls ~/note /tmp/note") == "built\n"
    assert run("second", "ls -A ~/.cache") == ""


def test_the_whole_of_a_cut_output_is_kept(shell):
    done = shell("seq 100000")
    assert done["stdout_path"] in done["stdout"]
    assert done["stderr_path"] is None
    assert shell(f"seq 100000 | cmp - {done['stdout_path']}")["exit_code"] == 0


def test_a_pipe_and_an_interrupt_end_a_process_as_usual(shell):
    assert shell("yes | head -1; echo ${PIPESTATUS[0]}")["stdout"] == "y\n141\n"
    assert shell("kill -INT $$; echo survived")["exit_code"] == 130


@pytest.mark.parametrize("signal", ["KILL", "STOP"])
def test_a_command_that_signals_everything_spoils_no_later_one(shell, signal):
    assert shell(f"flock held sleep 600 & kill -{signal} $PPID; wait")["exit_code"] == 137
    assert shell("flock --wait 30 held echo free")["stdout"] == "free\n"


def test_a_command_inherits_no_descriptor(shell):
    assert shell("ls /proc/$$/fd; true")["stdout"].split() == ["0", "1", "2"]


@pytest.mark.parametrize("git", [False, True])
def test_ggs_own_folders_stay_hidden_inside_a_granted_one(shell, tmp_path, monkeypatch, git):
    state = tmp_path / "outside/local/state"
    state.mkdir(parents=True)
    (state / "record").write_text("a run")
    monkeypatch.setenv("GG_STATE_DIR", str(state))
    command = f"cd {tmp_path}/outside; cat {state}/record; echo > {state}/record; mv local moved"
    assert shell(command, write=[str(tmp_path / "outside")], git=git)["stdout"] == ""
    assert (state / "record").read_text() == "a run"


def test_it_reads_the_folders_that_plugins_open(workspace, tmp_path):
    for name in ("skill", "private"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "total").write_text(f"echo {name}")
    (workspace / "linked").symlink_to(tmp_path / "private")

    class Skills:
        @gg_core.hookimpl
        def gg_readable_folders(self):
            return [tmp_path / "skill", workspace / "linked"]

    plugins = gg_core.Plugins([Skills()])
    with gg_core.open_run(workspace, language="python", plugins=plugins, recorded=False) as run:
        command = f"sh {tmp_path}/skill/total; sh linked/total; touch {tmp_path}/skill/a made"
        assert run.agent().caller.call("shell.run", command=command)["stdout"] == "skill\n"
    assert os.listdir(tmp_path / "skill") == ["total"]
    assert (workspace / "made").exists()


@pytest.mark.parametrize(
    ("settings", "command", "named"),
    [
        (
            {"max_memory_bytes": 32 << 20},
            "x=$(printf %50000000s); sleep 60; true",
            "32 MiB of memory",
        ),
        ({"max_processes": 20}, "for i in {1..40}; do sleep 60 & done; wait", "20 processes"),
        ({"max_disk_bytes": 8 << 20}, "yes > f", "8 MiB of disk"),
        ({"max_disk_bytes": 8 << 20}, "yes > /tmp/f", "8 MiB of disk"),
    ],
)
def test_passing_a_limit_is_a_result_that_names_it(shell, settings, command, named):
    done = shell(command, timeout_secs=20, **settings)
    assert (done["exit_code"], done["timed_out"]) == (137, False)
    assert f"its limit of {named}" in done["stderr"]
    assert shell("sleep 0.3; rm -f f /tmp/f", **settings)["exit_code"] == 0


def test_memory_that_is_only_reserved_or_is_shared_counts_once(shell):
    program = (
        "import mmap, os, time; reserved = mmap.mmap(-1, 1 << 30); used = b'a' * (30 << 20);"
        "os.fork(); os.fork(); time.sleep(0.5)"
    )
    done = shell(f'{sys._base_executable} -c "{program}"', max_memory_bytes=80 << 20)
    assert done["exit_code"] == 0, done


def test_a_limit_must_be_positive(workspace):
    with pytest.raises(gg_core.LaunchError, match=r"shell\.maxMemoryBytes: must be greater"):
        gg_core.open_run(workspace, config={"shell": {"maxMemoryBytes": -1}})
