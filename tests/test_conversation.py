"""The conversation, in a real pseudo-terminal and against a slow server that streams."""

import json
import os
import signal
import sys
import threading
import time
import tomllib
from pathlib import Path

import pexpect
import pyte
import pytest
from provider_dialects import Call, Chat, Say, submit
from provider_server import serve_fixture  # noqa: F401

ESC, CTRL_C, CTRL_D = "\x1b", "\x03", "\x04"
PATIENCE_SECS = 180
# The shell outlives gg, and shows whether the terminal's modes are as they were.
WRAPPER = 'trap : INT; a=$(stty -g); "$@"; s=$?; [ "$a" = "$(stty -g)" ] && echo "restored, status $s"; read -t 1 x; echo "left over: [$x]"'  # noqa: E501


class Terminal:
    def __init__(self, arguments, cwd, env):
        command = ["-c", WRAPPER, "-", sys.executable, "-m", "gg_core", *map(str, arguments)]
        self.process = pexpect.spawn("bash", command, cwd=cwd, env=env, dimensions=(400, 100))
        self.screen, self.raw = pyte.Screen(100, 400), b""
        self.screen.write_process_input = self.process.send
        self._stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECS
        while not condition():
            assert time.monotonic() < deadline, self.text
            try:
                self.raw += (data := self.process.read_nonblocking(1 << 16, 0.1))
                self._stream.feed(data)
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                assert condition(), self.text

    def see(self, text, times=1):
        self.until(lambda: self.text.count(text) >= times)

    def idle(self):
        self.until(lambda: " in Python" in "".join(self.text.split("\n")[-2:]))

    def enter(self, text):
        self.process.send(f"{text}\r")

    def ended(self, status):
        self.see("left over: []")
        assert f"restored, status {status}" in self.text, self.text
        assert not self.screen.cursor.hidden and "Aborted" not in self.text
        assert self.raw.rfind(b"\x1b[?2004l") > self.raw.rfind(b"\x1b[?2004h")

    def signal(self, number):
        [child] = (
            Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text().split()
        )
        os.kill(int(child), number)


@pytest.fixture
def start(workspace, tmp_path):
    terminals = []

    def spawn(*arguments, **variables):
        env = {**os.environ, "TERM": "xterm", "XDG_CONFIG_HOME": str(tmp_path / "config")}
        terminals.append(Terminal(arguments, workspace, env | variables))
        return terminals[-1]

    yield spawn
    for terminal in terminals:
        terminal.process.close(force=True)


def hold(server, marker):
    """Stops the reply at the event that has the marker, until the result is set."""
    released = threading.Event()
    server.before_event = lambda event: marker in str(event) and released.wait(PATIENCE_SECS)
    return released


def test_a_conversation_with_steering_an_interruption_and_an_undo(start, serve, workspace):
    (workspace / "notes.txt").write_text("old line\n")
    edit = "import gg\ngg.files.edit_file('notes.txt', 'old', 'new')\n" + "# ~~~~~~~~~\n" * 2
    server = serve(
        Chat,
        Say(text="Hello, **you** with `Vec<T>` and <b>."),
        submit(edit, text="I will edit it.", thought="Thinking it over.\n"),
        submit("import gg\ngg.session.finish('Edited.')"),
        submit("import gg\ngg.shell.run('echo early; sleep 600')"),
        Say(text="Yes, still here."),
        pace=0.005,
    )
    terminal = start(*server.flags)
    terminal.idle()
    terminal.enter("Hi, see @notes.txt, please")
    terminal.see("Hello, you with Vec<T> and <b>.")
    assert "Attached: notes.txt" in server.last and "turn 1" not in terminal.text

    terminal.idle()
    released = hold(server, "~~~~~")
    terminal.enter("\x1b[200~Edit it.\rCarefully.\x1b[201~")
    terminal.see("gg.files.edit_file(")  # The reply is still being written.
    assert "Thinking it over." in terminal.text and "working, " in terminal.text
    assert "Edit it.\\nCarefully." in server.last
    terminal.enter("And be brief.")
    terminal.see("> And be brief.")
    released.set()
    terminal.see("\nEdited.")
    assert "-old line\n+new line" in terminal.text and "And be brief." in server.last

    terminal.idle()
    terminal.enter("Now wait.")
    terminal.see("│ early")  # The command is still running.
    terminal.process.send(ESC)
    terminal.see("Stopped.")
    terminal.enter("/undo")
    terminal.until(lambda: (workspace / "notes.txt").read_text() == "old line\n")
    terminal.enter("Are you there?")
    terminal.see("Yes, still here.")
    assert "Hello, " in server.last and "notes.txt" in server.last.rpartition("interrupted")[2]
    terminal.idle()
    terminal.process.send(CTRL_D)
    terminal.ended(0)

    server.script.append(Say(text="Welcome back."))
    again = start("resume", "last")
    again.see("Yes, still here.")
    again.enter("Back again.")
    again.see("Welcome back.")
    again.signal(signal.SIGTERM)
    again.ended(0)


def test_permission_is_refused_and_then_granted(start, serve):
    asking = (
        "import gg\ngg.shell.run('echo reached', needs=['network'])\ngg.session.finish('Ran it.')"
    )
    server = serve(Chat, submit(asking), submit(asking), submit(asking))
    terminal = start(*server.flags)
    terminal.idle()
    terminal.enter("Fetch it.")
    terminal.see("Allow it?")
    terminal.see("needs the network:\n  echo reached")
    terminal.enter("n")
    terminal.see("needs the network:", times=2)
    assert "denied" in server.last and "│ reached" not in terminal.text
    terminal.see("Allow it?")
    terminal.enter("a")
    terminal.see("\nRan it.")
    terminal.idle()
    terminal.enter("Again.")
    terminal.see("\nRan it.", times=2)
    assert terminal.text.count("needs the network:") == 2


def test_the_commands_and_a_models_control_sequences(start, serve):
    hostile = "abc\x1b]0;title\x07 &#27;[2J \u202e done."
    server, other = serve(Chat, Say(text=hostile)), serve(Chat, Say(text="I am the other."))
    terminal = start(*server.flags)
    terminal.idle()
    terminal.enter("Hi")
    terminal.see("done.")
    assert b"\x1b]0;" not in terminal.raw and "\u202e".encode() not in terminal.raw
    for command, answer in (
        ("/help", "Esc or Ctrl-C stops the turn"),
        ("/cost", "1 turn: 1,000 tokens in"),
        ("/diff", "Nothing has changed."),
        ("/compact", "The window went from"),
        ("/compact ", "tokens to"),
        ("/dif", "there is no command /dif"),
        ("/language cobol", 'there is no arm "cobol"'),
        ("/language typescript", "The language is typescript."),
        (f"/model {other.dialect.model} {other.url} TEST_KEY", "The model is "),
        ("/whoami please", "I am the other."),
    ):
        terminal.until(lambda: "working, " not in terminal.text)
        terminal.enter(command)
        terminal.see(answer)
    assert "done." in other.last  # A second /compact keeps what the first kept.
    assert "writing TypeScript programs" in str(other.seen[-1].body)
    terminal.process.send(CTRL_D)
    terminal.ended(0)
    other.script.append(Say(text="Still the other."))
    again = start("resume", "last")
    again.enter("And now?")
    again.see("Still the other.")


def test_the_first_start_offers_the_providers_whose_keys_are_set(start, serve, tmp_path):
    (folder := tmp_path / "config/gg").mkdir(parents=True)
    (folder / "config.toml").write_text("# Mine.\n[limits]\nmaxTurns = 7\n")
    terminal = start(ANTHROPIC_API_KEY="sk-made-up-0123456789")
    terminal.see("Enter a number")
    terminal.see("ANTHROPIC_API_KEY")
    assert "OPENAI" not in terminal.text
    terminal.enter("1")
    terminal.see("Saved anthropic:")
    saved = (folder / "config.toml").read_text()
    assert saved.startswith("# Mine.") and tomllib.loads(saved)["limits"] == {"maxTurns": 7}
    assert tomllib.loads(saved)["agents"]["main"]["model"].startswith("anthropic:")


def test_ctrl_c_before_the_agent_has_started_stops_the_run(start, serve, write):
    slow = {"command": "sh", "args": ["-c", "sleep 2"], "optional": True}
    config = write("in", {"gg.json": json.dumps({"mcpServers": {"slow": slow}})}) / "gg.json"
    server = serve(Chat)
    terminal = start("run", "Do it.", "--config", config, *server.flags)
    terminal.see("starting")
    terminal.process.send(CTRL_C)
    terminal.ended(1)
    assert server.seen == []


def test_a_refusal_leaves_the_terminal_as_it_was(start, serve):
    terminal = start()
    terminal.ended(2)
    assert "no model is named" in terminal.text


@pytest.mark.parametrize("ending", ["finished", "interrupted"])
def test_gg_run_keeps_what_is_typed_from_the_users_shell(start, serve, ending):
    server = serve(Chat, submit("import gg\n# ~~~~~~~~~\ngg.session.finish('# All *done*')"))
    released = hold(server, "~~~~~")
    terminal = start("run", "Do it.", *server.flags)
    terminal.see("1 import gg")
    terminal.process.send("rm -rf")
    terminal.see("> rm -rf")
    released.set() if ending == "finished" else terminal.process.send(CTRL_C)
    terminal.ended(0 if ending == "finished" else 1)
    assert ("All done" if ending == "finished" else "the run was interrupted") in terminal.text
    assert "The window opened with " in terminal.text and "Documentation:" not in terminal.text
    released.set()


@pytest.mark.parametrize("waiting", [True, False])
def test_esc_stops_subagents_and_their_parent_can_wake_them(
    start, serve, write, workspace, waiting
):
    slow = "import gg\ngg.shell.run('touch started; sleep 600')"
    replies = write("helper", {"1.py": slow, "2.py": "import gg\ngg.session.finish('Woken.')"})
    agents = {"main": {"subagents": ["helper"]}, "helper": {"script": str(replies)}}
    config = write("in", {"gg.json": json.dumps({"agents": agents})}) / "gg.json"
    wait = "gg.delegation.wait_for_subagents()[0]"
    then = wait if waiting else "gg.session.finish('Delegated.')"
    server = serve(
        Chat,
        submit(f"import gg\ngg.delegation.spawn_subagent('helper', 'Go.')\n{then}"),
        submit(f"import gg\ngg.session.finish('It is ' + {wait}.status)"),
        submit(
            "import gg\ngg.delegation.send_message('helper-1', 'Go on.')\n"
            f"gg.session.finish('It says ' + {wait}.summary)"
        ),
    )
    terminal = start("--config", config, *server.flags)
    terminal.idle()
    terminal.enter("Delegate.")
    terminal.until((workspace / "started").exists)
    terminal.see("Esc stops") if waiting else terminal.idle()
    terminal.process.send(ESC)
    terminal.see("stopped the subagents helper-1")
    terminal.idle()
    terminal.enter("How is it?")
    terminal.see("It is interrupted")
    terminal.idle()
    terminal.enter("Wake it.")
    terminal.see("It says Woken.")


def test_a_conversation_with_an_agent_that_calls_tools(start, serve, workspace):
    def calling(tool, **arguments):
        return Say((Call(json.dumps(arguments), name=tool),))

    server = serve(
        Chat,
        calling("files_write_file", path="notes.txt", contents="a line\n"),
        calling("shell_run", command="echo $((6 * 7))00", needs=["network"]),
        Say(text="It is written."),
    )
    terminal = start("--mode", "tools", *server.flags)
    terminal.see("in tool calls")
    terminal.enter("Write it.")
    terminal.see("Allow it?")
    terminal.enter("y")
    terminal.see("It is written.")
    assert "+a line" in terminal.text and "│ 4200" in terminal.text
    assert "program" not in str(server.seen[0].body["messages"][0])
    terminal.enter("/language python")
    terminal.see("this agent calls tools")
    terminal.enter("/undo")
    terminal.see("removed notes.txt")
    terminal.process.send(CTRL_D)
    terminal.ended(0)
