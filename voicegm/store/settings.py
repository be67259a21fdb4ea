"""The settings file, which users write and voicegm only reads."""

import difflib
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.core.options import Option, Options, Value, personal
from voicegm.store import paths
from voicegm.store.disk import require_known_version
from voicegm.store.text import decode, read_limited

VERSION = 1
MAX_BYTES = 1_000_000
SLOWEST, FASTEST = 0.5, 2.0
MAX_PORT = 65_535
PLAYERS = "players"
_LISTED_CHOICES = 8


@dataclass(frozen=True)
class Settings:
    """None means that the file does not say."""

    microphone: str | None = None
    loudspeaker: str | None = None
    vosk_model: Path | None = None
    deck: Path | None = None
    voice: Literal["auto", "piper", "system"] = "auto"
    rate: float | None = None
    screen: bool | None = None
    port: int | None = None
    lan: bool = False
    browser: bool = False
    certificate: Path | None = None
    certificate_key: Path | None = None
    save_audio: Path | None = None
    grown_up: str | None = None
    remember_voices: bool = True
    satellite: str | None = None
    satellite_key: str | None = field(default=None, repr=False)
    options: Mapping[str, Options] = field(default_factory=dict)
    """Each game's options, by the game's name."""


class _Wanted(Exception):
    """A bad value. The message says what would do instead."""


def settings_path() -> Path:
    return paths.config_dir() / "settings.toml"


def load_settings(games: Sequence[GameBox]) -> Settings:
    path = settings_path()
    if not path.exists():
        return Settings()
    table = _parse(path)
    version = _unquoted(table.pop("version", VERSION))
    if type(version) is not int or version < 1:
        raise UserError(f"{path}: version must be a whole number, such as {VERSION}")
    require_known_version(path, version, VERSION)
    reader = _Reader(games)
    settings = reader.read(table)
    if reader.problems:
        raise UserError("\n".join(f"{path}: {problem}" for problem in reader.problems))
    return settings


def _parse(path: Path) -> dict[str, Any]:
    text = decode(path, read_limited(path, MAX_BYTES))
    try:
        return tomllib.loads(re.sub("[\u00a0\u202f]", " ", text))
    except RecursionError as error:
        raise UserError(f"{path}: its brackets are nested too deeply") from error
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1 if place else -1]
        raise UserError(f"{path}: {error}{_hint(line)}") from error


def _hint(line: str) -> str:
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return ". Use straight quotation marks, not curly ones"
    if "\\" in line:
        return ". Put a Windows path in single quotation marks, as in 'C:\\Decks\\zoo.csv'"
    if re.search(r"=\s*[^\W\d]", line):
        return '. Text needs quotation marks, as in voice = "piper"; true and false are in lower case'
    return ""


class _Reader:
    """Collects every problem, so that one run names them all."""

    def __init__(self, games: Sequence[GameBox]) -> None:
        self._games = {game.name: game for game in games}
        self.problems: list[str] = []

    def read(self, table: Mapping[str, Any]) -> Settings:
        values: dict[str, Any] = {}
        options = {}
        for key, value in table.items():
            name = _plain(key)
            if name in _CONVERTERS:
                values |= self._convert(name, key, value, _CONVERTERS[name])
            elif name in self._games:
                options[name] = self._game(self._games[name], value)
            else:
                self._unknown(key, "", [*_CONVERTERS, *self._games, "version"])
        return Settings(**values, options=options)

    def _game(self, game: GameBox, table: object) -> Options:
        chosen: dict[str, Value] = {}
        for key, value in self._entries(table, game.name):
            if _plain(key) != PLAYERS:
                chosen |= self._option(game.options, game.name, key, value)
                continue
            own = [option for option in game.options if any("{name}" in phrase for phrase in option.phrases)]
            for player, entries in self._entries(value, f"{game.name}.{PLAYERS}"):
                where = f"{game.name}.{PLAYERS}.{player}"
                for entry in self._entries(entries, where):
                    found = self._option(own, where, *entry)
                    chosen |= {personal(name, player): setting for name, setting in found.items()}
        return chosen

    def _entries(self, table: object, where: str) -> Iterable[tuple[str, object]]:
        if isinstance(table, dict):
            return table.items()
        self.problems.append(f"{where} must be a table: a line [{where}] with its settings below it")
        return ()

    def _option(self, options: Sequence[Option], where: str, key: str, value: object) -> dict[str, Any]:
        for option in options:
            if _plain(option.name) == _plain(key):
                return self._convert(option.name, f"{where}.{key}", value, _one_of(option.choices))
        self._unknown(key, where, [option.name for option in options])
        return {}

    def _convert(
        self, name: str, shown: str, value: object, convert: Callable[[object], object]
    ) -> dict[str, Any]:
        try:
            return {name: convert(value)}
        except _Wanted as wanted:
            written = "that" if name == "satellite_key" else _written(value)  # The key is never printed.
            self.problems.append(f"{shown} cannot be {written}: it must be {wanted}")
            return {}

    def _unknown(self, key: str, where: str, known: Sequence[str]) -> None:
        homes = [
            game.name for game in self._games.values() if key in {option.name for option in game.options}
        ]
        if where and key in _CONVERTERS:
            advice = "Move it above the first [table]."
        elif homes:
            advice = f"It belongs under [{homes[0]}]."
        elif nearest := difflib.get_close_matches(_plain(key), known, n=1):
            advice = f'Did you mean "{nearest[0]}"?'
        else:
            advice = f"The settings here are: {', '.join(known) or 'none'}."
        self.problems.append(f'there is no setting "{key}"{f" under [{where}]" if where else ""}. {advice}')


def _plain(key: str) -> str:
    return re.sub(r"(?<=\w)[-\s]+", "_", key.strip().lower())


def _written(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if isinstance(value, str) else str(value)


def _one_of(choices: Sequence[Value]) -> Callable[[object], Value]:
    def convert(value: object) -> Value:
        # Compared as text, so that "5" in quotation marks is 5, and true is not 1.
        by_text = {_plain(str(choice)): choice for choice in choices}
        if (text := _plain(str(value))) in by_text:
            return by_text[text]
        raise _Wanted(_describe(choices))

    return convert


def _describe(choices: Sequence[Value]) -> str:
    numbers = sorted(choice for choice in choices if type(choice) is int)
    if len(numbers) == len(choices) > _LISTED_CHOICES and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"a whole number from {numbers[0]} to {numbers[-1]}"
    *others, last = map(_written, choices)
    return f"{', '.join(others)} or {last}" if others else last


def _text(value: object) -> str | None:
    if not isinstance(value, str) or "\0" in value:
        raise _Wanted("text in quotation marks")
    return value.strip() or None


def _path(value: object) -> Path | None:
    if isinstance(value, str) and re.search(r"[\b\t\n\f\r]", value):
        raise _Wanted("a path; put one with backslashes in single quotation marks")
    try:
        return paths.config_dir() / Path(text).expanduser() if (text := _text(value)) else None
    except RuntimeError as error:
        raise _Wanted("a path; no user has that home folder") from error


def _clips_folder(value: object) -> Path | None:
    if isinstance(value, bool):
        return paths.clips_dir() if value else None
    return _path(value)


def _unquoted(value: object) -> object:
    """A number in quotation marks is still that number."""
    if isinstance(value, str) and re.fullmatch(r"\d{1,9}(?:\.\d+)?", value):
        return float(value) if "." in value else int(value)
    return value


def _rate(value: object) -> float:
    value = _unquoted(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not SLOWEST <= value <= FASTEST:
        raise _Wanted(f"a number from {SLOWEST} to {FASTEST}")
    return float(value)


def _port(value: object) -> int:
    value = _unquoted(value)
    if type(value) is not int or not 0 <= value <= MAX_PORT:
        raise _Wanted(f"a whole number from 0 to {MAX_PORT}")
    return value


_CONVERTERS: Mapping[str, Callable[[object], object]] = {
    "microphone": _text,
    "loudspeaker": _text,
    "vosk_model": _path,
    "deck": _path,
    "voice": _one_of(("auto", "piper", "system")),
    "rate": _rate,
    "screen": _one_of((True, False)),
    "port": _port,
    "lan": _one_of((True, False)),
    "browser": _one_of((True, False)),
    "certificate": _path,
    "certificate_key": _path,
    "save_audio": _clips_folder,
    "grown_up": _text,
    "remember_voices": _one_of((True, False)),
    "satellite": _text,
    "satellite_key": _text,
}
