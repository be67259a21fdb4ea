"""Where things are kept. `VOICEGM_HOME` moves all of them into one folder."""

import os
from pathlib import Path

import platformdirs


def _folder(usual: Path, inside_home: str = "") -> Path:
    home = os.environ.get("VOICEGM_HOME")
    return Path(home).expanduser() / inside_home if home else usual


def data_dir() -> Path:
    return _folder(platformdirs.user_data_path("voicegm", appauthor=False))


def config_dir() -> Path:
    return _folder(platformdirs.user_config_path("voicegm", appauthor=False))


def cache_dir() -> Path:
    return _folder(platformdirs.user_cache_path("voicegm", appauthor=False), "cache")


def games_dir() -> Path:
    return data_dir() / "games"


def models_dir() -> Path:
    return data_dir() / "models"


def clips_dir() -> Path:
    """Where kept audio goes, unless the user names a folder."""
    return data_dir() / "clips"


def lines_dir() -> Path:
    """Where the host's spoken lines are cached."""
    return cache_dir() / "lines"
