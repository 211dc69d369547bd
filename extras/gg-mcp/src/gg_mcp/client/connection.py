"""One server's connection, through the official SDK. All of it runs on gg's event loop."""

from __future__ import annotations

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Iterator
from importlib.metadata import version
from typing import Literal, TextIO

import anyio
import httpx2
import mcp
from attrs import frozen
from mcp import types
from mcp.client import Transport
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from gg_core import ApiError
from gg_core.arm import Json, trim
from gg_core.plugins.secrets import Concealer
from gg_mcp.client.repairing import Repairer
from gg_mcp.client.settings import Command, Server

MAX_TOOLS = 20_000
MAX_MESSAGE_BYTES = 64 << 20
STDERR_BYTES, STDERR_LINES = 16 << 10, 12


@frozen
class Listing:
    """What a server says about itself."""

    instructions: str
    tools: tuple[types.Tool, ...]


@frozen
class _Link:
    client: mcp.Client
    released: asyncio.Event


class Connection:
    """A connection to one server. It raises only `ApiError`, whose message holds no secret."""

    def __init__(self, server: Server, concealer: Concealer) -> None:
        self.server, self.concealer = server, concealer
        self.repairer = Repairer()
        self._link: _Link | None = None
        self._holders: dict[asyncio.Task[None], asyncio.Event] = {}
        self._connecting = asyncio.Lock()
        self._stderr = b""
        self._status: int | None = None

    async def list_tools(self) -> Listing:
        with self._explained(self.server.startup_timeout_secs, "start and list its tools"):
            client = (await self._connected()).client
            tools: list[types.Tool] = []
            cursors: list[str | None] = [None]
            while True:
                try:
                    page = await client.list_tools(cursor=cursors[-1])
                except mcp.MCPError:
                    # Some servers have tools and do not say so, which is why all are asked.
                    if client.server_capabilities.tools is not None:
                        raise
                    break
                tools += page.tools
                if len(tools) > MAX_TOOLS:
                    raise ValueError(f"it has over {MAX_TOOLS:,} tools, which is the limit")
                if page.next_cursor in cursors:  # The last page has none, or an earlier one.
                    break
                cursors.append(page.next_cursor)
        return Listing(client.instructions or "", tuple(tools))

    async def call(self, tool: str, arguments: dict[str, Json]) -> types.CallToolResult:
        with contextlib.suppress(mcp.SessionNotFoundError):
            return await self._call(tool, arguments, mcp.SessionNotFoundError)
        # The server had forgotten the session and did nothing, so the call is safe to repeat.
        return await self._call(tool, arguments)

    async def close(self) -> None:
        self._link = None
        for released in self._holders.values():
            released.set()
        await asyncio.gather(*self._holders, return_exceptions=True)

    async def _call(
        self, tool: str, arguments: dict[str, Json], *passed: type[Exception]
    ) -> types.CallToolResult:
        with self._explained(self.server.startup_timeout_secs, "start again"):
            link = await self._connected()
        self._status = None
        with self._explained(self.server.timeout_secs, "answer; it may still act", *passed):
            try:
                return await link.client.call_tool(tool, arguments)
            except (mcp.ConnectionClosedError, mcp.SessionNotFoundError) as error:
                if self._link is link:
                    self._link = None
                link.released.set()
                if isinstance(error, mcp.SessionNotFoundError):
                    raise
                raise self._failure(
                    "io-error",
                    f"{self._cause(error)}. The call may or may not have taken effect. "
                    "The next call connects afresh, without the state that the server kept",
                ) from None

    async def _connected(self) -> _Link:
        async with self._connecting:
            if self._link is None:
                # The handshake comes first, since some servers exit on any other first request.
                try:
                    self._link = await self._connect("legacy")
                except mcp.ConnectionClosedError:
                    raise
                except mcp.MCPError:
                    self._link = await self._connect("auto")
            return self._link

    async def _connect(self, mode: str) -> _Link:
        """Connects in a task of its own, since one task must enter and leave the SDK's contexts."""
        ready: asyncio.Future[mcp.Client] = asyncio.get_running_loop().create_future()
        released, starting = asyncio.Event(), anyio.CancelScope()
        identity = types.Implementation(name="gg", version=version("gg-mcp"))

        async def hold() -> None:
            try:
                with starting:
                    async with (
                        self._transport() as transport,
                        # The membrane checks each result, and gives the better message.
                        mcp.Client(
                            transport,
                            mode=mode,
                            client_info=identity,
                            middleware=[self.repairer],
                            validate_tool_results=False,
                        ) as client,
                    ):
                        ready.set_result(client)
                        await released.wait()
            except Exception as error:
                if not ready.done():
                    ready.set_exception(_first(error))

        self._stderr, self._status = b"", None
        holder = asyncio.create_task(hold())
        self._holders[holder] = released
        holder.add_done_callback(self._holders.pop)
        try:
            return _Link(await ready, released)
        except BaseException:
            starting.cancel()
            raise

    @contextlib.asynccontextmanager
    async def _transport(self) -> AsyncIterator[Transport]:
        way = self.server.reached_by
        if isinstance(way, Command):
            parameters = mcp.StdioServerParameters(
                command=way.program, args=list(way.args), env=dict(way.env), cwd=way.cwd
            )
            with self._stderr_pipe() as pipe:
                yield mcp.stdio_client(parameters, pipe)
        elif way.transport == "sse":
            yield sse_client(
                way.url,
                dict(way.headers),
                timeout=self.server.startup_timeout_secs,
                sse_read_timeout=1e9,
                max_sse_event_size=MAX_MESSAGE_BYTES,
            )
        else:
            async with httpx2.AsyncClient(
                headers=dict(way.headers),
                timeout=httpx2.Timeout(self.server.startup_timeout_secs, read=None),
                event_hooks={"response": [self._note_status]},
            ) as http:
                yield streamable_http_client(
                    way.url,
                    http_client=http,
                    max_sse_event_size=MAX_MESSAGE_BYTES,
                    keep_open_on_network_error=True,
                )

    @contextlib.contextmanager
    def _stderr_pipe(self) -> Iterator[TextIO]:
        """Keeps the end of what the server logs, to explain a failure with."""
        loop, (source, sink) = asyncio.get_running_loop(), os.pipe()
        os.set_blocking(source, False)

        def drain() -> None:
            with contextlib.suppress(BlockingIOError):
                self._stderr = (self._stderr + os.read(source, 1 << 16))[-STDERR_BYTES:]

        with open(source, "rb"), open(sink, "w") as pipe:
            loop.add_reader(source, drain)
            try:
                yield pipe
            finally:
                loop.remove_reader(source)
                drain()

    async def _note_status(self, response: httpx2.Response) -> None:
        if response.request.method == "POST":
            self._status = response.status_code if response.is_error else None

    @contextlib.contextmanager
    def _explained(self, seconds: float, task: str, *passed: type[Exception]) -> Iterator[None]:
        try:
            with anyio.fail_after(seconds):
                yield
        except TimeoutError:
            raise self._failure("limit-exceeded", f"it took over {seconds:g} s to {task}") from None
        except Exception as error:
            if isinstance(error, (ApiError, *passed)):
                raise
            if isinstance(error, mcp.MCPError) and error.code == types.INVALID_PARAMS:
                raise ApiError("invalid-argument", self.concealer.text(error.message)) from None
            code: Literal["denied", "io-error"]
            code = "denied" if self._status in (401, 403) else "io-error"
            raise self._failure(code, self._cause(error), logs=_lacks_reason(error)) from None

    def _cause(self, error: BaseException) -> str:
        if isinstance(error, mcp.ConnectionClosedError):
            if error.__cause__ is None:
                return "it closed the connection"
            error = error.__cause__
        # These two quote the address or the message, either of which may hold a secret.
        if isinstance(error, httpx2.HTTPStatusError):
            return f"it answered with HTTP status {error.response.status_code}"
        if callable(mismatches := getattr(error, "errors", None)):
            first = mismatches()[0]
            return f"it broke the protocol at {'.'.join(map(str, first['loc']))}: {first['msg']}"
        if isinstance(error, httpx2.RequestError):
            return f"it cannot be reached ({type(error).__name__}: {error})"
        status = f" (HTTP status {self._status})" if self._status else ""
        return f"{str(error) or type(error).__name__}{status}"

    def _failure(
        self, code: Literal["denied", "io-error", "limit-exceeded"], why: str, *, logs: bool = True
    ) -> ApiError:
        text = f'the MCP server "{self.server.name}" failed: {why}'
        logged = self.concealer.text(self._stderr.decode(errors="replace"))
        if len(self._stderr) == STDERR_BYTES:
            logged = logged.partition("\n")[2]  # The cut may have fallen inside a secret.
        if logs and logged.strip():
            text += f". Its standard error ends:\n{trim(logged.strip(), max_lines=STDERR_LINES)}"
        return ApiError(code, self.concealer.text(text))


def _lacks_reason(error: Exception) -> bool:
    """Says whether the server gave no reason of its own for a failure."""
    return isinstance(error, mcp.ConnectionClosedError) or not isinstance(error, mcp.MCPError)


def _first(error: Exception) -> Exception:
    return _first(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
