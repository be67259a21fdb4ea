"""Whatever happens, in whatever order, the host neither fails nor gets stuck."""

import random

import pytest

from tests.support.hosted import Hosted
from tests.support.wherewolf import fitting
from voicegm.core import events
from voicegm.games.registry import GAMES
from voicegm.host.state import Leaving
from voicegm.interpret.phrasebook import COMMANDS, phrasebook

PLAYERS = ("Ana", "Ben", "Mia", "Raj", "Zoe")
ORDERS = [wording for box in GAMES.values() for wording in phrasebook(box, PLAYERS[:2])]
WORDS = (
    "yes",
    "no",
    "cat",
    "pig",
    "snorfle",
    "what what",
    "wherewolf",
    "that's everyone",
    "hey game master",
    "",
)


def utterance(table, chance):
    roll = chance.random()
    if roll < 0.25 and table.of("part"):
        part = table.last("part")
        return fitting(part["letters"], part["part"], chance.choice(["", "", "", "very old"]))
    if roll < 0.45:
        return chance.choice(chance.choice([ORDERS, [wordings[0] for wordings in COMMANDS.values()]]))
    return chance.choice((*WORDS, *PLAYERS, "resume"))


def happen(table, chance, speaking):
    player = chance.choice((*PLAYERS, None, None, None))
    match chance.randrange(30):
        case 0:
            table.send(
                chance.choice([events.Trouble("Gone.", deaf=True), events.Recovered(), events.Recovered()])
            )
        case 1:
            table.send(events.Watched(chance.random() < 0.5))
        case 2:
            table.send(events.Pressed(chance.choice([*COMMANDS, "buzz", "wake", "odd"]), player))
        case 3:
            table.send(events.Arranged(chance.choice(list(GAMES)), PLAYERS[: chance.randint(1, 5)], {}))
        case 4:
            table.disk_error = chance.choice(["Full.", "", "", ""])
        case 5:
            name, other = chance.sample(PLAYERS, 2)
            seat = [
                events.Seated(name, chance.random() < 0.7),
                events.LeftSeat(name),
                events.Renamed(name, other),
            ]
            table.send(chance.choice(seat))
        case 6 | 7:
            speaking.append(table.begin(player))
        case 8 | 9 | 10 | 11 | 12 if speaking:
            table.end(
                speaking.pop(chance.randrange(len(speaking))), utterance(table, chance), chance.random()
            )
        case number if number < 20:
            table.send(events.Typed(utterance(table, chance), player))
        case _:
            table.say(utterance(table, chance))
    table.wait(chance.choice([0, 0, 0.5, 3, 12]))


@pytest.mark.parametrize("seed", range(12))
def test_the_host_is_always_speaking_asking_or_timing_something(seed):
    chance = random.Random(seed)
    table, speaking = Hosted(game=None, seed=seed, slow=seed % 2, shelf=seed % 3 == 0), []
    for _ in range(400):
        happen(table, chance, speaking)
        state = table.state
        if isinstance(state.phase, Leaving):
            table.wait(5)
            assert table.exited
            table, speaking = Hosted(game=None, saved=table.saves and table.saved(), slow=seed % 2), []
        else:
            shown = table.view
            untimed = state.opening and shown.options.get("timers") == "none"
            busy = shown.stage == "asleep" or state.speech.playing or shown.prompt or shown.clock
            assert busy or untimed, table.lines[-6:]
