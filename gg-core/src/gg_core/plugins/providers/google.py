"""The prefix `google:`, for the Gemini API."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gg_core.plugins.providers.common.connecting import connect_hook
from gg_core.plugins.providers.common.provider import VERBATIM, ClientInputs, Provider

if TYPE_CHECKING:
    from pydantic_ai.models import Model as Client


class Google(Provider):
    id = listed_as = "google"
    url, url_variable = "https://generativelanguage.googleapis.com", "GOOGLE_GEMINI_BASE_URL"
    key_variables = ("GOOGLE_API_KEY", "GEMINI_API_KEY")
    key_header, key_prefix = "x-goog-api-key", ""
    default_model = "gemini-3.8-flash"
    owns_library = True

    def build(self, inputs: ClientInputs) -> Client:
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider

        model, provider = inputs.endpoint.model, GoogleProvider(**inputs.connection)
        return GoogleModel(model, provider=provider, profile=VERBATIM, settings=inputs.options)


PROVIDER = Google()
gg_connect_model = connect_hook(PROVIDER)
