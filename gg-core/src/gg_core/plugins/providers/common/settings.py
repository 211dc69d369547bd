"""What a profile says about its model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any, TypeAlias

from attrs import field, frozen

from gg_core import LaunchError, Profile, Setting

REASONING_LEVELS = ("off", "low", "medium", "high")
DEFAULT_REQUEST_TIMEOUT_SECS = 3600
MIN_SECRET_CHARS = 12

HEADERS = Setting("headers", dict[str, str], "agent", private=True)
HEADERS_ENV = Setting("headers_env", dict[str, str], "agent")
WORKAROUNDS = Setting("workarounds", dict[str, bool], "agent")
REQUEST_TIMEOUT = Setting("request_timeout_secs", float, "agent")
KEYS: tuple[Setting[Any], ...] = HEADERS, HEADERS_ENV, WORKAROUNDS, REQUEST_TIMEOUT

Warn: TypeAlias = Callable[[str], object]


class Switch(StrEnum):
    """A workaround, by its key in a profile's `workarounds`."""

    UNFORCED_TOOL = "unforcedTool"
    BLANK_REASONING = "blankReasoning"
    DROP_REASONING = "dropReasoning"
    NARRATED_CALLS = "narratedCalls"
    ALTERNATING_ROLES = "alternatingRoles"
    SHORT_CALL_IDS = "shortCallIds"
    NO_STREAMING = "noStreaming"
    NO_REASONING_SUMMARY = "noReasoningSummary"
    RESPONSES_API = "responsesApi"
    MAX_COMPLETION_TOKENS = "maxCompletionTokens"


@frozen
class ModelSettings:
    """Which model to reach, and how."""

    name: str
    """`provider:name`, or a bare name together with `base_url`."""
    base_url: str | None = None
    api_key_env: str | None = None
    context_window: int | None = None
    max_output_tokens: int | None = None
    reasoning: str | None = None
    """`off`, `low`, `medium` or `high`. None leaves it to the provider."""
    pictures: bool | None = None
    """Whether the model reads pictures. None finds out."""
    headers: Mapping[str, str] = field(factory=dict, repr=False)
    headers_env: Mapping[str, str] = field(factory=dict, repr=False)
    """Headers, each with the name of the variable that holds its value."""
    workarounds: Mapping[str, bool] = field(factory=dict)
    """True applies a workaround from the start, and False never does. The others are found out."""
    request_timeout_secs: float = DEFAULT_REQUEST_TIMEOUT_SECS

    @staticmethod
    def of(profile: Profile) -> ModelSettings:
        timeout = REQUEST_TIMEOUT.of(profile)
        return ModelSettings(
            profile.model or "",
            profile.base_url,
            profile.api_key_env,
            profile.context_window,
            profile.max_output_tokens,
            profile.reasoning,
            profile.pictures,
            HEADERS.of(profile) or {},
            HEADERS_ENV.of(profile) or {},
            WORKAROUNDS.of(profile) or {},
            DEFAULT_REQUEST_TIMEOUT_SECS if timeout is None else timeout,
        )

    def check(self) -> None:
        if self.reasoning not in (None, *REASONING_LEVELS):
            levels = ", ".join(REASONING_LEVELS)
            raise LaunchError(f"reasoning is {self.reasoning!r}, and must be one of {levels}")
        if unknown := set(self.workarounds) - set(Switch):
            raise LaunchError(
                f"{min(unknown)!r} is no workaround; the choices are {', '.join(Switch)}"
            )
        if not self.request_timeout_secs > 0:
            raise LaunchError("requestTimeoutSecs must be more than 0")

    def switches(self, wanted: bool) -> frozenset[Switch]:
        """Returns the workarounds that the profile turns on, or those that it turns off."""
        return frozenset(Switch(key) for key, value in self.workarounds.items() if value == wanted)


def secret_parts(values: Iterable[str]) -> list[str]:
    """Returns what follows a scheme such as "Bearer" in each header, where it is long enough."""
    parts = (value.rpartition(" ")[2] for value in values)
    return [part for part in parts if len(part) >= MIN_SECRET_CHARS]
