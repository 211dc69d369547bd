"""Where gg keeps its own files."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("GG_CACHE_DIR") or platformdirs.user_cache_dir("gg")).resolve()


def state_folder() -> Path:
    return Path(os.environ.get("GG_STATE_DIR") or platformdirs.user_state_dir("gg")).resolve()


def config_folder() -> Path:
    return Path(platformdirs.user_config_dir("gg")).resolve()
