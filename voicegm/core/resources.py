"""Finds the data folders that ship with the product."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: Literal["decks", "models"]) -> Path:
    """A wheel holds these folders inside the package; a checkout holds them beside it."""
    packaged = _PACKAGE / "_data" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder
