"""Who is first, who spoke, and what the host asks when it is unsure."""

from dataclasses import replace

import pytest

from tests.support.hosted import Hosted, deck_of
from voicegm.core.events import Pressed
from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import Voice


def on_a_wrong_face(*players, **options):
    table = Hosted(*players, **options)
    while table.last("question")["face"] != "wrong":
        table.type("pass")
    return table


def test_the_sound_comes_before_the_host_asks_who_answered():
    table = Hosted("Ana", "Ben")
    table.say(table.winning)
    assert (table.cues[-1], table.last("verdict")["player"], table.asking) == ("win", None, "who")
    table.say("Ben")
    assert table.last("score")["cards"] == {"Ana": 0, "Ben": 1}


def test_a_name_beside_the_answer_needs_no_question():
    table = Hosted("Ana", "Ben")
    table.say(f"{table.winning}, Ana")
    assert table.cards == {"Ana": 1, "Ben": 0}
    assert not table.of("prompt")


def test_a_name_that_began_before_the_question_answers_it():
    table = Hosted("Ana", "Ben")
    answer, name = table.begin(), table.begin()
    table.end(answer, table.winning)
    table.end(name, "Ben")
    assert table.cards == {"Ana": 0, "Ben": 1}


def test_the_answer_that_started_first_wins_though_it_ends_last():
    table = Hosted("Ana", "Ben")
    word = table.winning
    slow = table.begin("Ana")
    table.wait(0.15)
    table.end(table.begin("Ben"), word)
    assert not table.of("verdict")
    table.end(slow, word)
    assert table.cards == {"Ana": 1, "Ben": 0}
    assert len(table.of("verdict")) == 1


def test_an_answer_that_began_in_time_is_heard_out():
    table = Hosted("Ana", "Ben")
    word = table.winning
    table.wait(9.8)
    answer = table.begin("Ben")
    table.wait(1)
    table.end(answer, word)
    assert table.cards["Ben"] == 1


def test_an_unsure_answer_keeps_its_place():
    table = Hosted("Ana", "Ben")
    word = table.winning
    first, second = table.begin("Ana"), table.begin("Ben")
    table.end(first, word, 0.4)
    table.end(second, word)
    assert table.asking == "answer"
    table.wait(3)
    table.say(word)
    assert table.cards == {"Ana": 1, "Ben": 0}


def test_when_nobody_confirms_the_next_answer_is_judged():
    table = Hosted("Ana", "Ben")
    word = table.winning
    first, second = table.begin("Ana"), table.begin("Ben")
    table.end(first, word, 0.4)
    table.end(second, word)
    table.wait(5)
    assert table.cards == {"Ana": 0, "Ben": 1}


def test_a_misheard_player_says_it_again():
    table = Hosted("Ana", "Ben")
    word = table.winning
    table.end(table.begin("Ana"), word, 0.4)
    table.say("no", word)
    assert table.cards == {"Ana": 1, "Ben": 0}


def test_a_broader_word_gets_which_kind():
    table = Hosted("Ana", "Ben", deck=deck_of("parrot"))
    while table.last("question")["face"] != "right":
        table.type("pass")
    table.type("Ana: bird")
    assert table.lines[-1] == "Which kind?"
    table.type("Ana: parrot")
    assert table.cards["Ana"] == 1


def test_the_tables_ruling_is_remembered_and_can_be_forgotten():
    table = on_a_wrong_face("Ana", "Ben")
    table.type("Ana: snorfle")
    assert table.asking == "ruling"
    table.type("yes")
    assert (table.cards["Ana"], table.memory.rulings) == (1, {"animal": {"snorfle": True}})

    later = on_a_wrong_face("Ana", "Ben", memory=table.memory)
    assert "snorfle" in later.listening.expectation.phrases
    later.type("Ben: snorfle")
    assert later.cards["Ben"] == 1
    later.type("list our rulings")
    assert later.said("snorfle is in")
    later.type("forget our rulings")
    assert later.memory.rulings and later.said("for good? That's 1 in all")
    later.type("yes")
    assert later.memory.rulings == {}


def test_pass_gives_up_the_question_even_while_the_host_is_asking():
    table = on_a_wrong_face("Ana", "Ben")
    asked = len(table.of("question"))
    table.type("Ana: snorfle", "pass")
    assert (len(table.of("question")), table.asking) == (asked + 1, None)


def test_the_host_does_not_take_its_own_words_for_a_command():
    table = Hosted("Ana", "Ben", slow=True)
    table.until("question")
    table.type("what can I say")
    table.say("undo", overlapped=True)
    assert [event["command"] for event in table.of("command")] == ["commands"]


@pytest.mark.parametrize(("probability", "cards"), [(0.5, 0), (0.95, 1)])
def test_a_name_said_over_the_question_must_be_plain(probability, cards):
    table = Hosted("Ana", "Ben", slow=True)
    table.until("question")
    table.wait(1.5)
    table.say(table.winning)
    table.end(table.begin(), "Ben", probability)
    assert table.cards["Ben"] == cards


def test_an_unclear_name_is_soon_asked_for_again():
    table = Hosted("Ana", "Ben")
    table.say(table.winning)
    table.end(table.begin(), "Ben", 0.25)
    table.wait(2)
    assert table.lines[-1] == "Say your name: Ana or Ben."


def test_a_key_says_who_answered():
    table = Hosted("Ana", "Ben")
    answer = table.begin()
    table.send(Pressed("buzz", "Ben"))
    table.end(answer, table.winning)
    assert table.cards == {"Ana": 0, "Ben": 1}


def voice(player):
    return Voice(tuple(float(place == player) for place in range(256)), (), 1.5)


def known_voices():
    return Memory({name: Regular(voices=(voice(n),) * 5) for n, name in enumerate(("Ana", "Ben"))})


def test_a_known_voice_is_named_and_the_table_can_correct_it():
    table = Hosted("Ana", "Ben", memory=known_voices())
    table.say(table.winning, voice=voice(0))
    assert (table.cards, table.of("prompt")) == ({"Ana": 1, "Ben": 0}, [])
    table.send(Pressed("claim", "Ben"))
    assert table.cards == {"Ana": 0, "Ben": 1}


def test_a_guess_from_the_voice_locks_nobody_out():
    table = Hosted("Ana", "Ben", memory=known_voices())
    word = table.winning
    table.say(table.losing, voice=voice(0))
    table.say(word, voice=voice(0))
    assert table.asking == "second_answer"
    table.say("no")
    assert table.cards["Ana"] == 1


def test_confirmed_answers_teach_the_voice_until_forget_me():
    table = Hosted("Ana", "Ben")
    table.say(table.winning, voice=voice(0))
    table.say("Ana")
    assert len(table.memory.regulars["Ana"].voices) == 1
    table.type("Ana: forget me", "yes")
    table.say(f"{table.winning} Ana", voice=replace(voice(0), seconds=1.0))
    assert "Ana" not in table.memory.regulars
