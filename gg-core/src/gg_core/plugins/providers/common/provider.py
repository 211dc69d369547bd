"""What a provider has to say about itself: where it is, and which key may go there."""

from __future__ import annotations

import hashlib
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias
from urllib.parse import urlsplit

from attrs import field, frozen

from gg_core import LaunchError
from gg_core.plugins.providers.common.settings import ModelSettings, Switch

if TYPE_CHECKING:
    import httpx2
    from pydantic_ai.models import Model
    from pydantic_ai.profiles import ModelProfile
    from pydantic_ai.settings import ModelSettings as LibrarySettings

SignIn: TypeAlias = Callable[[], Mapping[str, str]]
"""Gives the headers that carry a fresh token. It may block."""

# Given no key, each client library takes one from the environment.
PLACEHOLDER_KEY = "unused"
# The library would otherwise rewrite text that looks like a chat template's tokens, and the model
# would not see the bytes of its own programs and files.
VERBATIM: ModelProfile = {"may_tokenize_special_tokens_in_content": False}


@frozen
class Endpoint:
    provider: Provider
    model: str
    url: str
    official: bool
    """Whether the address is the provider's own, which its usual credentials may go to."""
    key: str | None = field(repr=False)
    key_variable: str | None
    headers: Mapping[str, str] = field(repr=False)
    """The profile's headers, with their names in lower case."""

    @property
    def origin(self) -> str:
        """The name of the signer of replies. It hashes the URL, whose path may be a secret."""
        address = hashlib.sha256(self.url.encode()).hexdigest()[:8]
        return f"{self.provider.id}:{self.model}@{address}"

    @property
    def signs_in(self) -> bool:
        """Whether a cloud's own login stands in for a key."""
        return bool(self.provider.login) and self.official and not self.key

    @property
    def on_this_machine(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")


@frozen
class Login:
    """A cloud's own way of signing in."""

    advice: str
    signs: tuple[str, ...]
    """The variables, and the paths that start with `~`, of which a signed-in user has one."""


@frozen
class ClientInputs:
    """What a provider makes its client from."""

    endpoint: Endpoint
    http: httpx2.AsyncClient
    """The HTTP client, which alone holds the key and adds it to each request."""
    options: LibrarySettings
    switches: frozenset[Switch]

    @property
    def connection(self) -> dict[str, Any]:
        """The arguments that most of pydantic-ai's providers take."""
        return {"base_url": self.endpoint.url, "api_key": PLACEHOLDER_KEY, "http_client": self.http}


class Provider(ABC):
    """A service that runs models. It imports its client library only when it builds a client."""

    id: str
    url = ""
    url_variable: str | None = None
    """The variable that sends the provider's own client library elsewhere."""
    key_variables: tuple[str, ...] = ()
    key_header, key_prefix = "authorization", "Bearer "
    login: Login | None = None
    default_model = ""
    """The model that gg offers to a user who has the provider's key."""
    listed_as: str | None = None
    """The prefix under which pydantic-ai lists the provider's current models."""
    owns_library = False
    """Whether the headers that the client library reads from the environment are meant for it."""
    self_hosted = False
    """Whether the server may be the user's own, of which no list knows the window or the price."""
    marks_results = True
    """Whether a cache mark may follow a tool's result."""
    switches: frozenset[Switch] = frozenset()
    """The workarounds that are on unless a profile turns them off."""

    @abstractmethod
    def build(self, inputs: ClientInputs) -> Model:
        """Returns the library's model."""

    def own_url(self) -> str:
        return self.url

    def sign_in(self, endpoint: Endpoint) -> SignIn | None:
        """Returns the source of an endpoint's tokens, unless the client library has its own."""
        return None

    def expected_switches(self, endpoint: Endpoint, settings: ModelSettings) -> set[Switch]:
        """Returns the workarounds that a model is known to need before it has refused anything."""
        return set(self.switches)

    def marks_cache(self, endpoint: Endpoint) -> bool:
        """Says whether the model finds a cached prefix only near a cache mark."""
        return False

    async def ask_window(self, endpoint: Endpoint, http: httpx2.AsyncClient) -> int | None:
        """Returns the size of the model's window, if the server can tell."""
        return None

    def resolve(self, settings: ModelSettings) -> Endpoint:
        """Reads the environment and sends nothing. Raises `LaunchError` for what is missing."""
        settings.check()
        model = settings.name.removeprefix(f"{self.id}:")
        if not model.strip():
            raise LaunchError(f"{settings.name!r} names no model")
        url, official = self._address(settings)
        variable = self._key_variable(settings, url)
        key = _header_value(os.environ[variable], variable) if variable else None
        return Endpoint(self, model, url, official, key, variable, _headers(settings))

    def usual_keys(self, url: str, settings: ModelSettings) -> tuple[str, ...]:
        """Returns the variables whose key goes to an address without being named."""
        return self.key_variables if settings.base_url is None else ()

    def _address(self, settings: ModelSettings) -> tuple[str, bool]:
        if settings.base_url is not None:
            url = checked_url(settings.base_url, "--base-url")
            return url, url == self.url
        variable = self.url_variable
        if not variable or not os.environ.get(variable):
            return self.own_url(), True
        url = checked_url(os.environ[variable], variable)
        # The usual variable may hold the gateway's key or the provider's, and a guess could leak.
        if url != self.url and settings.api_key_env is None:
            raise LaunchError(
                f"{variable} points at {urlsplit(url).netloc}: name the variable with that "
                f"server's key in --api-key-env, or unset {variable}"
            )
        return url, url == self.url

    def _key_variable(self, settings: ModelSettings, url: str) -> str | None:
        variables = self.usual_keys(url, settings)
        if settings.api_key_env is not None:
            variables = (_checked_variable(settings.api_key_env, "--api-key-env"),)
        for variable in variables:
            if os.environ.get(variable, "").strip():
                return variable
        if not variables or (self.login and settings.api_key_env is None):
            return None
        raise LaunchError(f"{settings.name} needs an API key: set {' or '.join(variables)}")


def checked_url(url: str, source: str) -> str:
    """Returns a server's base URL. No refusal repeats the URL, which may hold a credential."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not url.isprintable() or " " in url:
        raise LaunchError(f"{source} must be an http or https URL, like http://localhost:8080/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise LaunchError(
            f"{source} may hold no password, query or fragment; a key comes from --api-key-env"
        )
    return url.rstrip("/").removesuffix("/chat/completions")


def missing_extra(extra: str) -> str:
    return f'install gg-core with its `{extra}` option, as in pip install "./gg-core[{extra}]"'


def _checked_variable(name: str, source: str) -> str:
    is_a_value = name not in os.environ and name in os.environ.values()
    if is_a_value or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise LaunchError(f"{source} takes the name of an environment variable, not a key")
    return name


def _header_value(value: str, source: str) -> str:
    if not re.fullmatch(r"[ -~]*", value := value.strip()):
        raise LaunchError(f"{source} holds a character that no key or header has")
    return value


def _headers(settings: ModelSettings) -> dict[str, str]:
    for name in (*settings.headers, *settings.headers_env):
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise LaunchError('a header\'s name has no space or colon, as in X-Team = "search"')
        if name.lower() in ("content-length", "transfer-encoding"):
            raise LaunchError(f"a profile cannot set the header {name}")
    headers = {
        name.lower(): _header_value(value, f"the header {name}")
        for name, value in settings.headers.items()
    }
    for name, variable in settings.headers_env.items():
        if not os.environ.get(_checked_variable(variable, "headersEnv"), "").strip():
            raise LaunchError(f"{settings.name} needs the header {name}: set {variable}")
        headers[name.lower()] = _header_value(os.environ[variable], variable)
    return headers
