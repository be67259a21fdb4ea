"""What the host needs of any game, checked on every registered game and on a toy."""

import pickle
import random
import re
import string
from dataclasses import dataclass, is_dataclass, replace

import msgspec
import pytest

from tests.support.hosted import Hosted
from voicegm.core import moves
from voicegm.core.events import Closed
from voicegm.core.game import GameBox, Opening
from voicegm.core.memory import Opened, Snapshot
from voicegm.core.script import GameOver, Line, RoundOver, StartClock
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict
from voicegm.games.registry import GAMES
from voicegm.interpret.phrasebook import OPTION, find_command, phrasebook
from voicegm.language.normalise import normalise
from voicegm.store.snapshots import restored


@dataclass(frozen=True)
class Count:
    players: tuple[str, ...]
    reached: int = 0
    turns: int = 0


@dataclass(frozen=True)
class NextNumber:
    number: int
    secret = False

    def expectation(self):
        return Expectation("answer", {normalise(str(self.number)): 1.0})

    def rule(self, text):
        fits = normalise(text) == normalise(str(self.number))
        return Verdict("accept" if fits else "reject", text, "so it goes", text)

    def as_case(self):
        return {"number": self.number}


class Counting:
    """Count to three together, within six turns."""

    def start(self, setup):
        return self._next(Count(setup.players))

    def _next(self, state):
        if state.reached == 3 or state.turns == 6:
            return state, (GameOver(state.players if state.reached == 3 else ()),)
        return state, (StartClock(5), Line("next"))

    def step(self, state, move):
        if isinstance(move, moves.Resumed):
            return self._next(state)
        if isinstance(move, moves.Attempt | moves.TimeUp) or move == moves.Command("pass"):
            counted = isinstance(move, moves.Attempt) and move.verdict.kind == "accept"
            state, script = self._next(replace(state, reached=state.reached + counted, turns=state.turns + 1))
            return state, (RoundOver(), *script)
        return state, (Line("next"),) if isinstance(move, moves.Command) else ()

    def opening(self, state):
        return Opening(str(state.turns), NextNumber(state.reached + 1), player=state.players[0])

    def barred(self, state, player):
        return ""

    def rewind(self, earlier, later):
        return earlier

    def check(self, state):
        if not 0 <= state.reached <= state.turns:
            raise ValueError("more numbers than turns")

    def round(self, state):
        return state.turns + 1

    def score(self, state):
        return {"reached": state.reached}

    def view(self, state):
        return state


TOY = GameBox(
    name="counting",
    title="Counting",
    spoken=("counting",),
    seats=range(1, 5),
    options=(),
    lines={"offer": ("Need a hint?",), "next": ("Next?",)},
    cues={"accept": "good", "reject": "buzz"},
    state_type=Count,
    rules=lambda deck: Counting(),
    case=lambda case: NextNumber(case["number"]),
)
BOXES = {**GAMES, TOY.name: TOY}
PLAYERS = ("Ana", "Ben", "Mia")

every_game = pytest.mark.parametrize("box", BOXES.values(), ids=BOXES)


def hosted(box, **request):
    return Hosted(*PLAYERS, game=box.name, games=BOXES, **request)


def test_a_third_game_needs_only_its_registration():
    table = Hosted(game=None, games=BOXES)
    table.say("counting", "Ana", "that's everyone", "no", "one", "two", "three")
    assert table.last("game_over")["winners"] == ("Ana",)


@every_game
@pytest.mark.parametrize("command", ["repeat", "score", "rules", "why"])
def test_it_answers_the_common_commands(box, command):
    table = hosted(box)
    before, score = len(table.lines), table.cards
    table.type(command)
    assert (len(table.lines) > before, table.cards) == (True, score)


@every_game
def test_its_referee_survives_the_trip_to_hearing_and_to_a_case(box):
    table = hosted(box)
    opening = table.state.opening
    expectation = table.listening.expectation
    sent = expectation if box is TOY else pickle.loads(pickle.dumps(expectation))
    again = box.case(msgspec.json.decode(msgspec.json.encode(opening.referee.as_case())))
    for text in ("cat", "a big sailor", "one"):
        assert sent.rule(text) == expectation.rule(text)
        assert again.rule(text).kind == opening.referee.rule(text).kind


@every_game
def test_its_options_can_be_spoken(box):
    book = phrasebook(box, PLAYERS)
    for option in box.options:
        assert option.default in option.choices
        assert option.phrases
        for phrase in option.phrases:
            order = find_command(phrase.format(name="Ana", number=option.choices[-1]), book)
            assert (order.name, order.value in option.choices) == (OPTION + option.name, True)


@every_game
def test_its_lines_have_only_plain_slots(box):
    assert "offer" in box.lines
    for wordings in box.lines.values():
        for wording in wordings:
            assert all(
                slot is None or slot.isidentifier() for _, slot, _, _ in string.Formatter().parse(wording)
            )


@every_game
def test_a_save_from_before_its_options_existed_resumes_with_their_defaults(box):
    table = hosted(box)
    table.type("pass")
    score = table.cards
    table.send(Closed())
    older = re.sub(rb'"options":{[^}]*}', b'"options":{}', msgspec.json.encode(table.saves[-1]))
    saved = restored(box, *msgspec.json.decode(older, type=tuple[Opened, Snapshot]))
    resumed = Hosted(game=None, games=BOXES, saved=saved, resume=True)
    resumed.type("undo", "pass")
    assert resumed.view.options == {option.name: option.default for option in box.options}
    assert resumed.cards == score


@every_game
@pytest.mark.parametrize("seed", range(6))
def test_it_resumes_from_any_moment_with_its_score_and_ends(box, seed):
    chance = random.Random(seed)
    table = hosted(box, seed=seed, slow=True)
    for _ in range(chance.randrange(25)):
        if not table.of("game_over"):
            table.say(chance.choice(["cat", "pig", "Ana", "one", "yes", "no", "pass", "undo", "that counts"]))
            table.wait(chance.random() * 4)
            assert is_dataclass(table.view.board)
            table.state.rules.check(table.state.match.state)
    if table.of("game_over"):
        table.say("undo")
    score = table.cards
    table.send(Closed())

    resumed = Hosted(game=None, games=BOXES, saved=table.saved(), resume=True, slow=True)
    assert resumed.cards == score
    for _ in range(600):
        if resumed.of("game_over"):
            break
        resumed.wait(5)
        resumed.say("no" if resumed.asking else "pass")
    assert resumed.of("game_over")
