"""What the host remembers of people: their voices, their wins and their rulings on words."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from voicegm.core.memory import Memory, Regular, WordRuling
from voicegm.core.script import Line
from voicegm.core.speech import Voice
from voicegm.core.wordings import listed
from voicegm.host.floor import voices
from voicegm.host.script.speech import line
from voicegm.host.table.table import Changes, changed, is_trait
from voicegm.interpret.names import find_player

_MOST_SEEN = 2000


def record(memory: Memory, player: str) -> Regular:
    """A player has one record, however their name is spelt today."""
    return memory.regulars.get(_stored_name(memory, player), Regular())


def updated(memory: Memory, player: str, **changes: Any) -> Memory:
    regular = replace(record(memory, player), **changes)
    return replace(memory, regulars={**memory.regulars, _stored_name(memory, player): regular})


def _stored_name(memory: Memory, player: str) -> str:
    return player if player in memory.regulars else find_player(player, tuple(memory.regulars)) or player


def without(memory: Memory, players: Sequence[str]) -> Memory:
    return memory.without([name for name in memory.names if find_player(name, players)])


def prints(memory: Memory, players: Iterable[str]) -> voices.Known:
    return {player: record(memory, player).voices for player in players}


def seconds_heard(memory: Memory, player: str) -> float:
    return sum(voice.seconds for voice in record(memory, player).voices)


def with_voice(memory: Memory, player: str, voice: Voice | None) -> Memory:
    return (
        updated(memory, player, voices=voices.enrol(record(memory, player).voices, voice))
        if voice
        else memory
    )


def new_sitting(memory: Memory) -> Memory:
    """People keep their voices from one day to the next, but not their seats."""
    regulars = {
        name: replace(each, voices=voices.unseated(each.voices)) for name, each in memory.regulars.items()
    }
    return replace(memory, regulars=regulars)


def animals(memory: Memory, players: Sequence[str]) -> dict[str, int]:
    """The regulars' animals, and the first free ones for those players who have none."""
    names = dict.fromkeys((*memory.regulars, *players))
    kept = {name: animal for name in names if (animal := record(memory, name).animal) is not None}
    free = (number for number in itertools.count() if number not in kept.values())
    return kept | {name: next(free) for name in players if name not in kept}


def with_players(memory: Memory, players: Sequence[str]) -> Memory:
    numbers = animals(memory, players)
    for player in players:
        memory = updated(memory, player, animal=numbers[player])
    return replace(memory, last_players=tuple(players))


def with_result(memory: Memory, players: Sequence[str], winners: Sequence[str]) -> Memory:
    for player in players:
        before, won = record(memory, player), player in winners
        streak = before.streak + 1 if won else 0
        memory = updated(memory, player, games=before.games + 1, wins=before.wins + won, streak=streak)
    return with_players(memory, players)


def with_options(memory: Memory, games: Iterable[str], game: str, changes: Changes) -> Memory:
    """An option that describes a player is stored under every game."""
    options = dict(memory.options)
    for name in games:
        if own := {key: value for key, value in changes.items() if name == game or is_trait(key)}:
            options[name] = changed(options.get(name, {}), own)
    return replace(memory, options=options)


def with_ruling(memory: Memory, ruling: WordRuling) -> Memory:
    ruled = {**memory.rulings.get(ruling.topic, {}), ruling.word: ruling.allowed}
    rulings = {**memory.rulings, ruling.topic: {word: ok for word, ok in ruled.items() if ok is not None}}
    return replace(memory, rulings={topic: words for topic, words in rulings.items() if words})


def with_seen(seen: Mapping[str, tuple[str, ...]], game: str, name: str) -> Mapping[str, tuple[str, ...]]:
    return {**seen, game: (*(each for each in seen.get(game, ()) if each != name), name)[-_MOST_SEEN:]}


def news(memory: Memory, players: Sequence[str]) -> list[Line]:
    """Things that are true of these players, and worth saying when they come back."""
    records = {player: record(memory, player) for player in players}
    winners = [player for player, each in records.items() if each.streak]
    facts = [
        line("streak", name=name, games=each.streak) for name, each in records.items() if each.streak > 1
    ]
    facts = facts[:1] or ([line("won_last", names=listed(winners))] if winners else [])
    facts += [line("highlight", name=name, answer=e.highlight) for name, e in records.items() if e.highlight]
    returning = [player for player, each in records.items() if each.games]
    return facts or ([line("welcome_back", names=listed(returning))] if returning else [])


def tally(wins: Mapping[str, int]) -> str:
    ranked = sorted(wins.items(), key=lambda entry: -entry[1])
    return listed([f"{name} {count}" for name, count in ranked if count])
