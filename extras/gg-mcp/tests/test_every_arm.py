"""The official reference servers, and an awkward one, from every arm. They share one table."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

import gg_core
from gg_arm_typescript.toolchain import NODE
from gg_core.arm import Invocation, cached, digest, run_installer

SERVERS = Path(__file__).parent / "servers"
ARMS = ("python", "typescript", "rust", "cpp", "java", "purescript")


def reference_server(name, *arguments):
    programs = NODE.install() / "bin"

    def install(folder):
        shutil.copytree(SERVERS / "reference", folder, dirs_exist_ok=True)
        command = [programs / "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        run_installer(command, folder, env={"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"})

    installed = cached("mcp-reference-servers", digest(SERVERS / "reference"), install)
    main = installed / f"node_modules/@modelcontextprotocol/server-{name}/dist/index.js"
    return {"command": str(programs / "node"), "args": [str(main), *map(str, arguments)]}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def run(tmp_path_factory, served):
    awkward = ["-IS", str(SERVERS / "scripted.py"), str(SERVERS / "awkward.json")]
    config = {
        "mcpServers": {
            "everything": reference_server("everything"),
            "filesystem": reference_server("filesystem", served),
            "awkward": {"command": sys.executable, "args": awkward},
        },
        "agents": {arm: {"language": arm} for arm in ARMS},
    }
    with gg_core.open_run(tmp_path_factory.mktemp("workspace"), config=config) as opened:
        yield opened


@pytest.fixture(scope="module", params=ARMS)
def agent(request, run):
    status = run.context.hooks.arm(request.param).call("gg_toolchain_status")
    if not status.ready and not status.installable:
        pytest.skip(f"the {request.param} arm cannot run here: {status.detail}")
    return run.agent(request.param)


def play(agent, *calls):
    """Runs one program that makes these calls. Gives the turn, and each call's result."""
    run = agent.run
    written = [Invocation(agent.table.operations[id_], arguments) for id_, arguments in calls]
    arm = run.hooks.arm(agent.language.info.id)
    turn = agent.submit(arm.call("gg_write_opening_program", calls=written))
    made = [
        event
        for event in run.recorder.history()
        if isinstance(event, gg_core.events.Called)
        and (event.agent, event.turn) == (agent.id, turn.turn)
    ]
    assert len(made) == len(calls), turn.messages
    return turn, [event.result for event in made]


def test_the_reference_servers_work(agent, served):
    path = str(served / f"{agent.id}.txt")
    edits = [{"old_text": "tea", "new_text": "café ☕"}]
    turn, results = play(
        agent,
        ("everything.get_sum", {"a": 2, "b": 40.5}),
        ("everything.get_structured_content", {"location": "New York"}),
        ("filesystem.write_file", {"path": path, "content": "one tea\ntwo\n"}),
        ("filesystem.edit_file", {"path": path, "edits": edits, "dry_run": False}),
        ("filesystem.read_text_file", {"path": path, "head": 1}),
        ("everything.get_tiny_image", {}),
        ("filesystem.read_text_file", {"path": f"{path}.missing"}),
    )
    assert json.loads(results[0])["text"] == "The sum of 2 and 40.5 is 42.5."
    assert json.loads(results[1]).keys() == {"temperature", "conditions", "humidity"}
    assert json.loads(results[4]) == {"content": "one café ☕"}
    assert Path(path).read_text() == "one café ☕\ntwo\n"
    picture, error = turn.messages
    assert picture.picture.media_type == "image/png"
    assert turn.error_type == "program_api_error"
    assert "(io-error): ENOENT" in error.body


def test_awkward_names_are_distinct_and_the_server_receives_its_own(agent):
    originals = {
        "get_item": "get_item",
        "get_item_2": "get-item",
        "a_b": "a.b",
        "class": "class",
        "n3d": "3d",
    }
    order = {
        "the_order": {
            "line_items": [{"sku": "a", "n": 2}],
            "speed": "Next Day",
            "parent": {"x": 1},
        },
        "amount": "all",
        "options": {"type": True},
        "extra": {"Un-Declared": [1]},
    }
    turn, results = play(
        agent,
        *((f"awkward.{name}", {}) for name in originals),
        ("awkward.u000a_x", {"value": "*/\n"}),
        ("awkward.order", order),
    )
    assert turn.error is None, turn.messages
    *named, hostile, ordered = (json.loads(json.loads(result)["text"]) for result in results)
    assert [each["name"] for each in named] == list(originals.values())
    assert hostile == {"name": '*/ """ -} \n\\u000a `${x}` 天気', "arguments": {'*/ "': "*/\n"}}
    assert ordered["arguments"] == {
        "theOrder": {"lineItems": [{"SKU": "a", "n": 2}], "speed": "Next Day", "parent": {"x": 1}},
        "amount": "all",
        "Gift-Note": None,
        "options": {"type": True},
        "Un-Declared": [1],
    }


def test_every_tool_has_a_page_and_search_finds_one(agent):
    library, spell = agent.language.docs, agent.language.info.naming.spell
    for operation in agent.table.operations.values():
        if operation.module in ("everything", "filesystem", "awkward"):
            assert library.find(f"gg.{operation.module}.{spell(operation.name)}"), operation.id
    turn, _ = play(agent, ("docs.search", {"query": "rename"}))
    assert f"gg.filesystem.{spell('move_file')}" in turn.messages[0].body
