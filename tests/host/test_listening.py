"""What the host does with each kind of meaning."""

from dataclasses import replace

from tests.support.hosted import Hosted
from tests.support.wherewolf import fitting
from voicegm.core.memory import Memory, Regular
from voicegm.core.options import LITTLE, personal


def commands(table):
    return [event["command"] for event in table.of("command")]


def asked_to_rule():
    table = Hosted("Ana", "Ben")
    while table.last("question")["face"] != "wrong":
        table.type("skip")
    table.type("Ana: zorblax")
    assert table.asking == "ruling"
    return table


def test_not_knowing_stores_no_ruling():
    table = asked_to_rule()
    table.type("I'm not sure")
    assert (table.asking, table.memory.rulings, table.cards["Ana"]) == (None, {}, 0)


def test_a_reply_in_the_questions_own_words_is_a_ruling():
    table = asked_to_rule()
    table.type("a zorblax is an animal")
    assert (table.memory.rulings, table.cards["Ana"]) == ({"animal": {"zorblax": True}}, 1)


def test_told_what_not_to_do_the_host_agrees_and_does_nothing():
    table = Hosted("Ana", "Ben")
    table.say("game master, don't skip")
    assert (commands(table), len(table.of("question")), table.lines[-1]) == ([], 1, "All right, I won't.")


def test_words_after_the_hosts_name_alone_get_a_reply():
    table = Hosted("Ana", "Ben")
    table.say("game master", "sing a song")
    assert commands(table) == ["attention", "cannot"]


def test_an_unsure_request_waits_for_a_yes():
    table = Hosted("Ana", "Ben", "Mia")
    table.say("remove Ben", probability=0.75)
    assert (table.lines[-1], commands(table)) == ("Did you mean: drop Ben?", [])
    table.say("yes")
    assert set(table.cards) == {"Ana", "Mia"}


def test_keep_playing_declines_to_quit():
    table = Hosted("Ana", "Ben")
    table.say("we're done", "no, don't stop")
    assert (table.asking, table.exited) == (None, False)


def test_an_age_at_the_roll_call_makes_it_easier_for_a_small_child_only():
    table = Hosted()
    table.say("I'm Mia and I'm five", "Ben, I'm twelve", "that's everyone", "no")
    options = table.memory.options["whatwhat"]
    assert table.last("game_start")["players"] == ("Mia", "Ben")
    assert [options.get(personal(LITTLE, name), False) for name in ("Mia", "Ben")] == [True, False]


def test_part_of_a_name_finds_a_regular_and_a_typist():
    table = Hosted(memory=replace(Memory(), regulars={"Grandma Jo": Regular()}))
    table.say("Grandma", "Dick", "that's everyone", "no")
    table.type(f"Jo: {table.winning}")
    assert table.cards == {"Grandma Jo": 1, "Dick": 0}
    assert not table.said("bleep")


def test_a_better_part_turns_a_token_down():
    table = Hosted("Ana", "Ben", game="wherewolf")
    letters = table.last("part")["letters"]
    table.say(fitting(letters, "who", "old"))
    assert table.asking == "token"
    table.say(fitting(letters, "who"))
    assert (table.asking, table.last("part")["part"], table.last("verdict")["verdict"]) == (
        None,
        "what",
        "accept",
    )
