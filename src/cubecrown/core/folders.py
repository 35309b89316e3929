"""Where Cubecrown keeps files. Neither function creates its folder."""

import os
from pathlib import Path

import platformdirs

_NAME = "cubecrown"


def data_folder() -> Path:
    """Saved games and settings."""
    if home := os.environ.get("CUBECROWN_HOME"):
        return Path(home).expanduser()
    return platformdirs.user_data_path(_NAME, appauthor=False)


def cache_folder() -> Path:
    """Whatever can be made again: compiled kernels and endgame tables."""
    if cache := os.environ.get("CUBECROWN_CACHE"):
        return Path(cache).expanduser()
    if os.environ.get("CUBECROWN_HOME"):
        return data_folder() / "cache"
    return platformdirs.user_cache_path(_NAME, appauthor=False)
