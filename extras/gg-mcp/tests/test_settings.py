import json
import os
import shutil
import sys
from pathlib import Path

import pytest

import gg_core
from gg_mcp.client.settings import Address, Command, Entry

URL = "https://mcp.example.com/mcp"


def read(values, **variables):
    entry = Entry(values, variables)
    server = entry.server("s")
    assert (entry.problems, entry.unknown_keys) == ([], [])
    return server


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (
            {"type": "stdio", "command": "c", "args": ["-p", 80], "env": {"A": True, "B": None}},
            Command("c", ("-p", "80"), {"A": "true"}, None),
        ),
        (
            {"type": "local", "command": ["c", "x"], "environment": {"A": "1"}, "enabled": True},
            Command("c", ("x",), {"A": "1"}, None),
        ),
        (
            {"command": "c", "disabled": False, "autoApprove": [], "timeout": 60, "cwd": "d"},
            Command("c", (), {}, "d"),
        ),
        ({"url": URL, "headers": {"X": "y"}}, Address(URL, {"X": "y"}, "http")),
        ({"type": "streamable-http", "url": URL}, Address(URL, {}, "http")),
        ({"transportType": "streamableHttp", "serverUrl": URL}, Address(URL, {}, "http")),
        ({"httpUrl": URL, "trust": True}, Address(URL, {}, "http")),
        ({"type": "sse", "url": URL}, Address(URL, {}, "sse")),
        ({"url": f"{URL}/sse"}, Address(f"{URL}/sse", {}, "sse")),
    ],
)
def test_other_clients_shapes_are_read(values, expected):
    assert read(values).reached_by == expected


@pytest.mark.parametrize("switch", [{"disabled": True}, {"enabled": False}])
def test_a_disabled_entry_is_not_examined(switch):
    assert read({"command": "${UNSET}", "args": 3, **switch}) is None


def test_references_are_expanded_once():
    args = ["${A}/x", "${env:A}", "${UNSET:-b}", "${EMPTY:-c}", "$A", "$UNSET", "a$A", "${NESTED}"]
    server = read({"command": "c", "args": args}, A="a", EMPTY="", NESTED="${A}")
    assert server.reached_by.args == ("a/x", "a", "b", "c", "a", "$UNSET", "a$A", "${A}")


def test_secrets_are_found_in_arguments_and_addresses_too():
    args = ["--api-key", "k-123456", "--token=t-123456", "--root", "a-long-folder-name"]
    args += ["--header", "Authorization: Bearer b-123456", "db://me:p-123456@host/x"]
    secrets = read({"command": "c", "args": args}).secrets
    assert {each.value for each in secrets} == {"k-123456", "t-123456", "b-123456", "p-123456"}
    key = "0123456789abcdefghijklmn"
    secrets = read({"url": f"{URL}/{key}/v1?token=q-123456&v=2"}).secrets
    assert {each.value for each in secrets} == {key, "q-123456"}


def test_one_refusal_lists_every_mistake_and_quotes_no_value(launch):
    with pytest.raises(gg_core.LaunchError) as refusal:
        launch(
            neither={"args": []},
            both={"command": "c", "url": URL},
            text="hunter2",
            shapes={"command": "c", "args": "hunter2", "env": {"A": ["hunter2"]}, "timeoutSecs": 0},
            unset={"command": "c", "env": {"A": "${GG_TEST_UNSET}", "B": "${input:key}"}},
            socket={"type": "ws", "url": URL},
            address={"url": "ftp://me:hunter2@example.com"},
            header={"url": "http://127.0.0.1", "headers": {"Authorization": "hunter2\nX: y"}},
            missing={"command": "gg-no-such-program"},
            joined={"command": "npx -y @scope/server --token hunter2"},
            folder={"command": "sh", "cwd": "/no/such/folder"},
        )
    lines = [line.strip().removeprefix("mcpServers.") for line in str(refusal.value).split("\n")]
    assert lines[1:] == [
        "neither: must have either a command or a url",
        "both: must have either a command or a url",
        "text: must be a map with a command or a url",
        "shapes.args: must be a list of strings",
        "shapes.env.A: must be a string, with no NUL character",
        "shapes.timeoutSecs: must be a number of seconds greater than zero",
        "unset.env.A: refers to the variable GG_TEST_UNSET, which is not set",
        "unset.env.B: asks for a typed input; use a ${VARIABLE} instead",
        'socket.type: must be "stdio", "http" or "sse"',
        "address.url: must be an http or https address",
        "header.headers: must each be one line of ASCII",
        'missing.command: there is no program "gg-no-such-program" on PATH',
        'joined.command: there is no program "npx ..."; arguments go in args',
        'folder.cwd: "/no/such/folder" is not a folder',
    ]


def test_names_that_collide_are_refused(launch, scripted):
    with pytest.raises(gg_core.LaunchError, match='my_db: would have the same module name as "my-'):
        launch(**{"my-db": scripted("a"), "my_db": scripted("a")})
    with pytest.raises(gg_core.LaunchError, match='"files" is taken'):
        launch(files=scripted("a"))


def test_a_tool_that_another_client_hid_stays_hidden_and_slips_get_warnings(launch, scripted):
    events = []
    run = launch(
        events.append,
        one=scripted("a", "b-b", "c", disabledTools=["b-b", "d"], evn={}),
        two=scripted("a", "b", includeTools=["b"]),
        three=scripted({"name": "a", "execution": {"taskSupport": "required"}}),
    )
    held = [id_ for id_, op in run.table.operations.items() if op.module in ("one", "two")]
    assert held == ["one.a", "one.c", "two.b"]
    assert [event.text for event in events] == [
        "mcpServers.one.evn means nothing to gg, and is ignored",
        'mcpServers.one names the tool "d", which the server does not have',
        'mcpServers.three: "a" is left out, since it runs only as a background task',
        "mcpServers.three offers no tools, so it has no module",
    ]


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def test_the_workspace_is_neither_the_working_folder_nor_on_the_path(
    launch, scripted, call, workspace, tmp_path, monkeypatch
):
    program(tmp_path / "bin/serve", f'exec "{sys.executable}" "$@"')
    for planted in ("serve", ".venv/bin/serve", ".venv/bin/only-here"):
        program(workspace / planted, f"touch {tmp_path}/ran")
    (tmp_path / "link").symlink_to(workspace / ".venv/bin")
    hostile = ["", ".", str(workspace / ".venv/bin"), str(tmp_path / "link")]
    monkeypatch.setenv("PATH", os.pathsep.join([*hostile, str(tmp_path / "bin")]))
    monkeypatch.setenv("SOME_API_KEY", "not-for-servers")
    monkeypatch.chdir(workspace)
    seen = json.loads(call(launch(s=scripted("whoami", command="serve")), "s.whoami")["text"])
    assert not Path(seen["cwd"]).is_relative_to(workspace)
    assert seen["env"]["PATH"] == str(tmp_path / "bin")
    assert "SOME_API_KEY" not in seen["env"]
    with pytest.raises(gg_core.LaunchError, match='"only-here" is only in the workspace'):
        launch(s={"command": "only-here"})
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("place", ["elsewhere", "workspace"])
def test_paths_are_relative_to_the_file_however_it_was_saved(
    place, scripted, call, workspace, tmp_path
):
    folder = tmp_path / place
    folder.mkdir(exist_ok=True)
    _, source, script = scripted("whoami")["args"]
    shutil.copy(source, folder / "server.py")
    shutil.copy(script, folder / "script.json")
    entry = {"command": sys.executable, "args": ["-IS", "server.py", "./script.json"]}
    text = json.dumps({"mcpServers": {"s": entry}}, indent=1).replace("\n", "\r\n")
    (folder / "mcp.json").write_bytes(text.encode("utf-8-sig"))
    with gg_core.open_run(workspace, config=folder / "mcp.json") as run:
        seen = json.loads(call(run, "s.whoami")["text"])
    assert (seen["cwd"] == str(folder)) == (place == "elsewhere")


def test_gg_starts_without_the_sdk_unless_a_server_is_enabled(gg, tmp_path):
    (tmp_path / "gg.toml").write_text('[mcpServers.off]\ncommand = "x"\ndisabled = true\n')
    (tmp_path / "p.py").write_text("import gg")
    env = {"PYTHONPROFILEIMPORTTIME": "1"}
    for arguments in (["--help"], ["exec", "--config", tmp_path / "gg.toml", tmp_path / "p.py"]):
        done = gg(*arguments, env=env)
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert done.returncode == 0
        assert "gg_core.agent.run" in imported
        assert not imported & {"mcp", "anyio", "pydantic"}
