"""The MCP side of `gg mcp`: one tool, whose calls wait in line for the agent."""

from __future__ import annotations

import asyncio
import itertools
import queue
import threading
from concurrent.futures import Future
from importlib.metadata import version
from typing import Any, TextIO, TypeVar

import anyio
import mcp
from attrs import Factory, frozen
from mcp import types
from mcp.server import Server, ServerRequestContext

from gg_core import SUBMIT_PROGRAM, TOOL_ARGUMENT, TOOL_NAME, Message, Stop
from gg_mcp.server.session import Answer, Guide, failure

Value = TypeVar("Value")

PROGRESS_SECS = 5.0

# Clients cut long descriptions and may ignore instructions, so this comes first in both.
SUMMARY = (
    f"`{TOOL_NAME}` compiles and runs one whole program in a sandbox, where it can read and edit "
    "the workspace and call typed tools. You see only the views that the program opens. Before "
    'your first program, you need the texts that close with "(End of the prompt.)" and "(End of '
    'the opening turn.)". If you cannot see both in full, submit an empty program to get them.'
)
CANCELLED = (
    "An earlier call was cancelled. What its program had done by then stands, and its views were "
    "not sent."
)


@frozen
class Job:
    program: str
    stop: Stop = Factory(Stop)
    answer: Future[Answer] = Factory(Future)


@frozen
class Channel:
    """What passes between the protocol's thread and the agent's."""

    guide: Future[Guide | Answer] = Factory(Future)
    """The guide, or else the answer to every call if gg could not start."""
    jobs: queue.SimpleQueue[Job | None] = Factory(queue.SimpleQueue)
    open: threading.Event = Factory(threading.Event)
    """Set once the server has begun to answer the client."""


class ProtocolServer:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._guided = False
        self._notices: list[Message] = []

    async def serve(self, source: TextIO, sink: TextIO, wait: float) -> None:
        """Serves until the client closes its end."""
        # On first use a toolchain takes minutes to install, and no client waits that long.
        await asyncio.wait([asyncio.wrap_future(self._channel.guide)], timeout=wait)
        self._channel.open.set()
        guide = self._guide()
        self._guided = guide is not None
        server = Server(
            "gg",
            version=version("gg-mcp"),
            instructions=f"{SUMMARY}\n\n{guide.prompt}" if guide else SUMMARY,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
        )
        transport = mcp.stdio_server(anyio.wrap_file(source), anyio.wrap_file(sink))
        async with transport as (read, write):
            await server.run(read, write, server.create_initialization_options())

    def _guide(self) -> Guide | None:
        made = self._channel.guide.result() if self._channel.guide.done() else None
        return made if isinstance(made, Guide) else None

    async def _list_tools(self, _context: object, _params: object) -> types.ListToolsResult:
        guide = self._guide()
        tool = types.Tool(
            name=TOOL_NAME,
            description=f"{SUMMARY}\n\n{guide.opening}" if guide else SUMMARY,
            input_schema=dict(SUBMIT_PROGRAM.parameters),
        )
        return types.ListToolsResult(tools=[tool])

    async def _call_tool(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name != TOOL_NAME:
            raise mcp.MCPError(types.INVALID_PARAMS, f"the only tool is {TOOL_NAME}")
        program = (params.arguments or {}).get(TOOL_ARGUMENT)
        if not isinstance(program, str):
            return _result(failure(f"Nothing ran: `{TOOL_ARGUMENT}` must be a string."), [])
        if program.strip():
            answer = await self._play(Job(program), context)
        else:
            await _with_progress(self._channel.guide, context)
            answer, self._guided = Answer(()), False
        guide = await _with_progress(self._channel.guide, context)
        if isinstance(guide, Answer):
            return _result(guide, [])
        first = [] if self._guided else [guide.prompt, guide.opening]
        first += [notice.text for notice in self._notices]
        self._guided, self._notices = True, []
        return _result(answer, first)

    async def _play(self, job: Job, context: ServerRequestContext[Any]) -> Answer:
        self._channel.jobs.put(job)
        try:
            return await _with_progress(job.answer, context)
        except BaseException:
            if not job.answer.cancel():
                job.stop.set("cancelled")
                self._notices = [Message("Notice", CANCELLED)]
            raise


async def _with_progress(future: Future[Value], context: ServerRequestContext[Any]) -> Value:
    """Reports progress while it waits, which keeps many clients from giving up."""
    waiting, steps = asyncio.wrap_future(future), itertools.count(1)
    while not future.done():
        await asyncio.wait([waiting], timeout=PROGRESS_SECS)
        if not future.done():
            await context.session.report_progress(next(steps))
    return future.result()


def _result(answer: Answer, first: list[str]) -> types.CallToolResult:
    content: list[types.ContentBlock] = [
        types.TextContent(text=text) for text in (*first, answer.acknowledgement) if text
    ]
    for message in answer.messages:
        content.append(types.TextContent(text=message.text))
        if picture := message.picture:
            content.append(types.ImageContent(data=picture.base64, mime_type=picture.media_type))
    return types.CallToolResult(content=content, is_error=answer.failed)
