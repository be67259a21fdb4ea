"""What the host remembers between runs: regulars, voice prints, rulings and options."""

import itertools
import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import filelock
import msgspec

from voicegm.core.errors import UserError
from voicegm.core.memory import Memory
from voicegm.core.speech import Voice
from voicegm.store import codec, paths
from voicegm.store.disk import cause, notices, write_atomically

VERSION = 1
LOCK_SECONDS = 2.0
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


def save_memory(memory: Memory) -> None:
    """Writes only what this process has changed, so it keeps what another one learnt or forgot meanwhile."""
    path, mine = memory_path(), _as_json(memory)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS):
            theirs = _stored(path)
            merged = mine if theirs is None else _merge(_last_seen.get(path, theirs), mine, theirs)
            write_atomically(path, codec.encode(merged | {"version": VERSION}) + b"\n")
    except OSError as error:
        raise UserError(f"Could not save the regulars and rulings in {path}: {cause(error)}.") from error
    _last_seen[path] = mine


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
