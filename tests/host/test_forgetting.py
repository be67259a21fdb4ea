"""Forgetting is confirmed, reaches the right person, and says truly how it went."""

from dataclasses import replace

import pytest

from tests.support.hosted import Hosted
from voicegm.core.events import Closed, Reloaded
from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import Voice

VOICE = Voice((1.0, 0.0), (), 0.8)


def household(mia="Mia"):
    return Memory(
        {"Ana": Regular(2, 1), "Ben": Regular(2), mia: Regular(2, 1, (VOICE,))},
        ("Ana", "Ben", mia),
        options={"whatwhat": {f"little:{mia}": True, "cards_to_win:Ben": 3}},
        seen={"whatwhat": (f"lesson:{mia}", "card")},
    )


@pytest.mark.parametrize("stored", ["Mia", "mia"])
@pytest.mark.parametrize(
    ("game", "players"),
    [(None, ()), ("whatwhat", ()), ("whatwhat", ("Ana", "Ben")), ("wherewolf", ("Ana", "Mia"))],
)
def test_a_player_is_forgotten_wherever_she_is_and_nobody_else_is(game, players, stored):
    table = Hosted(*players, game=game, memory=household(stored))
    table.type("Ana: forget Mia" if players else "forget Mia")
    assert "mia for good" in table.view.prompt.text.lower() and stored in table.memory.names
    table.type("yes")
    assert table.memory.names == {"Ana", "Ben"}
    assert [name.lower() for name in table.forgets] == ["mia"]
    assert table.said("Done")


def test_a_no_forgets_nobody():
    table = Hosted("Ana", "Ben", memory=household())
    table.type("Ana: forget Mia", "no")
    assert (table.forgets, "Mia" in table.memory.regulars) == ([], True)


def test_a_yes_to_did_you_mean_is_not_yet_a_yes_to_erasing():
    table = Hosted("Ana", "Ben", memory=household())
    table.end(table.begin("Ana"), "forget me", 0.75)
    assert table.said("Did you mean")
    table.say("yes")
    assert (table.forgets, table.said("Forget Ana for good")) == ([], True)


def test_a_name_that_the_host_does_not_know_is_said_to_be_unknown():
    table = Hosted("Ana", "Ben", memory=household())
    table.type("Ana: forget Maya")
    assert table.said("I don't remember anyone called Maya")


def test_a_disk_that_cannot_be_written_is_not_called_done():
    table = Hosted(game=None, memory=household())
    table.disk_error = "The disk is read-only."
    table.type("forget Mia", "yes")
    assert "read-only" in table.lines[-2] and not table.said("Done")


@pytest.mark.parametrize(("reply", "forgets"), [("yes", ["Mia", None]), ("no", ["Mia"])])
def test_clips_that_name_nobody_are_offered_for_deletion(reply, forgets):
    table = Hosted(game=None, memory=household())
    table.unnamed_clips = 3
    table.type("forget Mia", "yes", reply)
    assert (table.forgets, table.asking) == (forgets, "game")


def test_a_clip_is_attributed_and_a_correction_attributes_it_again():
    table = Hosted("Ana", "Ben")
    table.say(table.winning, "Ana")
    assert table.attributed == {1: "Ana"}
    table.type("that was Ben", "yes")
    assert table.attributed == {1: "Ben"}


def test_neither_undo_nor_a_shelved_game_brings_a_forgotten_name_back():
    table = Hosted("Ana", "Ben", "Mia")
    table.type(f"Mia: {table.winning}", "drop Mia", "yes", "forget Mia", "yes", "undo")
    assert table.cards == {"Ana": 0, "Ben": 0, "Mystery Guest": 1}

    left = Hosted("Ana", "Mia")
    left.type(f"Mia: {left.winning}", "new game", "yes", "forget Mia", "yes", "resume")
    assert left.cards == {"Ana": 0, "Mystery Guest": 1}


def test_only_the_grown_up_forgets_someone_else():
    table = Hosted("Ana", "Ben", "Mia", grown_up="Ana")
    table.type("Ben: forget Mia", "Ben: yes", "Ben: yes")
    assert table.forgets == []
    table.type("Ben: forget me", "Ben: yes")
    assert table.forgets == ["Ben"]


def test_the_host_says_once_that_it_keeps_voices_and_can_be_told_not_to():
    table = Hosted("Ana", "Ben")
    for _ in range(3):
        table.say(table.winning, "Ana", voice=VOICE)
    table.send(Closed())
    later = Hosted("Ana", "Ben", memory=table.memory)
    later.type("pass", "don't remember our voices")
    assert sum("I keep your voice prints" in line for line in table.lines + later.lines) == 1
    assert not later.memory.keep_voices


def test_nothing_is_said_of_voices_that_are_not_kept():
    table = Hosted("Ana", "Ben", memory=replace(household(), keep_voices=False))
    table.type("pass")
    assert not table.said("voice prints")


def test_the_offer_to_resume_no_longer_names_her():
    earlier = Hosted("Ana", "Mia")
    earlier.send(Closed())
    table = Hosted(game=None, saved=earlier.saved())
    table.type("forget Mia", "yes")
    assert table.lines[-2].startswith("Done") and "Ana and Mystery Guest" in table.lines[-1]


def test_a_sleeping_host_takes_what_is_on_the_disk_now():
    table = Hosted(game=None, shelf=True, memory=household())
    table.send(Reloaded(household().without(["Mia"]), ()))
    table.say("hey game master", "what what")
    assert "Ana and Ben?" in table.view.prompt.text
    assert table.view.games[0].personal == {"cards_to_win:Ben": 3}
