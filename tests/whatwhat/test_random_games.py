import random

import pytest

from tests.support.hosted import Hosted, deck_of

NAMES = ("Ana", "Ben", "Mia", "Raj", "Zoe", "Kit", "Lou", "Sam")
CHAOS = (
    "pass", "skip", "undo", "that counts", "that doesn't count", "that was me", "what", "yes", "no", "pause",
    "resume", "you choose", "two", "roll", "ready", "snorfle", "carrot", "what what", "drop Mia",
    "add player Mia", "rotating reader", "designated reader", "take turns", "let's race", "Ana and Ben",
    "give Ana a head start",
)  # fmt: skip
CARDS = 25


@pytest.mark.parametrize("seed", range(20))
def test_games_end_and_every_card_is_in_exactly_one_place(seed):
    chance = random.Random(seed)
    options = {
        "reader": chance.choice(["host", "rotating"]),
        "no_repeats": chance.random() < 0.3,
        "cards_to_win": 3,
    }
    table = Hosted(
        *NAMES[: chance.randint(1, 8)],
        deck=deck_of("cat", cards=CARDS, each=3),
        seed=seed,
        slow=seed % 2,
        options=options,
    )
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
        state = table.state.match.state
        assert sorted([*state.pile, *(card for hand in state.hands.values() for card in hand)]) == list(
            range(CARDS)
        )
    assert table.of("game_over")
    asked = [question["text"] for question in table.of("question")]
    assert len(asked) == len(set(asked))
