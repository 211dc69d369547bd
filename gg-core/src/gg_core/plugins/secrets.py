"""Conceals the values of the user's secret variables."""

from __future__ import annotations

import json
import os
import re

from gg_core import RunContext, hookimpl

MIN_SECRET_CHARS = 12
MIN_PREFIX_CHARS = 20
"""Longer than the part that all of one provider's keys share."""
CONCEALED = "[concealed]"

_SECRET_NAME = re.compile(r"(^|_)((API|ACCESS|SECRET|PRIVATE)_?KEY|TOKEN|SECRET|PASSWORD)$")


@hookimpl
def gg_conceal(run: RunContext, text: str) -> str:
    for secret in run.instance(Secrets).forms:
        text = _concealed(text, secret)
    return text


class Secrets:
    def __init__(self, run: RunContext) -> None:
        shell = (entry.partition("=")[::2] for entry in run.config.shell.env)
        values = [v for name, v in (*os.environ.items(), *shell) if _SECRET_NAME.search(name)]
        values += [os.environ.get(p.api_key_env or "", "") for p in run.config.agents.values()]
        self.forms = sorted({form for v in values for form in _forms(v)}, key=len, reverse=True)


def _forms(secret: str) -> set[str]:
    if len(secret) < MIN_SECRET_CHARS or secret.isdigit() or os.path.exists(secret):
        return set()
    # A key of many lines may be shown in part, or with other line ends.
    lines = (line.strip() for line in secret.splitlines() if not line.startswith("-----"))
    forms = {secret, *(line for line in lines if len(line) >= MIN_SECRET_CHARS)}
    # A call's arguments are JSON, and may hold JSON themselves.
    for _ in range(2):
        forms |= {json.dumps(f, ensure_ascii=a)[1:-1] for f in forms for a in (True, False)}
    return forms


def _concealed(text: str, secret: str) -> str:
    """Also conceals the start of a secret whose end a view or a search has cut off."""
    text = text.replace(secret, CONCEALED)
    start, rest = secret[:MIN_PREFIX_CHARS], secret[MIN_PREFIX_CHARS:]
    first, *later = text.split(start)
    kept = (part[len(os.path.commonprefix([part, rest])) :] for part in later)  # noqa: RUF071
    return CONCEALED.join([first, *kept])
