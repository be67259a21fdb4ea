"""Seeded games of random moves, with the properties that corrections and undo must keep."""

import random
from dataclasses import replace

import msgspec
import pytest

from tests.support.hosted import Hosted, deck_of
from tests.support.whatwhat import Table
from voicegm.core.moves import Attempt, Disputed, Resumed
from voicegm.core.script import GameOver, Report
from voicegm.core.verdict import Verdict
from voicegm.games.whatwhat.box import BOX
from voicegm.games.whatwhat.deck import Card, Deck, Question
from voicegm.games.whatwhat.state import State

NAMES = ("Ana", "Ben", "Mia", "Raj", "Zoe", "Kit", "Lou", "Sam")
CHAOS = (
    "pass", "skip", "undo", "that counts", "that doesn't count", "that was me", "what", "yes", "no", "pause",
    "resume", "you choose", "two", "roll", "ready", "snorfle", "carrot", "what what", "drop Mia",
    "add player Mia", "rotating reader", "designated reader", "take turns", "let's race", "Ana and Ben",
    "give Ana a head start", "I give up", "Mia is five", "ask them all", "ask them in order",
)  # fmt: skip
CARDS = 25
WIN = Verdict("accept", "cat", "that is right", "cat")


def quiz(cards):
    return Deck(tuple(Card("", "", (Question(f"Question {n}?", "", ("cat",)),)) for n in range(cards)))


@pytest.mark.parametrize("seed", range(20))
def test_games_end_with_every_card_in_one_place_and_no_revealed_question_asked_again(seed):
    chance = random.Random(seed)
    options = {
        "reader": chance.choice(["host", "rotating"]),
        "no_repeats": chance.random() < 0.3,
        "cards_to_win": 3,
    }
    table = Hosted(
        *NAMES[: chance.randint(1, 8)],
        deck=deck_of("cat", cards=CARDS, each=3) if seed % 3 else quiz(CARDS),
        seed=seed,
        slow=seed % 2,
        options=options,
    )
    revealed = {}
    for _ in range(5000):
        if table.of("game_over"):
            break
        player = chance.choice(table.view.players)
        words = chance.choice([chance.choice(CHAOS), chance.choice(["cat", "pig", "cow", player, "resume"])])
        if chance.random() < 0.5:
            table.type(f"{player}: {words}")
        else:
            table.say(words)
        table.wait(chance.choice([0, 0.3, 2, 6]))
        state, board = table.state.match.state, table.view.board
        BOX.rules(table.deck).check(state)
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
        if board.answer:
            revealed.setdefault(board.question, len(table.of("question")))
    assert table.of("game_over")
    for text, count in revealed.items():
        assert text not in [question["text"] for question in table.of("question")[count:]]


@pytest.mark.parametrize("seed", range(60))
def test_corrections_spend_no_open_question_and_end_no_game(seed):
    chance = random.Random(seed)
    deck = quiz(chance.randint(1, 6)) if seed % 2 else deck_of("cat", cards=3, each=2)
    table = Table(deck, "Ana", "Ben", seed=seed, cards_to_win=10, turns=chance.random() < 0.3)
    settled = []
    while table.state.phase != "over":
        before, question, player = table.state, table.asked[-1], chance.choice(["Ana", "Ben"])
        table.move(Attempt(WIN, before.racers[0], certain=True))
        settled.append(question)
        correction = chance.choice(["none", "undo", "credit", "dispute"])
        if correction == "none":
            continue
        was_over, table.state = table.state.phase == "over", table.game.rewind(before, table.state)
        moves = {
            "undo": Resumed(),
            "credit": Attempt(WIN, player, certain=True, overruled=True),
            "dispute": Disputed(WIN, ("Ana", "Ben")),
        }
        script = table.move(moves[correction])
        ended = any(isinstance(item, GameOver) for item in script)
        assert not ended or (was_over and correction != "undo")
        if correction == "credit":
            assert table.state.held(player) == before.held(player) + 1
        reports = [item.fields["text"] for item in script if isinstance(item, Report)]
        assert not set(reports) & set(settled)
        if reports and not table.state.quiz:
            assert table.described[-1] == deck.cards[table.state.card].description
    assert set(settled) == {question.text for card in deck.cards for question in card.questions}


@pytest.mark.parametrize("hands", [{"Ana": (0,), "Ben": ()}, {"Anb": (), "Ben": ()}])
def test_a_damaged_state_fails_its_check(hands):
    table = Table(quiz(3), "Ana", "Ben")
    with pytest.raises(ValueError, match="card"):
        table.game.check(replace(table.state, hands=hands))
