"""A provider's client library, over an HTTP client that alone holds the credentials."""

from __future__ import annotations

import asyncio
import warnings
from collections.abc import Mapping
from typing import Any, cast
from urllib.parse import urlsplit

import httpx2
from pydantic_ai.exceptions import DeprecatedModelWarning, UserError
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings as LibrarySettings

from gg_core import LaunchError
from gg_core.plugins.providers.common.provider import ClientInputs, Endpoint
from gg_core.plugins.providers.common.settings import ModelSettings, Switch, secret_parts
from gg_core.plugins.providers.common.splicing import SplicingClient

PROTOCOL_HEADERS = (
    "accept",
    "anthropic-beta",
    "anthropic-version",
    "content-",
    "host",
    "user-agent",
)
CLIENT_SWITCHES = frozenset({Switch.RESPONSES_API, Switch.MAX_COMPLETION_TOKENS})
"""The workarounds that need another client, and not just another request."""


class SignInError(Exception):
    """A cloud's login gave no token."""


class Connection:
    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self._endpoint, self._settings = endpoint, settings
        provider, key = endpoint.provider, endpoint.key
        self._sign_in = provider.sign_in(endpoint) if endpoint.signs_in else None
        self._credentials: Mapping[str, str] = {}
        if key:
            self._credentials = {provider.key_header: provider.key_prefix + key}
        self._clients: dict[frozenset[Switch], Model] = {}
        host = urlsplit(endpoint.url).netloc
        self.http = SplicingClient(
            timeout=httpx2.Timeout(settings.request_timeout_secs + 1, connect=10),
            follow_redirects=False,  # A redirect would carry the key to another server.
            event_hooks={"request": [self._authorize]},
            # A server on this machine is reached directly, whatever proxy the environment names.
            mounts={f"all://{host}": None} if endpoint.on_this_machine else {},
        )
        # gg says this once, and without the library's file and line.
        warnings.filterwarnings("ignore", category=DeprecatedModelWarning)

    @property
    def secrets(self) -> list[str]:
        """The texts that no error may repeat."""
        values = (*self._credentials.values(), *self._endpoint.headers.values())
        return list(filter(None, (self._endpoint.key, *secret_parts(values))))

    def client(self, switches: frozenset[Switch]) -> Model:
        if (switches := switches & CLIENT_SWITCHES) not in self._clients:
            inputs = ClientInputs(self._endpoint, self.http, self._options(), switches)
            try:
                self._clients[switches] = self._endpoint.provider.build(inputs)
            except (UserError, httpx2.InvalidURL) as error:
                raise LaunchError(f"{self._settings.name}: {error}") from None
        return self._clients[switches]

    async def sign_in(self) -> None:
        """Renews the token, where there is one, before a request."""
        if self._sign_in:
            try:
                self._credentials = await asyncio.to_thread(self._sign_in)
            except Exception as error:  # Each way of signing in fails with errors of its own.
                raise SignInError(error) from error

    def _options(self) -> LibrarySettings:
        settings = self._settings
        # The library retries nothing, and adds no words of its own to the system prompt.
        options: dict[str, Any] = {"max_retries": 0, "framing_announcement": "never", "cache": True}
        if settings.max_output_tokens is not None:
            options["max_tokens"] = settings.max_output_tokens
        if settings.reasoning is not None:
            options["thinking"] = settings.reasoning != "off" and settings.reasoning
        return cast(LibrarySettings, options)

    async def _authorize(self, request: httpx2.Request) -> None:
        provider = self._endpoint.provider
        # The libraries add organisation ids and custom headers from the environment. Those are
        # meant for the library's own maker.
        is_makers_server = self._endpoint.official and provider.owns_library
        for name in list(request.headers):
            if name == provider.key_header or not (
                is_makers_server or name.startswith(PROTOCOL_HEADERS)
            ):
                del request.headers[name]
        request.headers.update(self._credentials)
        request.headers.update(self._endpoint.headers)
