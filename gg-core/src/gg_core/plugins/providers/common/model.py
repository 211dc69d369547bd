"""One request to a provider, tried again until it gets through or cannot."""

from __future__ import annotations

import random
import threading

from attrs import evolve
from pydantic_ai.messages import ModelResponse

from gg_core import ModelError, Reply, Request, Response, Stop, WindowOverflowError
from gg_core.plugins.providers.common import accounting
from gg_core.plugins.providers.common.checking import retirement
from gg_core.plugins.providers.common.connection import Connection
from gg_core.plugins.providers.common.errors import RequestError
from gg_core.plugins.providers.common.provider import Endpoint
from gg_core.plugins.providers.common.replies import read_reply, unreadable_reply
from gg_core.plugins.providers.common.sending import Sender
from gg_core.plugins.providers.common.settings import ModelSettings, Switch, Warn
from gg_core.plugins.providers.common.streaming import Relay
from gg_core.plugins.providers.common.window_size import WindowSize
from gg_core.plugins.providers.common.workarounds import Workarounds, find_workaround

BACKOFF_SECS = (1, 2, 4, 8, 16, 32, 60, 60)
MAX_RETRY_AFTER_SECS = 600
# A server that has never answered is more likely a wrong address than an outage.
RETRIES_BEFORE_FIRST_CONTACT = 1
RETRIES_OF_AN_UNREADABLE_CALL = 2
TRIAL_OUTPUT_TOKENS = 16


class ProviderModel:
    """A `Model` that several agents may call at once."""

    def __init__(self, endpoint: Endpoint, settings: ModelSettings, warn: Warn) -> None:
        self.name, self._warn = settings.name, warn
        provider, connection = endpoint.provider, Connection(endpoint, settings)
        self._barred = settings.switches(False)
        expected = provider.expected_switches(endpoint, settings) - self._barred
        self._workarounds = Workarounds(settings.switches(True) | expected)
        client = connection.client(self._workarounds.switches)
        if not provider.self_hosted:
            self._barred |= {Switch.RESPONSES_API}
        self._sender = Sender(endpoint, settings, connection)
        self._priced = accounting.listed(endpoint)
        listed_window = client.context_window if self._priced else None
        self._window = WindowSize(endpoint, settings, connection.http, listed_window, warn)
        self._retirement = retirement(client, endpoint, self.name)
        if self._retirement and not provider.self_hosted:  # A local model may borrow the name.
            warn(self._retirement)
        self._lock = threading.Lock()
        self._reached = False

    @property
    def context_window(self) -> int | None:
        return self._window.tokens

    def respond(self, request: Request, stop: Stop) -> Response:
        request = evolve(request, items=list(request.items))
        relay = Relay(request.on_chunk, stop) if request.on_chunk else None
        try:
            outcome, workarounds = self._send_with_retries(request, relay, stop)
            if outcome is None:
                return Response(unreadable_reply())
            usage = accounting.usage_of(outcome, priced=self._priced)
            if size := self._window.check_reply(request, usage.input_tokens, stop):
                # The model did not see what was cut, which is often the task.
                raise WindowOverflowError(f"{self.name}: the server cut the request", size)
        except WindowOverflowError:
            if relay:
                relay.restart()
            raise
        if outcome.finish_reason == "content_filter":
            self._warn(f"{self.name}: the provider's content filter stopped the reply")
        taken = (
            s.id for item in request.items if isinstance(item, Reply) for s in item.submissions
        )
        offered = [tool.name for tool in request.tools]
        reply = read_reply(outcome, self._sender.origin(workarounds), taken, offered)
        return Response(reply, usage, truncated=outcome.finish_reason == "length")

    def _send_with_retries(
        self, request: Request, relay: Relay | None, stop: Stop
    ) -> tuple[ModelResponse | None, Workarounds]:
        """Returns the reply, or None if the server could not read it, and how it was asked for."""
        workarounds, retries, unreadable = self._workarounds, 0, 0
        while isinstance(
            error := self._sender.send(request, workarounds, relay, stop), RequestError
        ):
            self._reached |= not error.unreachable
            # A failure that may pass is retried as it was, and is believed only if it comes back.
            believed = retries > 0 or error.overflow or not error.transient
            if error.unreadable_call:
                self._warn(f"{self.name} wrote a call that its server cannot read: {error.line}")
                if (unreadable := unreadable + 1) > RETRIES_OF_AN_UNREADABLE_CALL:
                    return None, workarounds
            elif believed and (
                found := find_workaround(workarounds, error, list(request.items), self._barred)
            ):
                workarounds, line = found
                self._warn(f"{self.name} {line}")
            elif believed and self._is_too_large(error, request, workarounds, stop):
                self._window.learn(error.window)
                raise WindowOverflowError(f"{self.name}: {error.line}", error.window)
            else:
                self._wait(error, retries, stop)
                retries += 1
            if relay:
                relay.restart()
        # Only what led to a reply is kept, so that a misread refusal costs later turns nothing.
        with self._lock:
            self._workarounds |= workarounds
            self._reached = True
        return error, workarounds

    def _is_too_large(
        self, error: RequestError, request: Request, workarounds: Workarounds, stop: Stop
    ) -> bool:
        """Says whether size caused a refusal. If it is unclear, a shorter request finds out."""
        if error.overflow or error.mentions_size:
            return True
        items = list(request.items)
        replies = [n for n, item in enumerate(items) if isinstance(item, Reply)]
        if error.status not in (400, 422) or len(replies) < 3:
            return False
        shorter = evolve(request, items=items[: replies[1]] + items[replies[-1] :])
        trial = self._sender.send(shorter, workarounds, None, stop, TRIAL_OUTPUT_TOKENS)
        if isinstance(trial, RequestError):
            return False
        self._warn(f"{self.name} takes a shorter request, after refusing this one: {error.line}")
        return True

    def _wait(self, error: RequestError, retries: int, stop: Stop) -> None:
        allowed = len(BACKOFF_SECS) if self._reached else RETRIES_BEFORE_FIRST_CONTACT
        allowed = min(allowed, error.max_retries or allowed)
        if not error.transient or retries >= allowed:
            tried = f" (tried {retries + 1} times)" if retries else ""
            gone = (
                f"; {self._retirement}"
                if self._retirement and error.status in (400, 404, 410)
                else ""
            )
            raise ModelError(f"{self.name}: {error.line}{tried}{gone}")
        asked = error.retry_after or 0
        if asked > MAX_RETRY_AFTER_SECS:
            raise ModelError(f"{self.name}: {error.line} (it asks for a wait of {asked:.0f} s)")
        # The jitter keeps agents that were refused together from coming back together.
        seconds = max(asked, BACKOFF_SECS[retries] * random.uniform(0.75, 1))
        self._warn(
            f"{self.name}: {error.line}; retry {retries + 1} of {allowed} in {seconds:.0f} s"
        )
        stop.sleep(seconds)
