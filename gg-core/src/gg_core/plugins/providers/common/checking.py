"""What can be said about a model's name and credentials without sending a request."""

from __future__ import annotations

import datetime
import difflib
import os
from collections.abc import Iterator
from typing import Literal

from attrs import evolve
from pydantic_ai.models import Model, known_model_names

from gg_core.plugins.providers.common.connection import Connection
from gg_core.plugins.providers.common.provider import Endpoint
from gg_core.plugins.providers.common.settings import ModelSettings


def findings(
    endpoint: Endpoint, settings: ModelSettings
) -> Iterator[tuple[Literal["error", "warn"], str]]:
    provider = endpoint.provider
    if provider.login and endpoint.signs_in:
        provider.sign_in(endpoint)
        if not any(map(_is_present, provider.login.signs)):
            advice = provider.login.advice
            yield "warn", f"{settings.name} has no credentials, unless the machine does: {advice}"
    # A client that signs in may look for its credentials over the network as it is made.
    client = Connection(evolve(endpoint, official=False), settings).client(provider.switches)
    if not provider.self_hosted and (notice := retirement(client, endpoint, settings.name)):
        yield "error" if endpoint.official and _is_gone(client) else "warn", notice
    elif endpoint.official and provider.listed_as:
        prefix = f"{provider.listed_as}:"
        known = [n.removeprefix(prefix) for n in known_model_names() if n.startswith(prefix)]
        if endpoint.model not in known:
            close = difflib.get_close_matches(endpoint.model, known, n=1)
            meant = f"; the nearest is {provider.id}:{close[0]}" if close else ""
            yield "warn", f"{settings.name} is not in pydantic-ai's list of models{meant}"


def retirement(client: Model, endpoint: Endpoint, name: str) -> str | None:
    """Returns the maker's notice that a model is retired or will be, with its replacement."""
    if not (notice := client.profile.get("deprecation")):
        return None
    when = notice.retirement_date
    tense = "was" if when and when <= datetime.date.today() else "will be"
    state = f"{tense} retired on {when}" if when else "is deprecated"
    prefix = name.removesuffix(endpoint.model)
    instead = f"; use {prefix}{notice.replacement}" if notice.replacement else ""
    return f"{name} {state}{instead} (see {notice.source_url})"


def _is_gone(client: Model) -> bool:
    notice = client.profile.get("deprecation")
    if not notice or not notice.retirement_date or notice.rerouted_to:
        return False
    return notice.retirement_date <= datetime.date.today()


def _is_present(sign: str) -> bool:
    return os.path.exists(os.path.expanduser(sign)) if sign[0] == "~" else sign in os.environ
