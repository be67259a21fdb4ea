"""Each player has one record, which the lobby shows and every game plays."""

from dataclasses import replace

import pytest

from tests.support.hosted import Hosted, deck_of
from voicegm.core.events import Arranged, Closed, Renamed, Seated, Watched
from voicegm.core.memory import Memory, Regular
from voicegm.games.whatwhat.deck import Deck


def personal(table):
    return {game.name: dict(game.personal) for game in table.view.games}


def test_the_lobby_shows_the_rules_of_a_regular_who_missed_the_last_game():
    table = Hosted(game=None, memory=Memory({}, ("Ana",), options={"whatwhat": {"cards_to_win:Mia": 1}}))
    assert personal(table)["whatwhat"] == {"cards_to_win:Mia": 1}
    table.send(Arranged("whatwhat", ("Ana", "mia"), {}))
    assert table.view.options["cards_to_win:mia"] == 1


def test_a_little_one_is_little_in_both_games_until_the_normal_rules():
    table = Hosted(game=None)
    table.send(Arranged("whatwhat", ("Ana", "Mia"), {"little:Mia": True}))
    for lobby in (table, Hosted(game=None, memory=table.memory)):
        assert personal(lobby) == {"whatwhat": {"little:Mia": True}, "wherewolf": {"little:Mia": True}}
    table.type("normal rules")
    for lobby in (table, Hosted(game=None, memory=table.memory)):
        assert personal(lobby) == {"whatwhat": {}, "wherewolf": {}}


def test_normal_rules_leave_the_absent_and_the_blind_alone():
    memory = Memory(options={"whatwhat": {"little:Mia": True, "blind:Ana": True}})
    table = Hosted("Ana", "Ben", memory=memory)
    table.type("play to two", "normal rules")
    assert table.memory.options["whatwhat"] == memory.options["whatwhat"]


def test_a_name_in_another_spelling_has_the_same_record():
    table = Hosted("Mia", memory=Memory({"mia": Regular(3, 2)}), options={"cards_to_win": 1})
    table.type(f"Mia: {table.winning}")
    assert [(each.games, each.wins) for each in table.memory.regulars.values()] == [(4, 3)]


@pytest.mark.parametrize("typo", ["Mai", "x", "open"])
def test_a_corrected_name_keeps_its_cards_rules_and_history(typo):
    table = Hosted("Ana", typo, options={f"cards_to_win:{typo}": 3})
    table.type(f"{typo}: {table.winning}")
    table.send(Renamed(typo, "Mia"))
    assert (table.cards, table.view.options["cards_to_win:Mia"]) == ({"Ana": 0, "Mia": 1}, 3)
    assert (table.memory.names, personal(table)["whatwhat"]) == ({"Ana", "Mia"}, {"cards_to_win:Mia": 3})
    table.type("undo")
    assert table.cards == {"Ana": 0, "Mia": 0}


def test_correcting_a_name_does_not_rob_the_regular_who_was_named_by_mistake():
    table = Hosted(memory=Memory({"Mia": Regular(3, 2)}))
    table.say("Mia", "it's Maya, not Mia")
    assert (table.view.players, table.memory.regulars["Mia"].wins) == (("Maya",), 2)


@pytest.mark.parametrize("correction", ["it's Maya, not Mia", "wrong name"])
def test_a_little_one_who_never_finished_a_game_survives_being_misheard(correction):
    table = Hosted(memory=Memory(options={"whatwhat": {"little:Mia": True}}))
    table.say("Mia", correction)
    assert table.memory.options["whatwhat"]["little:Mia"]


def test_a_regular_who_respells_her_name_keeps_her_rules():
    table = Hosted(
        "Ana", "Mia", memory=Memory({"Mia": Regular(3)}, options={"whatwhat": {"little:Mia": True}})
    )
    table.send(Renamed("Mia", "Mya"))
    assert table.view.options["little:Mya"]


def test_regulars_keep_their_animals():
    first = Hosted("Ana", "Ben")
    first.send(Seated("Zoe", connected=True, animal=7))
    later = Hosted("Raj", "Zoe", "Ben", memory=first.memory).view.animals
    assert (later["Ben"], later["Zoe"]) == (first.view.animals["Ben"], 7)
    assert len(set(later.values())) == len(later)


def test_a_blind_player_hears_the_pictures_on_later_days_and_after_a_pause():
    first = Hosted("Ana", "Ben", game="wherewolf")
    first.type("Ana: I'm blind")
    deck = Deck(tuple(replace(card, picture="a picture") for card in deck_of("cat").cards))
    for players, descriptions in ((("Ana", "Ben"), 2), (("Ben", "Mia"), 0)):
        table = Hosted(*players, deck=deck, memory=first.memory)
        table.send(Watched(screen=True))
        before = len(table.lines)
        table.type("pass", "pause", "resume")
        assert sum(line.startswith("Scene") for line in table.lines[before:]) == descriptions


def evening(memory, winner, seed=1):
    table = Hosted("Ana", "Ben", memory=memory, options={"cards_to_win": 1}, seed=seed, seeded=False)
    table.type(f"{winner}: {table.winning}")
    return table


def test_regulars_are_greeted_with_something_true():
    first = evening(Memory(), "Ana")
    second = evening(first.memory, "Ana")
    third = evening(second.memory, "Ben")
    assert "Ana" not in first.lines[0]
    assert "Ana" in second.lines[0] and "last time" in second.lines[0].lower()
    assert "Ana" in third.lines[0] and "2" in third.lines[0]
    third.type("undo")
    assert third.memory.regulars["Ana"].streak == 2


def test_five_evenings_have_five_greetings():
    memory, greetings = Memory(), set()
    for _ in range(5):
        table = Hosted(game=None, memory=memory, seeded=False)
        table.send(Closed())
        memory = table.memory
        greetings.add(table.lines[0])
    assert len(greetings) == 5
