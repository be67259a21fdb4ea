"""Lines and commands are data: a TOML file of keys, each with one wording or a list of them."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

Wordings = Mapping[str, tuple[str, ...]]


def load_wordings(path: Path) -> Wordings:
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    return {key: (value,) if isinstance(value, str) else tuple(value) for key, value in table.items()}


def listed(words: Sequence[str], last: str = "and") -> str:
    """Words as they are spoken in a list: "Ana, Ben and Mia"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
