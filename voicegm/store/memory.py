"""What the host remembers between runs: regulars, voice prints, rulings and options."""

import itertools
import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from voicegm.core.errors import UserError
from voicegm.core.memory import Memory
from voicegm.core.speech import Voice
from voicegm.store import codec, paths
from voicegm.store.disk import cause, exclusive, notices, write_atomically
from voicegm.store.forgotten import mentions, spellings

VERSION = 1
_TALLIES = ("games", "wins")

_Json = dict[str, Any]

_last_seen: dict[Path, _Json] = {}
"""What this process last loaded or saved. What differs from it at the next save is this process's doing."""


def memory_path() -> Path:
    return paths.data_dir() / "memory.json"


def load_memory() -> Memory:
    path = memory_path()
    try:
        memory = msgspec.convert(_stored(path) or {}, Memory)
    except OSError as error:
        raise UserError(f"Could not read {path}: {cause(error)}.") from error
    _last_seen[path] = _as_json(memory)
    return memory


def save_memory(memory: Memory, storable: Callable[[Memory], Memory] = lambda memory: memory) -> None:
    """Writes only what this process has changed, so it keeps what another one learnt or forgot meanwhile.

    `storable` takes out what must not be written. It is called while no other copy can forget anyone.
    """
    path = memory_path()
    try:
        with exclusive():
            mine, theirs = _as_json(storable(memory)), _stored(path)
            merged = mine if theirs is None else _merge(_last_seen.get(path, theirs), mine, theirs)
            if merged.get("keep_voices") is False:  # It may be another table that asked for this.
                merged["regulars"] = {
                    name: each | {"voices": []} for name, each in merged["regulars"].items()
                }
            _write(merged)
    except OSError as error:
        raise UserError(f"Could not save the regulars and rulings in {path}: {cause(error)}.") from error
    _last_seen[path] = mine


def erase(name: str) -> None:
    """Take a player out of the memory file, and delete its damaged or half-written copies that name them."""
    path = memory_path()
    stored = _stored(path) or {}
    for copy in (*path.parent.glob(f"{path.stem}.damaged-*.json"), *path.parent.glob(f".{path.name}.*.tmp")):
        if mentions(copy.read_bytes(), name):
            copy.unlink()
    memory = msgspec.convert(stored, Memory)
    if names := spellings(name, memory.names):
        _write(_merge(_as_json(memory), _as_json(memory.without(names)), stored))


def _write(memory: _Json) -> None:
    write_atomically(memory_path(), codec.encode(memory | {"version": VERSION}) + b"\n")


def _stored(path: Path) -> _Json | None:
    try:
        data = path.read_bytes()
        codec.check_version(path, data, VERSION)
        msgspec.json.decode(data, type=Memory)
    except FileNotFoundError:
        return None
    except codec.DAMAGE:
        _set_aside(path)
        return None
    return msgspec.json.decode(data, type=_Json)


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.stem}.damaged-{number}.json") for number in itertools.count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    notices.warning("The file of regulars and rulings is damaged. It has been kept as %s.", aside)


def _as_json(memory: Memory) -> _Json:
    """JSON has no NaN, and one voice print of silence must not make the whole file unreadable."""
    regulars = {
        name: replace(regular, voices=tuple(filter(_is_finite, regular.voices)))
        for name, regular in memory.regulars.items()
    }
    return msgspec.json.decode(codec.encode(replace(memory, regulars=regulars)), type=_Json)


def _is_finite(voice: Voice) -> bool:
    return all(map(math.isfinite, (*voice.embedding, *voice.direction, voice.seconds)))


def _merge(base: _Json, mine: _Json, theirs: _Json, section: str = "") -> _Json:
    """Apply to `theirs` the changes that led from `base` to `mine`."""
    merged = {key: value for key, value in theirs.items() if key in mine or key not in base}
    for key, value in mine.items():
        if key in base and value == base[key]:
            continue
        if isinstance(value, dict):
            merged[key] = _merge(base.get(key, {}), value, theirs.get(key, {}), section or key)
        elif section == "regulars" and key in _TALLIES:
            merged[key] = max(0, theirs.get(key, 0) + value - base.get(key, 0))
        else:
            merged[key] = value
    return merged
