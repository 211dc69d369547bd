"""The agent's side of the protocol: sessions, prompts, permission and cancelling."""

from __future__ import annotations

import asyncio
import contextlib
import importlib.metadata
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import acp
from acp import RequestError, schema

import gg_core
from gg_acp.prompts import mcp_entries, read_prompt
from gg_acp.updates import Update, Updates
from gg_core import InternalError, LaunchError, Permission, PermissionRequest

INTERNAL_ERROR = -32603

_OPTIONS = [
    schema.PermissionOption(option_id="once", name="Allow once", kind="allow_once"),
    schema.PermissionOption(option_id="always", name="Allow in this session", kind="allow_always"),
    schema.PermissionOption(option_id="no", name="Refuse", kind="reject_once"),
]


async def serve(settings: dict[str, Any]) -> None:
    """Serves until the client closes standard input, and then closes every session."""
    server = Server(settings)
    try:
        await acp.run_agent(cast("acp.Agent", server))
    finally:
        await server.close_all()


class EditorSession:
    def __init__(self, client: acp.Client, workspace: Path, **settings: Any) -> None:
        self.updates = Updates(workspace)
        self.session = gg_core.open_session(
            workspace, conversation=True, on_permission=self._ask, **settings
        )
        self.resources = contextlib.AsyncExitStack()
        self._client = client
        self._working = asyncio.Lock()

    async def show(self, updates: Iterable[Update]) -> None:
        for update in updates:
            await self._client.session_update(session_id=self.session.id, update=update)

    async def prompt(self, blocks: Sequence[object]) -> schema.PromptResponse:
        """Works on a prompt. One that comes during the work steers it, and ends when it does."""
        self.session.send(*read_prompt(blocks))
        async with self._working:
            while self.session.has_messages:
                async for event in self.session:
                    await self.show(self.updates.live(event))
        match self.session.outcome:
            case gg_core.Outcome(status="interrupted"):
                return schema.PromptResponse(stop_reason="cancelled")
            case gg_core.Outcome(status="max_turns"):
                return schema.PromptResponse(stop_reason="max_turn_requests")
            case gg_core.Outcome(finished=False, summary=why):
                raise RequestError(INTERNAL_ERROR, why)
        return schema.PromptResponse(stop_reason="end_turn")

    async def _ask(self, request: PermissionRequest) -> Permission:
        call = schema.ToolCallUpdate(
            tool_call_id=self.updates.call_id(request.agent),
            title=f"{request.command} (needs {' and '.join(request.needs)})",
            kind="execute",
            raw_input={"command": request.command, "needs": list(request.needs)},
        )
        answer = await self._client.request_permission(
            session_id=self.session.id, tool_call=call, options=_OPTIONS
        )
        chosen = getattr(answer.outcome, "option_id", None)
        return cast("Permission", chosen) if chosen in ("once", "always") else "no"


class Server:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._sessions: dict[str, EditorSession] = {}
        self._clients: list[acp.Client] = []

    def on_connect(self, conn: acp.Client) -> None:
        self._clients.append(conn)
        os.dup2(2, 1)  # The SDK has its own copy, and nothing else may write to the client.

    async def initialize(self, protocol_version: int, **_: Any) -> schema.InitializeResponse:
        return schema.InitializeResponse(
            protocol_version=acp.PROTOCOL_VERSION,
            agent_capabilities=schema.AgentCapabilities(
                load_session=True,
                prompt_capabilities=schema.PromptCapabilities(image=True, embedded_context=True),
                mcp_capabilities=schema.McpCapabilities(http=_has_mcp()),
                session_capabilities=schema.SessionCapabilities(
                    close=schema.SessionCloseCapabilities()
                ),
            ),
            agent_info=schema.Implementation(
                name="gg", version=importlib.metadata.version("gg-core")
            ),
        )

    async def new_session(
        self, cwd: str, mcp_servers: Sequence[object] | None = None, **_: Any
    ) -> schema.NewSessionResponse:
        opened = await self._open(cwd, mcp_servers, None)
        return schema.NewSessionResponse(session_id=opened.session.id)

    async def load_session(
        self, cwd: str, session_id: str, mcp_servers: Sequence[object] | None = None, **_: Any
    ) -> schema.LoadSessionResponse:
        await self.close_session(session_id)
        record = gg_core.runs_folder() / f"{os.path.basename(session_id)}.jsonl"
        if not record.is_file():
            raise RequestError.resource_not_found(session_id)
        opened = await self._open(cwd, mcp_servers, str(record))
        for event in gg_core.read_record(record):
            await opened.show(opened.updates.replay(event))
        return schema.LoadSessionResponse()

    async def prompt(
        self, session_id: str, prompt: Sequence[object], **_: Any
    ) -> schema.PromptResponse:
        if session_id not in self._sessions:
            raise RequestError.resource_not_found(session_id)
        with _refusals():
            return await self._sessions[session_id].prompt(prompt)

    async def cancel(self, session_id: str, **_: Any) -> None:
        if session_id in self._sessions:
            self._sessions[session_id].session.interrupt()

    async def close_session(self, session_id: str, **_: Any) -> schema.CloseSessionResponse:
        if closing := self._sessions.pop(session_id, None):
            with contextlib.suppress(InternalError):  # The prompt that met it has said so.
                await closing.resources.aclose()
        return schema.CloseSessionResponse()

    async def close_all(self) -> None:
        for session_id in list(self._sessions):
            await self.close_session(session_id)

    async def _open(
        self, cwd: str, servers: Sequence[object] | None, resume: str | None
    ) -> EditorSession:
        settings = {"workspace": cwd, **self._settings, "resume": resume}
        if servers and _has_mcp():
            settings["additions"] = {"mcpServers": mcp_entries(servers)}
        workspace = Path(settings.pop("workspace")).resolve()
        opened = EditorSession(self._clients[0], workspace, **settings)
        with _refusals():
            session = await opened.resources.enter_async_context(opened.session)
            self._sessions[session.id] = opened
            await session.call(lambda launched: launched.agent.warm_up())
        return opened


def _has_mcp() -> bool:
    return gg_core.installed_plugins().manager.has_plugin("mcp")


@contextlib.contextmanager
def _refusals() -> Iterator[None]:
    """Turns gg's errors into the protocol's, whose text the editor shows to the person."""
    try:
        yield
    except (LaunchError, InternalError) as error:
        raise RequestError(INTERNAL_ERROR, str(error)) from None
