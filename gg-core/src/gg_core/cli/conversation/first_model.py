"""Saves the model that a new user chooses."""

from __future__ import annotations

import json
from pathlib import Path

from gg_core.config import reading
from gg_core.config.shape import MAIN
from gg_core.host.text import decode


def save_model(name: str) -> Path:
    """Names the model in the user's own configuration, and keeps the rest of that as it is."""
    import tomlkit

    path = reading.user_config()
    text = decode(path.read_bytes()) if path.exists() else ""
    is_json = path.suffix == ".json"
    document = json.loads(text) if is_json else tomlkit.parse(text)
    document.setdefault("agents", {})
    document["agents"].setdefault(MAIN, {})
    document["agents"][MAIN]["model"] = name
    path.parent.mkdir(parents=True, exist_ok=True)
    saved = json.dumps(document, indent=2) + "\n" if is_json else tomlkit.dumps(document)
    path.write_bytes(saved.encode())
    return path
