"""The agent behind `gg mcp`. The client has the model, and so it also keeps the window."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve, frozen

from gg_core import (
    TOOL_NAME,
    AgentChanges,
    AgentInfo,
    Band,
    InternalError,
    LaunchError,
    Message,
    Reply,
    Result,
    Run,
    Stop,
    StoppedError,
    Table,
    hookimpl,
)
from gg_core.arm import render_template

# Nothing can take back what the client has been sent.
WINDOW_CAPABILITIES = frozenset({"agent-managed-context", "docview-close"})
HANDED_OVER = "This page went to the MCP client. Open it again to read it."
FINISHED = (
    "You ended the task. Now tell the user the outcome. You can still submit programs for more "
    "work, and your files, tasks, skills and memories are as you left them."
)


@frozen
class Guide:
    """What a model is given before its first turn."""

    prompt: str
    opening: str


@frozen
class Answer:
    messages: tuple[Message, ...]
    acknowledgement: str = ""
    """What gg answers a submission with: the program's id, or `ok`."""
    failed: bool = False


def failure(text: str) -> Answer:
    return Answer((Message("Notice", text),), failed=True)


class ClientKeepsWindow:
    @hookimpl
    def gg_configure_agent(self, agent: AgentInfo, table: Table) -> AgentChanges | None:
        """The client's agent holds only what its profile says, less what would edit its window."""
        if agent.parent:
            return None
        unasked = table.capabilities() - agent.capabilities
        return AgentChanges(without_capabilities=unasked | WINDOW_CAPABILITIES)


class Session:
    """The client's agent. Making one plays the opening turn, which may install a toolchain."""

    def __init__(self, run: Run) -> None:
        self._agent = agent = run.agent()
        if not agent.language.info.extensions:
            raise LaunchError('this agent calls tools, and runs no program; set mode = "programs"')
        agent.begin(None)
        items = list(agent.window.items.values())
        replies = (item for item in items if isinstance(item, Reply))
        self.guide = Guide(
            render_template(__package__, "prompt.md.jinja", tool=TOOL_NAME, system=agent.system),
            render_template(
                __package__,
                "opening.md.jinja",
                arm=agent.language.info,
                programs=[each.program for reply in replies for each in reply.submissions],
                views=[item.text for item in items if isinstance(item, Message)],
            ),
        )
        self._empty_window()

    def submit(self, program: str, stop: Stop) -> Answer:
        """Plays one turn, which `stop` can end without ending the session."""
        agent = self._agent
        agent.outcome = None
        try:
            with agent.run.stop.waking(lambda: stop.set("the run was stopped")):
                turn = agent.submit(program, stop=stop)
        except StoppedError:
            agent.run.stop.check()
            return failure("The program was cancelled.")
        except (InternalError, LaunchError) as error:
            agent.run.recorder.log("error", str(error))
            return failure(f"gg itself failed, through no fault of the program: {error}")
        finally:
            self._empty_window()
        ending = [] if turn.summary is None else [Message("Notice", FINISHED)]
        return Answer(
            (*turn.messages, *ending),
            _acknowledgement(change.result for change in turn.window),
            failed=turn.outcome == "error",
        )

    def _empty_window(self) -> None:
        """Empties the window, so that memory stays flat and a view opened again is sent again.

        The client may have dropped any of it. A page keeps its key, by which gg knows that the
        model has read it.
        """
        window = self._agent.window
        window.flush()  # A cancelled program leaves its views pending.
        for id_, item in list(window.items.items()):
            page = item if isinstance(item, Message) and item.band is Band.DOCS else None
            if page is None or page.body != HANDED_OVER:
                window.remove(id_)
                if page is not None:
                    window.insert(id_, evolve(page, body=HANDED_OVER))
        self._agent.checkpoint()


def _acknowledgement(results: Iterable[Result | None]) -> str:
    return next((result.text for result in results if result), "")
