"""The prefix `ollama:`, for a local Ollama or its cloud."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from attrs import evolve

from gg_core.plugins.providers.common import probes
from gg_core.plugins.providers.common.connecting import connect_hook
from gg_core.plugins.providers.common.provider import ClientInputs, Endpoint, Provider, checked_url
from gg_core.plugins.providers.common.settings import ModelSettings

if TYPE_CHECKING:
    import httpx2
    from pydantic_ai.models import Model as Client


PORT = 11434


class Ollama(Provider):
    id = "ollama"
    url = f"http://127.0.0.1:{PORT}/v1"
    self_hosted = True

    def build(self, inputs: ClientInputs) -> Client:
        from pydantic_ai.providers.ollama import OllamaProvider

        from gg_core.plugins.providers.common.openai_clients import openai_client

        return openai_client(inputs, OllamaProvider(**inputs.connection))

    def own_url(self) -> str:
        """Reads `OLLAMA_HOST` as Ollama's own command does."""
        if url := os.environ.get("OLLAMA_BASE_URL"):
            return checked_url(url, "OLLAMA_BASE_URL")
        if not (host := os.environ.get("OLLAMA_HOST", "").strip().rstrip("/")):
            return self.url
        if host == "ollama.com":
            host = f"https://{host}"
        elif "://" not in host:
            host = f"http://{host}" if re.search(r":\d+(/|$)", host) else f"http://{host}:{PORT}"
        # The server listens on every address, and a client needs one of them.
        host = re.sub(r"//(0\.0\.0\.0|\[::\])?(?=:)", "//127.0.0.1", host)
        return checked_url(host, "OLLAMA_HOST")

    def resolve(self, settings: ModelSettings) -> Endpoint:
        endpoint = super().resolve(settings)
        return evolve(endpoint, url=endpoint.url.removesuffix("/v1") + "/v1")

    def usual_keys(self, url: str, settings: ModelSettings) -> tuple[str, ...]:
        return ("OLLAMA_API_KEY",) if urlsplit(url)[:2] == ("https", "ollama.com") else ()

    async def ask_window(self, endpoint: Endpoint, http: httpx2.AsyncClient) -> int | None:
        return await probes.from_ollama(endpoint, http)


PROVIDER = Ollama()
gg_connect_model = connect_hook(PROVIDER)
