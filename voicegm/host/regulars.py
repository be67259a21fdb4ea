"""What the host remembers of people: their voices and their wins."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import Voice
from voicegm.core.wordings import listed
from voicegm.host.desk import Desk
from voicegm.host.state import HostState
from voicegm.host.voices import enrol, identify, unseated


def _regular(state: HostState, player: str) -> Regular:
    return state.memory.regulars.get(player, Regular())


def prints_of(state: HostState, player: str) -> tuple[Voice, ...]:
    return _regular(state, player).voices


def recognise(state: HostState, voice: Voice | None) -> str | None:
    if voice is None or not state.players:
        return None
    return identify(voice, {player: prints_of(state, player) for player in state.players})


def learn(desk: Desk, player: str, *voices: Voice | None) -> None:
    regular = _regular(desk.state, player)
    prints = regular.voices
    for voice in filter(None, voices):
        prints = enrol(prints, voice)
    if prints != regular.voices and player not in desk.state.forgotten:
        desk.remember(regulars={**desk.state.memory.regulars, player: replace(regular, voices=prints)})


def new_sitting(memory: Memory) -> Memory:
    """People keep their voices from one day to the next, but not their seats."""
    regulars = {name: replace(each, voices=unseated(each.voices)) for name, each in memory.regulars.items()}
    return replace(memory, regulars=regulars)


def forget(desk: Desk, player: str) -> None:
    memory = desk.state.memory
    desk.set(forgotten=(*desk.state.forgotten, player))
    desk.remember(
        regulars={name: regular for name, regular in memory.regulars.items() if name != player},
        last_players=tuple(name for name in memory.last_players if name != player),
    )
    desk.say("forgotten", name=player)


def count_game(desk: Desk, winners: Sequence[str], change: int = 1) -> None:
    """Add a finished game to the series and to everyone's record; -1 takes it back."""
    state = desk.state
    kept = tuple(player for player in state.players if player not in state.forgotten)
    regulars = dict(state.memory.regulars)
    for player in kept:
        regular = _regular(state, player)
        wins = regular.wins + change * (player in winners)
        regulars[player] = replace(regular, games=regular.games + change, wins=wins)
    desk.set(series={p: state.series.get(p, 0) + change * (p in winners) for p in state.players})
    desk.remember(regulars=regulars, last_players=kept)


def tally(wins: Mapping[str, int]) -> str:
    ranked = sorted(wins.items(), key=lambda entry: -entry[1])
    return listed([f"{name} {count}" for name, count in ranked if count])
