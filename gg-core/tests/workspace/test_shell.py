import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gg_core.plugins.workspace.repositories import protecting
from gg_core.schema.failures import ApiError

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git makes the repository")


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    subprocess.run(["git", *identity, *arguments], cwd=folder, env=env, check=True)


def repository(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tracked").write_text("a")
    for command in ("init -q", "add .", "commit -qm first"):
        git(folder, *command.split())
    return folder


def test_a_failure_is_a_result(shell, workspace):
    assert shell("pwd; echo err >&2; exit 3") == {
        "exit_code": 3,
        "stdout": f"{workspace}\n",
        "stderr": "err\n",
        "timed_out": False,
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


def test_only_the_workspace_is_in_reach(shell, workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("PROVIDER_KEY", "private")
    (tmp_path / "note").write_text("private")
    done = shell(
        f"cat {tmp_path}/note; echo > {tmp_path}/new; env; cat /proc/1/environ; touch made"
    )
    assert "private" not in done["stdout"]
    assert not (tmp_path / "new").exists()
    assert (workspace / "made").exists()


def test_it_has_a_loopback_of_its_own_and_no_outside_socket(shell, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)

    def connects(setup):
        return shell(f'python3 -c "from socket import *; {setup}; print(1)"')["stdout"] == "1\n"

    assert connects("s = create_server(('localhost', 0)); create_connection(s.getsockname())")
    for address in ("socket", f"\0gg-test-{os.urandom(8).hex()}"):
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(address)
            server.listen()
            full = address if address[0] == "\0" else str(tmp_path / address)
            assert not connects(f"socket(AF_UNIX).connect({full!r})")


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


@needs_git
@pytest.mark.parametrize("where", [".", "vendor/lib"])
def test_git_can_be_read_and_not_changed(shell, workspace, where):
    folder = repository(workspace / where)
    (workspace / ".ignore").write_text("vendor")
    config = (folder / ".git/config").read_text()
    done = shell(f"cd {where}; echo b > tracked; git log --format=%s; git diff --name-only")
    assert (done["stdout"], done["stderr"]) == ("first\ntracked\n", "")
    for attempt in ("echo > .git/hooks/x", "git config a.b c", "mv .git old", "mv ../../vendor ~"):
        assert shell(f"cd {where} && {attempt}")["exit_code"] != 0
    assert (folder / ".git/config").read_text() == config


@needs_git
def test_the_user_can_make_git_writable(shell, workspace):
    allowed = [str(workspace / ".git")]
    (workspace / ".git").mkdir()
    assert shell("git init -q", write=allowed)["stderr"] == ""
    assert shell("git config a.b c", write=allowed)["exit_code"] == 0
    assert shell("git config a.b d", write=[str(workspace.parent)])["exit_code"] != 0


@needs_git
def test_a_worktree_reads_its_repository_and_none_of_its_other_files(shell, workspace, tmp_path):
    main = repository(tmp_path / "main")
    git(main, "worktree", "add", "-q", str(workspace))
    assert shell("git log --format=%s && git status --short")["stdout"] == "first\n"
    for attempt in ("echo > .git", "git config a.b c", f"cat {main}/tracked"):
        assert shell(attempt)["exit_code"] != 0


@needs_git
def test_a_repository_kept_under_another_name_is_read_only(shell, workspace):
    git(workspace, "init", "-q", "--separate-git-dir", str(workspace / "store"))
    assert shell("git status")["exit_code"] == 0
    assert shell("echo > store/hooks/x")["exit_code"] != 0


@needs_git
def test_a_git_file_or_link_opens_nothing_that_does_not_point_back(shell, workspace, tmp_path):
    other = repository(tmp_path / "other") / ".git"
    (workspace / ".git").write_text(f"gitdir: {other}\n")
    (workspace / "sub").mkdir()
    (workspace / "sub/.git").symlink_to(other)
    assert shell(f"cat {other}/HEAD sub/.git/HEAD")["stdout"] == ""


@pytest.mark.parametrize(
    ("command", "where"),
    [
        ("mkdir -p .git/hooks", "."),
        ("mkdir -p a/b; echo 'gitdir: x' > a/b/.git", "a/b"),
        ("ln -s elsewhere .git", "."),
        ("mkdir -p a/b/.git; chmod 500 a/b; chmod 100 a", "a/b"),
    ],
)
def test_a_new_git_is_disabled_and_kept(shell, workspace, command, where):
    assert "may not make a .git" in shell(command)["stderr"]
    assert os.listdir(workspace / where) == [".git-disabled"]
    assert shell("chmod -R u+rwx .")["stderr"] == ""


def test_a_new_git_is_found_in_a_folder_that_had_settled(shell, workspace, monkeypatch):
    monkeypatch.setattr("gg_core.plugins.workspace.repositories._SETTLED_NANOSECS", 0)
    (workspace / "a/b").mkdir(parents=True)
    shell("sleep 0.05")
    for count in (1, 2):
        assert "may not make a .git" in shell("mkdir a/b/.git")["stderr"]
        assert len(list(workspace.glob("a/b/.git-disabled*"))) == count


def test_one_commands_new_git_is_not_trusted_by_another(shell, workspace):
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(shell, "mkdir .git; until test -e end; do sleep 0.02; done")
        while not (workspace / ".git").exists() and not first.done():
            time.sleep(0.01)
        with protecting(workspace, []) as second:
            (workspace / "end").touch()
    assert second.read == ()
    assert not (workspace / ".git").exists()
