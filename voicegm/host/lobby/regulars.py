"""What the host remembers of people: their voices, their wins and their rulings on words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicegm.core.effects import Remember
from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import Voice
from voicegm.core.wordings import listed
from voicegm.host.floor.voices import enrol, identify, unseated
from voicegm.host.state import Host

_MOST_SEEN = 2000


def remember(host: Host, memory: Memory) -> None:
    if memory != host.memory:
        host.memory = memory
        host.emit(Remember(memory))


def _regular(host: Host, player: str) -> Regular:
    return host.memory.regulars.get(player, Regular())


def prints_of(host: Host, player: str) -> tuple[Voice, ...]:
    return _regular(host, player).voices


def recognise(host: Host, voice: Voice | None) -> str | None:
    if voice is None or not host.table.players:
        return None
    return identify(voice, {player: prints_of(host, player) for player in host.table.players})


def learn(host: Host, player: str, voice: Voice | None) -> None:
    if voice and player not in host.table.forgotten:
        regular = replace(_regular(host, player), voices=enrol(prints_of(host, player), voice))
        remember(host, replace(host.memory, regulars={**host.memory.regulars, player: regular}))


def new_sitting(memory: Memory) -> Memory:
    """People keep their voices from one day to the next, but not their seats."""
    regulars = {name: replace(each, voices=unseated(each.voices)) for name, each in memory.regulars.items()}
    return replace(memory, regulars=regulars)


def note_players(host: Host) -> None:
    kept = tuple(player for player in host.table.players if player not in host.table.forgotten)
    remember(host, replace(host.memory, last_players=kept))


def note_seen(host: Host, name: str) -> None:
    def noted(seen: Mapping[str, tuple[str, ...]]) -> Mapping[str, tuple[str, ...]]:
        game = host.current.opened.game
        return {**seen, game: (*(each for each in seen.get(game, ()) if each != name), name)[-_MOST_SEEN:]}

    host.table = replace(host.table, seen=noted(host.table.seen))
    if _owner(name) not in host.table.forgotten:
        remember(host, replace(host.memory, seen=noted(host.memory.seen)))


def _owner(key: str) -> str:
    return key.partition(":")[2]


def forget(host: Host, player: str) -> None:
    memory = host.memory
    host.table = replace(host.table, forgotten=(*host.table.forgotten, player))
    options = {
        game: {key: value for key, value in chosen.items() if _owner(key) != player}
        for game, chosen in memory.options.items()
    }
    regulars = {name: regular for name, regular in memory.regulars.items() if name != player}
    last_players = tuple(name for name in memory.last_players if name != player)
    seen = {
        game: tuple(each for each in names if _owner(each) != player) for game, names in memory.seen.items()
    }
    remember(host, replace(memory, regulars=regulars, last_players=last_players, options=options, seen=seen))


def count_game(host: Host, players: Sequence[str], winners: Sequence[str], change: int = 1) -> None:
    """Add a finished game to the series and to everyone's record; -1 takes it back."""
    regulars, series = dict(host.memory.regulars), host.table.series
    for player in players:
        if player not in host.table.forgotten:
            regular = _regular(host, player)
            wins = regular.wins + change * (player in winners)
            regulars[player] = replace(regular, games=regular.games + change, wins=wins)
    host.table = replace(host.table, series={p: series.get(p, 0) + change * (p in winners) for p in players})
    remember(host, replace(host.memory, regulars=regulars))
    note_players(host)


def keep_ruling(host: Host, topic: str, word: str, allowed: bool | None) -> None:
    """None forgets it."""
    ruled = {
        w: ok for w, ok in {**host.memory.rulings.get(topic, {}), word: allowed}.items() if ok is not None
    }
    rulings = {name: words for name, words in {**host.memory.rulings, topic: ruled}.items() if words}
    remember(host, replace(host.memory, rulings=rulings))


def tally(wins: Mapping[str, int]) -> str:
    ranked = sorted(wins.items(), key=lambda entry: -entry[1])
    return listed([f"{name} {count}" for name, count in ranked if count])
