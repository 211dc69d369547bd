"""How large a model's window is, and whether the server has cut a request to fit it."""

from __future__ import annotations

import asyncio
import threading

import httpx2

from gg_core import ASSUMED_WINDOW, Reply, Request, Stop
from gg_core.host import wait_for
from gg_core.plugins.providers.common.provider import Endpoint
from gg_core.plugins.providers.common.settings import ModelSettings, Warn

ASKING_SECS = 5
SMALL_WINDOW = 16_000
"""The size below which the system prompt and the opening turn leave little of a window."""
MIN_CUT_TOKENS = 1024
# A token of code or prose has 3 or 4 characters. Only padding and long runs have many more.
SUSPICIOUS_CHARS_PER_TOKEN, IMPLAUSIBLE_CHARS_PER_TOKEN = 5, 10
SERVER_SETTINGS = (
    "raise it with OLLAMA_CONTEXT_LENGTH or a model's num_ctx for Ollama, -c for llama-server, "
    "--max-model-len for vLLM, or Context Length in LM Studio"
)


class WindowSize:
    """A model's window, as the profile gives it, or else the server, or else the price list."""

    def __init__(
        self,
        endpoint: Endpoint,
        settings: ModelSettings,
        http: httpx2.AsyncClient,
        listed: int | None,
        warn: Warn,
    ) -> None:
        self._endpoint, self._name, self._http, self._warn = endpoint, settings.name, http, warn
        self._tokens = settings.context_window or listed
        self._asked = bool(settings.context_window)
        self._said: set[str] = set()
        self._lock = threading.RLock()

    @property
    def tokens(self) -> int | None:
        """The size of the window, if it is known. The first use asks the server."""
        with self._lock:
            if not self._asked:
                self._asked = True
                self._take(self._ask(Stop()))
            return self._tokens

    def learn(self, size: int | None) -> None:
        with self._lock:
            if size is not None:
                self._tokens = min(size, self._tokens or size)

    def check_reply(self, request: Request, counted: int, stop: Stop) -> int | None:
        """Returns the size to which the server cut the request, if it certainly did."""
        if self._endpoint.provider.self_hosted and (size := self._cut_to(request, counted, stop)):
            self.learn(size)
            self._say(
                "cut",
                f"the server silently cut the request to its window of {size:,} tokens, "
                f"so gg is making room; {SERVER_SETTINGS}",
            )
            return size
        if self._asked and self._tokens is None and "guess" not in self._said:
            # A server that loads a model on demand knows the size only now.
            self._take(self._ask(stop))
            if self._tokens is None:
                self._say(
                    "guess",
                    f"the size of its window is not known, and gg's guess is {ASSUMED_WINDOW:,} "
                    "tokens; give the size with --context-window",
                )
        return None

    def _cut_to(self, request: Request, counted: int, stop: Stop) -> int | None:
        if counted < MIN_CUT_TOKENS:
            return None  # Some servers count only what their cache did not have.
        chars = characters(request)
        if chars < counted * SUSPICIOUS_CHARS_PER_TOKEN:
            return None
        if size := self._ask(stop):
            return size if chars > size * SUSPICIOUS_CHARS_PER_TOKEN * 0.8 else None
        # A count within one token of a power of two is the size of a window, and no accident.
        power_of_two = 1 << round(counted * 0.7).bit_length()
        if abs(counted - power_of_two) <= 1:
            return power_of_two
        if chars > counted * IMPLAUSIBLE_CHARS_PER_TOKEN:
            self._say(
                "doubt",
                f"the server counted only {counted:,} tokens in {chars:,} characters, so it may "
                f"be cutting requests to fit its window; {SERVER_SETTINGS}",
            )
        return None

    def _take(self, size: int | None) -> None:
        self._tokens = size or self._tokens
        if size and size < SMALL_WINDOW and self._endpoint.provider.self_hosted:
            self._say("small", f"the server's window has only {size:,} tokens; {SERVER_SETTINGS}")

    def _ask(self, stop: Stop) -> int | None:
        question = self._endpoint.provider.ask_window(self._endpoint, self._http)
        try:
            return wait_for(asyncio.wait_for(question, ASKING_SECS), stop)
        except (httpx2.HTTPError, TimeoutError):
            return None  # A request will say what is wrong with the server.

    def _say(self, subject: str, line: str) -> None:
        if subject not in self._said:
            self._said.add(subject)
            self._warn(f"{self._name}: {line}")


def characters(request: Request) -> int:
    """Returns the length of a request's text."""
    total = len(request.system)
    for item in request.items:
        if isinstance(item, Reply):
            total += sum(len(each.program or each.arguments or "") for each in item.submissions)
        total += len(item.text)
    return total
