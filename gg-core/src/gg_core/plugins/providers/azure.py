"""The prefix `azure:`, for a deployment in Azure OpenAI or Microsoft Foundry."""

from __future__ import annotations

import logging
import os
import re
from typing import TYPE_CHECKING

from attrs import evolve

from gg_core import LaunchError
from gg_core.plugins.providers.common.connecting import connect_hook
from gg_core.plugins.providers.common.provider import (
    PLACEHOLDER_KEY,
    ClientInputs,
    Endpoint,
    Login,
    Provider,
    SignIn,
    checked_url,
    missing_extra,
)
from gg_core.plugins.providers.common.settings import ModelSettings, Switch

if TYPE_CHECKING:
    from pydantic_ai.models import Model as Client


ENDPOINT_VARIABLE = "AZURE_OPENAI_ENDPOINT"
SCOPE = "https://cognitiveservices.azure.com/.default"


class Azure(Provider):
    id = "azure"
    key_variables = ("AZURE_OPENAI_API_KEY",)
    key_header, key_prefix = "api-key", ""
    login = Login("set AZURE_OPENAI_API_KEY, or run `az login`", ("AZURE_CLIENT_ID", "~/.azure"))
    switches = frozenset({Switch.RESPONSES_API, Switch.MAX_COMPLETION_TOKENS})

    def build(self, inputs: ClientInputs) -> Client:
        from pydantic_ai.providers.azure import AzureProvider

        from gg_core.plugins.providers.common.openai_clients import openai_client

        url, http = inputs.endpoint.url, inputs.http
        provider = AzureProvider(azure_endpoint=url, api_key=PLACEHOLDER_KEY, http_client=http)
        return openai_client(inputs, provider)

    def own_url(self) -> str:
        if not (url := os.environ.get(ENDPOINT_VARIABLE)):
            raise LaunchError(
                f"azure: needs its resource's address: set {ENDPOINT_VARIABLE}, "
                "as in https://NAME.openai.azure.com"
            )
        # The portal also shows the address of one deployment, with a version in its query.
        return checked_url(url.partition("?")[0], ENDPOINT_VARIABLE)

    def resolve(self, settings: ModelSettings) -> Endpoint:
        """Uses Azure's v1 API, which needs no version and serves every deployment."""
        endpoint = super().resolve(settings)
        if endpoint.url.endswith("/v1"):
            return endpoint
        root = re.sub(r"(?<!/)/openai(/.*)?$", "", endpoint.url)
        return evolve(endpoint, url=f"{root}/openai/v1")

    def sign_in(self, endpoint: Endpoint) -> SignIn:
        try:
            from azure.identity import DefaultAzureCredential, get_bearer_token_provider
        except ImportError:
            raise LaunchError(
                f"azure:{endpoint.model} needs an API key: set AZURE_OPENAI_API_KEY. "
                f"To sign in with Entra ID instead, {missing_extra('azure')}"
            ) from None
        # The library would print each way of signing in that failed, and gg reports the failure.
        logging.getLogger("azure.identity").addHandler(logging.NullHandler())
        token = get_bearer_token_provider(DefaultAzureCredential(), SCOPE)
        return lambda: {"authorization": f"Bearer {token()}"}


PROVIDER = Azure()
gg_connect_model = connect_hook(PROVIDER)
