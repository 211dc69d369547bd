"""The questions by which a server tells the size of a model's window."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from gg_core.plugins.providers.common.provider import Endpoint

if TYPE_CHECKING:
    import httpx2

# The fields of vLLM, of llama-server, of OpenRouter and Together, and of Groq.
_LISTED_SIZES = (
    ("max_model_len",),
    ("meta", "n_ctx"),
    ("top_provider", "context_length"),
    ("context_length",),
    ("context_window",),
)


async def from_model_list(endpoint: Endpoint, http: httpx2.AsyncClient) -> int | None:
    models = _entries(await _fetch(http, f"{endpoint.url}/models"), "data")
    by_id = {str(model.get("id")): model for model in models}
    # OpenRouter lists some variants, such as `:free`, and not others.
    model = by_id.get(endpoint.model) or by_id.get(endpoint.model.partition(":")[0])
    if len(models) == 1 and models[0].get("owned_by") == "llamacpp":
        model = models[0]
    return next(filter(None, (_size(model, *path) for path in _LISTED_SIZES)), None)


async def from_llama_cpp(endpoint: Endpoint, http: httpx2.AsyncClient) -> int | None:
    properties = await _fetch(http, f"{_root(endpoint)}/props")
    return _size(properties, "default_generation_settings", "n_ctx")


async def from_ollama(endpoint: Endpoint, http: httpx2.AsyncClient) -> int | None:
    """Ollama chooses the size as it loads a model, unless the model's file sets it."""
    running = await _fetch(http, f"{_root(endpoint)}/api/ps")
    if running is None and endpoint.provider.id != "ollama":
        return None
    for model in _entries(running, "models"):
        if model.get("name") in (endpoint.model, f"{endpoint.model}:latest"):
            return _size(model, "context_length")
    shown = await _fetch(http, f"{_root(endpoint)}/api/show", {"model": endpoint.model}) or {}
    if setting := re.search(r"^num_ctx\s+(\d+)", str(shown.get("parameters")), re.MULTILINE):
        return _size(int(setting[1]))
    if shown.get("remote_host") or endpoint.key_variable == "OLLAMA_API_KEY":
        # Ollama's cloud gives a model all that it was trained for.
        info = shown.get("model_info")
        names = [name for name in info or () if name.endswith(".context_length")]
        return _size(info, names[0]) if names else None
    return None


def _root(endpoint: Endpoint) -> str:
    return endpoint.url.removesuffix("/v1")


async def _fetch(http: httpx2.AsyncClient, url: str, body: object = None) -> dict[str, Any] | None:
    response = await http.request("GET" if body is None else "POST", url, json=body)
    try:
        answer = response.json() if response.is_success else None
    except ValueError:
        return None
    if isinstance(answer, list):  # Together's list of models has no envelope.
        return {"data": answer}
    return answer if isinstance(answer, dict) else None


def _entries(answer: dict[str, Any] | None, name: str) -> list[dict[str, Any]]:
    entries = (answer or {}).get(name)
    return [each for each in entries if isinstance(each, dict)] if isinstance(entries, list) else []


def _size(value: object, *path: str) -> int | None:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if type(value) is int and 256 <= value < 1 << 30 else None
