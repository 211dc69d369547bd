"""The prefix `vertex:`, for Gemini and Claude on Google Cloud."""

from __future__ import annotations

import os
import re
import threading
from typing import TYPE_CHECKING, Any

from gg_core import LaunchError
from gg_core.plugins.providers.common.connecting import connect_hook
from gg_core.plugins.providers.common.provider import (
    PLACEHOLDER_KEY,
    VERBATIM,
    ClientInputs,
    Endpoint,
    Login,
    Provider,
    SignIn,
    checked_url,
)

if TYPE_CHECKING:
    from pydantic_ai.models import Model as Client


SCOPE = "https://www.googleapis.com/auth/cloud-platform"


class Vertex(Provider):
    id = "vertex"
    login = Login(
        "run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS",
        ("GOOGLE_APPLICATION_CREDENTIALS", "~/.config/gcloud/application_default_credentials.json"),
    )

    def build(self, inputs: ClientInputs) -> Client:
        if not (project := os.environ.get("GOOGLE_CLOUD_PROJECT", "").strip()):
            raise LaunchError("vertex: needs the id of a project: set GOOGLE_CLOUD_PROJECT")
        build = _claude if self.marks_cache(inputs.endpoint) else _gemini
        return build(inputs, project)

    def own_url(self) -> str:
        if url := os.environ.get("GOOGLE_VERTEX_BASE_URL"):
            return checked_url(url, "GOOGLE_VERTEX_BASE_URL")
        if (location := _location()) in ("us", "eu"):
            return f"https://aiplatform.{location}.rep.googleapis.com"
        return f"https://{location}-aiplatform.googleapis.com".replace("//global-", "//")

    def marks_cache(self, endpoint: Endpoint) -> bool:
        return endpoint.model.startswith("claude")

    def sign_in(self, endpoint: Endpoint) -> SignIn:
        return _DefaultCredentials().headers


class _DefaultCredentials:
    def __init__(self) -> None:
        self._credentials: Any = None
        self._lock = threading.Lock()

    def headers(self) -> dict[str, str]:
        import google.auth
        from google.auth.transport.requests import Request

        headers: dict[str, str] = {}
        with self._lock:
            if self._credentials is None:
                self._credentials, _ = google.auth.default(scopes=[SCOPE])
            if not self._credentials.valid:
                self._credentials.refresh(Request())
            self._credentials.apply(headers)
        return headers


def _location() -> str:
    location = os.environ.get("GOOGLE_CLOUD_LOCATION", "").strip() or "global"
    if not re.fullmatch(r"[a-z0-9-]+", location):
        raise LaunchError("GOOGLE_CLOUD_LOCATION must be a location, such as global or us-east5")
    return location


def _gemini(inputs: ClientInputs, project: str) -> Client:
    from google.oauth2.credentials import Credentials
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google_cloud import GoogleCloudProvider

    provider = GoogleCloudProvider(
        credentials=Credentials(PLACEHOLDER_KEY),  # type: ignore[no-untyped-call]
        project=project,
        location=_location(),
        base_url=inputs.endpoint.url,
        http_client=inputs.http,
    )
    model = inputs.endpoint.model
    return GoogleModel(model, provider=provider, profile=VERBATIM, settings=inputs.options)


def _claude(inputs: ClientInputs, project: str) -> Client:
    from anthropic import AsyncAnthropicVertex
    from pydantic_ai.providers.anthropic import AnthropicProvider

    from gg_core.plugins.providers.common.anthropic_clients import anthropic_client

    library = AsyncAnthropicVertex(
        access_token=PLACEHOLDER_KEY,
        project_id=project,
        region=_location(),
        base_url=f"{inputs.endpoint.url}/v1",
        http_client=inputs.http,
    )
    return anthropic_client(inputs, AnthropicProvider(anthropic_client=library))


PROVIDER = Vertex()
gg_connect_model = connect_hook(PROVIDER)
