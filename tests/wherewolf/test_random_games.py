"""Seeded games of random moves, sensible or not."""

from dataclasses import replace
from random import Random

import msgspec
import pytest

from tests.support.wherewolf import NAMES, Table, fitting, setup_for
from voicegm.core.moves import Attempt, Changed, Continued, Resumed, TimeLow, TimeUp
from voicegm.core.options import LITTLE, personal
from voicegm.core.script import Ask, Line
from voicegm.core.verdict import Verdict
from voicegm.games.wherewolf.box import BOX

COMMANDS = ("repeat", "score", "rules", "skip", "pass", "why", "explain", "resume", "trade", *BOX.commands)
MOST_MOVES = 3000


def random_setup(random):
    options = {option.name: random.choice(option.choices) for option in BOX.options}
    options[LITTLE] = random.random() < 0.1
    options[personal(LITTLE, random.choice(NAMES))] = True
    return {"players": tuple(random.sample(NAMES, random.choice([1, *BOX.seats]))), **options}


def random_move(table, random, history):
    state, roll = table.state, random.random()
    if table.asked and roll < 0.9:
        table.reply(random.choice([NAMES[0], None] if table.asked == "who" else ["yes", "yes", "no", None]))
    elif table.asked or roll < 0.02:
        table.asked = None
        table.state = table.game.rewind(random.choice(history[-4:]), state)
        table.move(Resumed())
    elif roll < 0.03:
        table.move(Changed(replace(setup_for(**random_setup(random)), seed=state.seed)))
    elif roll < 0.06:
        table.move(random.choice([TimeLow(), TimeUp(), Continued("for the vicar")]))
    elif roll < 0.08:
        unheard = Verdict("accept", "", "the table said so")
        table.move(Attempt(unheard, overruled=True))
    elif roll < 0.2:
        table.command(random.choice(COMMANDS))
    elif roll < 0.3:
        table.say(random.choice([fitting("BS", "where"), fitting(state.letters, state.part, "extra")]))
    else:
        table.say(fitting(state.letters, state.part), random.choice([None, state.player]))


@pytest.mark.parametrize("seed", range(60))
def test_random_games_end(seed):
    random = Random(seed)
    table = Table(seed=seed, quick=seed % 2 == 0, teach=seed % 3 == 0, **random_setup(random))
    history = []
    while table.winners is None:
        state = table.state
        assert len(history) < MOST_MOVES
        assert table.asked or table.game.opening(state), "the game waits for nothing"
        assert msgspec.json.decode(msgspec.json.encode(state), type=BOX.state_type) == state
        assert all(team.players for team in state.teams)
        table.game.check(state)
        assert not state.in_play or state.player in state.team.players, "the host waits for itself"
        history.append(state)
        random_move(table, random, history)
        assert all(part.text for part in table.state.parts), "an empty part is ticked"
        rows = table.game.view(table.state).parts
        assert all(row.player == part.player for row, part in zip(rows, table.state.parts, strict=False))
    assert table.game.view(table.state).phase == "over"
    for item in table.script:
        line = item.line if isinstance(item, Ask) else item
        if isinstance(line, Line):
            assert all("None" not in wording.format(**line.slots) for wording in BOX.lines[line.key])


def test_a_damaged_state_fails_its_check():
    table = Table(4)
    rich = replace(table.state.team, tokens=(7, 2, 1, 0))
    for damaged in (replace(table.state, wolf=9), replace(table.state, teams=(rich,))):
        with pytest.raises(ValueError, match="team"):
            table.game.check(damaged)
