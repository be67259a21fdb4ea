"""What a table meets over many games, and how scenes are told to those who cannot see them."""

from itertools import pairwise

import pytest

from tests.support.hosted import Hosted
from tests.support.whatwhat import Table, games_in_one_home
from voicegm.cards.builtin import CardDecks, builtin_deck, endless_deck
from voicegm.core.events import Watched
from voicegm.core.moves import Command, Setup
from voicegm.games.whatwhat.deck import Deck


@pytest.fixture(scope="module")
def home():
    return games_in_one_home(CardDecks(), 15)


def test_the_printed_cards_come_first_and_then_at_most_a_quarter_come_back(home):
    cards = [card for card, _ in home]
    assert set(cards[:53]) == set(builtin_deck().cards)
    for start in range(len(cards) - 100):
        assert sum(card in cards[:at] for at, card in enumerate(cards) if start <= at < start + 100) <= 25


def test_a_card_that_comes_back_has_a_new_question(home):
    assert len({card for card, _ in home}) < len(set(home)) == len(home)


def test_about_one_question_in_six_is_nonsense_in_any_forty(home):
    nonsense = [not question.answers for _, question in home]
    assert all(4 <= sum(nonsense[start : start + 40]) <= 9 for start in range(0, len(home) - 40, 10))


def test_the_usual_deck_comes_back_shuffled_with_questions_not_yet_asked():
    played = games_in_one_home(CardDecks(seeded=True), 13)
    cards = [card for card, _ in played]
    assert not any(card.invented for card in cards) and len(set(played)) == len(played)
    assert len(set(pairwise(cards[:53])) & set(pairwise(cards[53:106]))) <= 8


def test_cards_that_the_first_release_remembered_count_as_seen():
    seen = ("c7a8ea6c",)
    table = Table(builtin_deck(), "Ana", seen=seen)
    assert table.state.pile[-1] == 0


def test_with_printed_cards_no_new_scene_is_dealt():
    deck = CardDecks().deal(None, Setup((), {}, 1))
    table = Table(deck, "Ana", paper=True)
    for _ in range(60):
        assert not deck.cards[table.state.card].invented
        table.move(Command("pass"))


def test_a_new_scene_is_never_called_by_number():
    table = Table(endless_deck(1, 5), "Ana", "Ben", "Mia", paper=True, reader="rotating")
    assert table.asked and table.described and table.game.view(table.state).card.number == 0


@pytest.mark.parametrize("little", [False, True])
def test_a_little_one_gets_no_clues(little):
    card = next(card for card in builtin_deck().cards if card.clued)
    table = Table(Deck((card,)), "Dad", "Mia", **{"little:Mia": little})
    assert table.described == [card.description if little else card.clued]


def test_a_blind_player_has_every_scene_told_even_after_a_pause_and_on_another_day():
    table = Hosted("Ana", "Ben", deck=builtin_deck())
    table.send(Watched(True))
    table.type("pass")
    scene = table.view.board.card.description
    assert scene not in table.lines
    table.type("Ben: I'm blind", "pause", "resume")
    assert table.lines.count(scene) == 2
    later = Hosted("Ana", "Ben", deck=builtin_deck(), memory=table.memory)
    later.send(Watched(True))
    later.type("pass")
    assert later.view.board.card.description in later.lines
