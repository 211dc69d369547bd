"""The protocol's official client drives `gg acp`."""

import asyncio
import base64
import contextlib
import os
import sys

import acp
import pytest
from acp import schema
from provider_dialects import Call, Chat, Say, submit
from provider_server import serve_fixture  # noqa: F401

from gg_acp.updates import Updates
from gg_core import events

WORK = """import gg
first = gg.tasks.add_task('Edit the notes')
gg.tasks.add_task('Check them')
gg.files.edit_file('notes.txt', 'old', 'new')
gg.tasks.complete_task(first)
"""
ASK = "import gg\ngg.shell.run('echo reached', needs=['network'])\ngg.session.finish('All done.')"
MCP_SERVER = '''
import os
from mcp.server import MCPServer

server = MCPServer("greeter")

@server.tool()
def greet() -> str:
    """Greets."""
    return "hello " + os.environ["WHO"]

server.run()
'''


class Editor:
    def __init__(self):
        self.updates, self.asked = [], []
        self.changed = asyncio.Event()

    async def session_update(self, session_id, update, **_):
        self.updates.append(update)
        self.changed.set()

    async def request_permission(self, session_id, tool_call, options, **_):
        self.asked.append(tool_call)
        [once] = [each.option_id for each in options if each.kind == "allow_once"]
        return schema.RequestPermissionResponse(outcome=schema.AllowedOutcome(option_id=once))

    def of(self, cls):
        return [update for update in self.updates if type(update) is cls]

    def said(self, cls=schema.AgentMessageChunk):
        return "".join(update.content.text for update in self.of(cls))

    async def until(self, text):
        while text not in str(self.updates):
            self.changed.clear()
            await asyncio.wait_for(self.changed.wait(), 180)


@pytest.fixture
def connect(tmp_path):
    @contextlib.asynccontextmanager
    async def connected(*flags):
        editor, env = Editor(), {**os.environ, "XDG_CONFIG_HOME": str(tmp_path / "config")}
        command = (sys.executable, "-m", "gg_core", "acp", "--language", "python", *flags)
        async with acp.spawn_agent_process(editor, *command, env=env) as (agent, _):
            assert (await agent.initialize(acp.PROTOCOL_VERSION)).agent_capabilities.load_session
            yield editor, agent

    return connected


def text(words):
    return [schema.TextContentBlock(text=words)]


def test_a_whole_task_with_a_permission_a_cancellation_and_a_reload(connect, serve, workspace):
    (workspace / "notes.txt").write_text("title\nold line\n")
    server = serve(
        Chat,
        submit(WORK, text="Editing now. ", thought="A thought."),
        submit(ASK),
        submit("import gg\ngg.shell.run('echo $((6 * 7))00; sleep 600')"),
        Say(text="I remember."),
    )
    picture = schema.ImageContentBlock(
        data=base64.b64encode(b"\xff\xd8\xff0").decode(), mime_type="image/jpeg"
    )
    link = schema.ResourceContentBlock(name="notes.txt", uri=(workspace / "notes.txt").as_uri())

    async def main():
        async with connect(*server.flags) as (editor, agent):
            id_ = (await agent.new_session(cwd=str(workspace), mcp_servers=[])).session_id
            done = await agent.prompt(id_, [*text("Edit"), link, picture])
            assert done.stop_reason == "end_turn"
            assert "old line" in str(server.seen[0].body) and "image/jpeg" in server.last
            assert editor.said() == "Editing now. All done."
            assert editor.said(schema.AgentThoughtChunk).startswith("A thought.")
            first, second = (
                u for u in editor.of(schema.ToolCallProgress) if u.status == "completed"
            )
            [edit] = [each for each in first.content if each.type == "diff"]
            assert edit.path == str(workspace / "notes.txt")
            assert (edit.old_text, edit.new_text) == ("title\nold line\n", "title\nnew line\n")
            [plan] = editor.of(schema.AgentPlanUpdate)
            assert [entry.status for entry in plan.entries] == ["completed", "pending"]
            [asked] = editor.asked
            assert asked.tool_call_id == second.tool_call_id
            assert asked.title == "echo reached (needs network)"

            waiting = asyncio.create_task(agent.prompt(id_, text("Wait.")))
            await editor.until("4200")
            await agent.cancel(id_)
            assert (await waiting).stop_reason == "cancelled"
            await agent.close_session(id_)

        async with connect() as (editor, agent):
            await agent.load_session(cwd=str(workspace), session_id=id_, mcp_servers=[])
            await editor.until("Wait.")
            assert editor.said(schema.UserMessageChunk) == f"Edit @{workspace}/notes.txtWait."
            assert editor.said() == "Editing now. All done."
            assert (await agent.prompt(id_, text("Do you remember?"))).stop_reason == "end_turn"
            assert editor.said().endswith("I remember.") and "Editing now." in server.last

    asyncio.run(main())


def test_the_clients_mcp_servers_become_modules(connect, serve, workspace, tmp_path):
    (tmp_path / "greeter.py").write_text(MCP_SERVER)
    server = serve(Chat, submit("import gg\ngg.session.finish(gg.greeter.greet().result)"))
    greeter = schema.McpServerStdio(
        name="greeter",
        command=sys.executable,
        args=[str(tmp_path / "greeter.py")],
        env=[schema.EnvVariable(name="WHO", value="you")],
    )
    broken = schema.McpServerStdio(name="broken", command="false", args=[], env=[])

    async def main():
        async with connect(*server.flags) as (editor, agent):
            id_ = (
                await agent.new_session(cwd=str(workspace), mcp_servers=[greeter, broken])
            ).session_id
            await agent.prompt(id_, text("Greet."))
            assert editor.said() == "hello you"
            assert "mcpServers.broken is left out" in editor.said(schema.AgentThoughtChunk)

    asyncio.run(main())


def test_a_long_output_shows_its_latest_lines(workspace):
    updates = Updates(workspace)
    for number in range(200):
        *_, last = updates.live(events.Chunk("main", "output", f"{number}\n"))
    assert last.content[1].content.text.split()[1:-1] == list(map(str, range(140, 200)))


def test_a_refusal_reaches_the_editor_in_ggs_words(connect, workspace):
    async def main():
        async with connect() as (_, agent):
            with pytest.raises(acp.RequestError, match="does not exist"):
                await agent.new_session(cwd=str(workspace / "absent"), mcp_servers=[])
            id_ = (await agent.new_session(cwd=str(workspace), mcp_servers=[])).session_id
            with pytest.raises(acp.RequestError, match="no model is named"):
                await agent.prompt(id_, text("Hello."))

    asyncio.run(main())


def test_an_agent_that_calls_tools_with_the_clients_mcp_server(connect, serve, workspace, tmp_path):
    (tmp_path / "greeter.py").write_text(MCP_SERVER)
    write = Call('{"path": "new.txt", "contents": "a line"}', name="files_write_file")
    server = serve(Chat, Say((Call("{}", name="greeter_greet"), write)), Say(text="Greeted."))
    greeter = schema.McpServerStdio(
        name="greeter",
        command=sys.executable,
        args=[str(tmp_path / "greeter.py")],
        env=[schema.EnvVariable(name="WHO", value="you")],
    )

    async def main():
        async with connect("--mode", "tools", *server.flags) as (editor, agent):
            id_ = (await agent.new_session(cwd=str(workspace), mcp_servers=[greeter])).session_id
            assert (await agent.prompt(id_, text("Greet."))).stop_reason == "end_turn"
            assert editor.said() == "Greeted." and "hello you" in server.last
            [done] = (u for u in editor.of(schema.ToolCallProgress) if u.status == "completed")
            assert done.title == "greeter.greet, files.write_file"
            assert "hello you" in str(done.content) and done.content[-1].new_text == "a line\n"
            assert "Program" not in str(editor.updates)

    asyncio.run(main())
