"""The prefix `bedrock:`, for Amazon Bedrock through its Converse API."""

from __future__ import annotations

import importlib.util
import os
from typing import TYPE_CHECKING, Any

from gg_core import LaunchError
from gg_core.plugins.providers.common.connecting import connect_hook
from gg_core.plugins.providers.common.provider import (
    VERBATIM,
    ClientInputs,
    Endpoint,
    Login,
    Provider,
    checked_url,
    missing_extra,
)
from gg_core.plugins.providers.common.settings import ModelSettings

if TYPE_CHECKING:
    from pydantic_ai.models import Model as Client


URL_VARIABLES = ("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "AWS_ENDPOINT_URL")


class Bedrock(Provider):
    """Amazon Bedrock, whose library has an HTTP client of its own and signs each request."""

    id = listed_as = "bedrock"
    url = "https://bedrock-runtime.amazonaws.com"
    """A placeholder for the address that the library finds from the region and AWS's variables."""
    key_variables = ("AWS_BEARER_TOKEN_BEDROCK",)
    login = Login(
        "set AWS_BEARER_TOKEN_BEDROCK, or run `aws configure` or `aws sso login`",
        ("AWS_ACCESS_KEY_ID", "AWS_PROFILE", "AWS_WEB_IDENTITY_TOKEN_FILE", "~/.aws"),
    )
    default_model = "global.anthropic.claude-opus-5-6"

    def own_url(self) -> str:
        variable = next(filter(os.environ.get, URL_VARIABLES), None)
        return checked_url(os.environ[variable], variable) if variable else self.url

    def resolve(self, settings: ModelSettings) -> Endpoint:
        if importlib.util.find_spec("boto3") is None:
            raise LaunchError(f"{settings.name} needs AWS's library: {missing_extra('bedrock')}")
        return super().resolve(settings)

    def build(self, inputs: ClientInputs) -> Client:
        from botocore.exceptions import BotoCoreError
        from pydantic_ai.models.bedrock import BedrockConverseModel
        from pydantic_ai.providers.bedrock import BedrockProvider

        try:
            provider = BedrockProvider(bedrock_client=self._runtime(inputs))
        except BotoCoreError as error:
            raise LaunchError(f"bedrock: {error}") from None
        options = inputs.options.copy()
        del options["max_retries"]  # The client's own configuration has it.
        model = inputs.endpoint.model
        return BedrockConverseModel(model, provider=provider, profile=VERBATIM, settings=options)

    def marks_cache(self, endpoint: Endpoint) -> bool:
        return "anthropic." in endpoint.model

    def _runtime(self, inputs: ClientInputs) -> Any:
        from botocore import UNSIGNED
        from botocore.config import Config

        from gg_core.plugins.providers.common import splicing

        endpoint = inputs.endpoint
        config = Config(
            signature_version="v4" if endpoint.signs_in else UNSIGNED,
            retries={"total_max_attempts": 1},
            connect_timeout=inputs.http.timeout.connect,
            read_timeout=inputs.http.timeout.read,
            proxies={} if endpoint.on_this_machine else None,
            max_pool_connections=64,
        )
        url = None if endpoint.url == self.url else endpoint.url
        runtime = _session().client("bedrock-runtime", endpoint_url=url, config=config)
        key = {"authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}

        def add_headers(request: Any, **_: object) -> None:
            request.headers.update({**key, **endpoint.headers})

        def complete(params: dict[str, Any], **_: object) -> None:
            params["body"] = splicing.completed(params["body"])

        runtime.meta.events.register("before-call.bedrock-runtime", complete)
        runtime.meta.events.register("before-send.bedrock-runtime", add_headers)
        return runtime


def _session() -> Any:
    import boto3
    from botocore.exceptions import BotoCoreError

    try:
        # AWS's other tools read AWS_REGION, and this library only AWS_DEFAULT_REGION.
        session = boto3.Session(region_name=os.environ.get("AWS_REGION") or None)
    except BotoCoreError as error:
        raise LaunchError(f"bedrock: {error}") from None
    if not session.region_name:
        raise LaunchError("bedrock: needs a region: set AWS_REGION, as in us-east-1")
    return session


PROVIDER = Bedrock()
gg_connect_model = connect_hook(PROVIDER)
