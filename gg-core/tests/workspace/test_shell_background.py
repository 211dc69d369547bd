"""Background processes, and asking for permission at the moment of need."""

import contextlib
import fcntl
import socket
import subprocess
import sys
import time

import pytest

import gg_core
from gg_core import ApiError, FrontEnd, ShellSettings, events

PYTHON = sys._base_executable
SERVER = f"{PYTHON} -u -m http.server --bind 127.0.0.1 8123"
FETCH = r"exec 3<> /dev/tcp/127.0.0.1/8123; printf 'GET /page HTTP/1.0\r\n\r\n' >&3; tail -1 <&3"


@pytest.fixture
def opened(workspace):
    with contextlib.ExitStack() as runs:
        yield lambda **keywords: runs.enter_context(
            gg_core.open_run(workspace, language="python", **keywords)
        ).agent()


def is_free(path):
    with open(path) as held, contextlib.suppress(BlockingIOError):
        fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def test_a_server_started_in_one_turn_answers_in_the_next(opened, workspace):
    (workspace / "page").write_text("served")
    agent = opened(front_end=FrontEnd(on_permission=lambda *_: "once"))
    started = f"import gg\ngg.shell.read(gg.shell.start({SERVER!r}), 60, until='Serving')"
    assert agent.submit(started).error is None
    # The second needs a container of its own.
    for needs in ([], ["git"]):
        fetch = (
            f"import gg\ngg.views.open_text('page', gg.shell.run({FETCH!r}, needs={needs}).stdout)"
        )
        assert agent.submit(fetch).messages[-1].body == "served"
    last = agent.caller.call("shell.stop", id=1)
    assert (last["running"], last["exit_code"], last["stderr"].count("GET /page")) == (
        False,
        143,
        2,
    )
    assert "refused" in agent.caller.call("shell.run", command=FETCH)["stderr"]


def test_each_read_gives_only_new_output(call, workspace):
    command = r"printf 'one\303'; until test -e go; do sleep 0.02; done; printf '\251 two'; exit 3"
    id_ = call("shell.start", command=command)
    first = call("shell.read", id=id_, wait_secs=60, until="one")
    assert (first["running"], first.get("exit_code"), first["stdout"]) == (True, None, "one")
    (workspace / "go").touch()
    second = call("shell.read", id=id_, wait_secs=60)
    assert (second["running"], second["exit_code"], second["stdout"]) == (False, 3, "é two")
    assert call("shell.stop", id=id_)["stdout"] == ""
    with pytest.raises(ApiError, match="not-found"):
        call("shell.read", id=id_ + 1)


def test_a_daemon_lives_on_until_it_is_stopped_even_if_it_ignores_that(call, workspace):
    daemon = "trap '' TERM; (setsid flock held sh -c 'echo up; sleep 600' &)"
    id_ = call("shell.start", command=daemon)
    assert call("shell.read", id=id_, wait_secs=60, until="up")["running"]
    assert call("shell.run", command="true")["stderr"] == ""
    assert not is_free(workspace / "held")
    assert not call("shell.stop", id=id_)["running"]
    assert is_free(workspace / "held")


def test_run_says_what_it_killed_and_names_start(shell, workspace):
    done = shell("exec 9> held; flock 9; (setsid sleep 600 &); echo started")
    assert (done["exit_code"], done["stdout"]) == (0, "started\n")
    assert "left sleep running" in done["stderr"]
    assert "shell.start" in done["stderr"]
    assert is_free(workspace / "held")


@pytest.mark.parametrize("ending", ["close", "kill"])
@pytest.mark.parametrize(
    "settings", ["", "unconfined=True", "shell=gg_core.ShellSettings(git=True)"]
)
def test_all_end_with_the_run_even_if_gg_is_killed(workspace, settings, ending):
    host = (
        f"import gg_core, sys\nwith gg_core.open_run(language='python', {settings}) as run:\n"
        "  call = run.agent().caller.call\n"
        "  id = call('shell.start', command='setsid flock held sh -c \"echo up; sleep 600\" &')\n"
        "  print(call('shell.read', id=id, wait_secs=60, until='up')['stdout'], flush=True)\n"
        "  sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", host], cwd=workspace, **pipes) as gg:
        assert gg.stdout.readline() == b"up\n"
        assert not is_free(workspace / "held")
        if ending == "kill":
            gg.kill()
    assert eventually(lambda: is_free(workspace / "held"))


def test_output_shows_while_a_command_runs(opened, workspace):
    chunks = []

    def on_chunk(chunk):
        chunks.append(chunk)
        (workspace / "seen").touch()

    caller = opened(front_end=FrontEnd(on_chunk=on_chunk)).caller
    done = caller.call("shell.run", command="echo early; until test -e seen; do sleep 0.02; done")
    assert (done["exit_code"], chunks) == (0, [events.Chunk("main", "output", "early\n")])


@pytest.mark.parametrize(
    ("answer", "reached", "questions"),
    [("once", [True, False, True], 2), ("always", [True, True, True], 1)],
)
def test_the_network_is_allowed_once_or_always(opened, answer, reached, questions):
    asked = []
    front_end = FrontEnd(on_permission=lambda request, _stop: asked.append(request) or answer)
    caller = opened(front_end=front_end).caller
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = f"echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]}"
        needed = [["network"], [], ["network"]]
        results = [caller.call("shell.run", command=command, needs=needs) for needs in needed]
    assert [each["exit_code"] == 0 for each in results] == reached
    assert asked == [gg_core.PermissionRequest("main", command, ("network",))] * questions


@pytest.mark.parametrize("operation", ["shell.run", "shell.start"])
def test_a_no_runs_nothing(opened, workspace, operation):
    caller = opened(front_end=FrontEnd(on_permission=lambda *_: "no")).caller
    with pytest.raises(ApiError, match="denied: the user did not allow"):
        caller.call(operation, command="touch ran", needs=["git"])
    assert not (workspace / "ran").exists()


def test_with_nobody_there_the_call_is_denied_and_the_last_lines_name_the_flag(gg, tmp_path):
    (tmp_path / "turn.py").write_text("import gg\ngg.shell.run('true', needs=['network', 'git'])")
    done = gg("exec", tmp_path / "turn.py", "--shell-network")
    assert "nobody is present" in done.stdout
    assert done.stderr.splitlines()[-1].endswith("pass --shell-git")
    assert gg("exec", tmp_path / "turn.py", "--shell-network", "--shell-git").returncode == 0


def test_a_command_that_lacks_a_permission_is_told_how_to_ask(shell, workspace):
    (workspace / ".git").mkdir()
    assert '"git" in `needs`' in shell("touch .git/index.lock")["stderr"]
    with socket.socket(type=socket.SOCK_DGRAM) as name_server:
        name_server.bind(("127.0.0.1", 0))
        lookup = f"echo > /dev/udp/127.0.0.1/{name_server.getsockname()[1]}"
        hung = shell(f"{lookup}; sleep 600", timeout_secs=2)
    assert '"network" in `needs`' in hung["stderr"]
    assert shell("false")["stderr"] == ""


@pytest.mark.parametrize(
    ("keywords", "said"),
    [
        ({}, "have no network, and cannot change `.git`."),
        ({"shell": ShellSettings(network=True)}, "can use the network, and cannot change `.git`."),
        ({"shell": ShellSettings(git=True)}, "have no network, and can commit"),
        (
            {"front_end": FrontEnd(on_permission=print)},
            '"network" or "git" in a command\'s `needs`',
        ),
        ({"unconfined": True}, "not confined"),
    ],
)
def test_the_prompt_says_what_this_shell_may_do(opened, keywords, said):
    assert said in opened(**keywords).system
