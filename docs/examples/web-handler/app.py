"""A web handler that streams an agent's run, and ends with a typed result.

Serve it with `uvicorn app:app`, and post a question about the project in this folder to /triage.
"""

import json
from dataclasses import asdict, dataclass
from typing import Literal

from starlette.applications import Starlette
from starlette.responses import StreamingResponse
from starlette.routing import Route

import gg_core
from gg_core import events


@dataclass
class Triage:
    """Where a reported bug lies, and how much it matters."""

    file: str
    severity: Literal["low", "high"]


async def lines(report: str):
    async with gg_core.open_session(".", output=Triage) as session:
        session.send(f"Triage this bug report:\n\n{report}")
        async for event in session:  # If the client leaves, this is cancelled and the agent stops.
            if isinstance(event, events.Chunk):
                yield json.dumps({event.kind: event.text}) + "\n"
    summary = session.summary
    last = {"result": asdict(summary.output)} if summary.finished else {"error": summary.summary}
    yield json.dumps(last) + "\n"


async def triage(request):
    report = (await request.body()).decode()
    return StreamingResponse(lines(report), media_type="application/x-ndjson")


app = Starlette(routes=[Route("/triage", triage, methods=["POST"])])
