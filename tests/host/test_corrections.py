"""The table puts the referee right, and only the ruling that it means changes."""

import pytest

from tests.support.hosted import Hosted, deck_of
from tests.support.wherewolf import NAMES, fitting
from voicegm.core.events import Pressed, Recovered, Trouble
from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import Voice


@pytest.fixture
def table():
    return Hosted("Ana", "Ben", "Mia")


def held(table):
    return {player: cards for player, cards in table.cards.items() if cards}


def on_face(table, face):
    while table.last("question")["face"] != face:
        table.type("pass")
    return table


@pytest.mark.parametrize(
    ("correction", "corrected"),
    [("that doesn't count", {}), ("Ana: that was Ben", {"Ben": 1}), ("Ben: that was me", {})],
)
def test_undoing_a_correction_returns_the_card_to_where_it_was(table, correction, corrected):
    table.type(f"Ana: {table.winning}", correction)
    assert held(table) == corrected
    table.type("undo")
    assert held(table) == {"Ana": 1}
    assert table.last("score")["cards"]["Ana"] == 1
    table.type("undo")
    assert held(table) == {}


def test_undoing_that_counts_gives_the_card_back_to_the_later_answer(table):
    word = table.winning
    table.type(f"Ana: {table.losing}", f"Ben: {word}", "that counts")
    assert held(table) == {"Ana": 1}
    table.type("undo")
    assert held(table) == {"Ben": 1}


@pytest.mark.parametrize("correction", ["that doesn't count", "Ana: that was Ben", "Ben: that was me"])
def test_a_correction_made_twice_leaves_the_card_before_alone(table, correction):
    table.type(f"Mia: {table.winning}")
    table.type(f"Ana: {table.winning}", correction)
    once, entries = held(table), table.state.ledger.entries
    table.type(correction)
    assert (held(table), table.state.ledger.entries) == (once, entries)
    assert once["Mia"] == 1


def test_that_counts_twice_does_not_reach_an_earlier_miss(table):
    table.type(f"Ana: {table.losing}", f"Ben: {table.losing}", "that counts", "that counts")
    assert held(table) == {"Ben": 1}


def test_the_host_says_which_ruling_it_took(table):
    word, before = table.losing, len(table.lines)
    table.type(f"Ana: {word}", "that counts")
    assert table.said(f"{word}, from Ana", before)


def known_voices():
    voices = [Voice(tuple(float(place == n) for place in range(256)), (), 1.5) for n in range(2)]
    return voices, Memory({name: Regular(voices=(voices[n],) * 5) for n, name in enumerate(("Ana", "Ben"))})


def test_a_claim_moves_a_guessed_card_and_replays_a_certain_one():
    voices, memory = known_voices()
    table = Hosted("Ana", "Ben", memory=memory)
    table.say(table.winning, voice=voices[0])
    assert not table.view.rulings[-1].replays
    table.press("claim", "Ben")
    assert (held(table), table.view.rulings[-1].replays) == ({"Ben": 1}, True)
    table.press("claim", "Ana")
    assert (held(table), table.said("photo finish")) == ({}, True)


def test_a_claim_in_a_voice_like_the_winners_is_asked_about():
    voices, memory = known_voices()
    table = Hosted("Ana", "Ben", memory=memory)
    table.say(table.winning, "that was me", voice=voices[0])
    table.say("Ben")
    assert held(table) == {"Ben": 1}


def test_that_counts_awards_the_second_answer_that_is_on_show(table):
    word = table.winning
    table.type(f"Ana: {table.losing}", f"Ben: {table.losing}", f"Ana: {word}")
    assert (table.view.rulings[-1].text, table.view.rulings[-1].player) == (word, "Ana")
    table.type("that counts")
    assert (held(table), table.last("verdict")["heard"]) == ({"Ana": 1}, word)


def test_that_counts_awards_the_answer_that_came_before_the_chime():
    table = Hosted("Ana", "Ben", "Mia", options={"head_start:Mia": True, "head_start:Ben": True})
    table.type(f"Mia: {table.losing}", f"Ana: {table.winning}")
    table.press("counts")
    assert held(table) == {"Ana": 1}


def test_table_talk_is_never_awarded(table):
    table.type("Ben: I need the toilet", "that counts")
    assert (held(table), table.view.rulings, table.asking) == ({}, (), None)
    table.type(f"Ana: {table.losing}", "Ben: I need the toilet", "that counts")
    assert held(table) == {"Ana": 1}


def test_fitting_words_that_passed_as_talk_stay_open_to_that_counts():
    table = on_face(Hosted("Ana", "Ben"), "wrong")
    table.type("Ana: cat", "Ben: did anyone remember to feed the dog this morning", "Ana: where is my drink")
    assert held(table) == {}
    table.type("that counts")
    assert held(table) == {"Ben": 1}


def test_an_answer_too_unclear_to_rule_on_can_be_allowed(table):
    table.end(table.begin("Ben"), table.winning, 0.1)
    assert not table.of("verdict")
    table.say("that counts")
    assert held(table) == {"Ben": 1}


@pytest.mark.parametrize(("correction", "ben"), [("that counts", 1), ("that doesn't count", 0), ("undo", 0)])
def test_an_overrule_while_the_host_asks_for_the_answer_again_means_that_answer(correction, ben):
    table = on_face(Hosted("Ana", "Ben", deck=deck_of("parrot")), "right")
    table.type("Ana: parrot")
    on_face(table, "right").type("Ben: bird")
    assert table.asking == "answer"
    table.type(correction)
    assert (table.cards, table.asking) == ({"Ana": 1, "Ben": ben}, None)


def test_a_correction_that_would_erase_later_play_is_asked_about(table):
    table.type(f"Ana: {table.winning}")
    table.type(f"Ben: {table.losing}", "that doesn't count")
    assert (table.asking, held(table)) == ("confirm", {"Ana": 1})
    table.type("no")
    assert held(table) == {"Ana": 1}
    table.type("that doesn't count", "yes")
    assert held(table) == {}


def test_a_button_changes_only_the_ruling_that_it_names(table):
    table.type(f"Ana: {table.losing}")
    stale = table.view.rulings[-1].id
    table.type(f"Ben: {table.losing}")
    table.send(Pressed("counts", None, stale))
    assert held(table) == {"Ana": 1}


@pytest.mark.parametrize("command", ["undo", "not_counts"])
def test_the_same_press_arriving_twice_acts_once(table, command):
    table.type(f"Mia: {table.winning}")
    table.type(f"Ana: {table.winning}")
    table.send(table.press(command))
    assert held(table) == {"Mia": 1}


def test_undoing_a_correction_forgets_what_it_taught():
    table = on_face(Hosted("Ana", "Ben"), "wrong")
    table.type("Ana: snorfle", "no", "that counts")
    assert table.memory.rulings == {"animal": {"snorfle": True}}
    table.type("undo")
    assert table.memory.rulings == {"animal": {"snorfle": False}}


@pytest.mark.parametrize("reply", ["yes", "no"])
def test_undoing_a_ruling_on_a_word_forgets_it(reply):
    table = on_face(Hosted("Ana", "Ben"), "wrong")
    table.type("Ana: snorfle", reply, "undo")
    assert (table.memory.rulings, held(table)) == ({}, {})


@pytest.mark.parametrize(("reply", "holder"), [("yes", "Ben"), ("no", "Ana")])
def test_a_card_that_is_certainly_anas_is_not_given_away_unasked(table, reply, holder):
    table.type(f"Ana: {table.winning}", "Ben: that was Ben")
    assert (table.asking, held(table)) == ("confirm", {"Ana": 1})
    table.type(reply)
    assert held(table) == {holder: 1}


def test_the_buttons_give_a_card_away_and_allow_an_earlier_miss(table):
    table.type(f"Mia: {table.losing}", f"Ana: {table.winning}")
    miss, win = table.view.rulings
    table.send(Pressed("credit", "Ana", win.id, about="Ben"))
    assert held(table) == {"Ben": 1}
    table.send(Pressed("counts", None, miss.id))
    assert held(table) == {"Mia": 1}


def test_an_answer_out_of_turn_that_counts_wins_for_whoever_gave_it():
    table = Hosted("Ana", "Ben", options={"turns": True})
    table.type(f"Ben: {table.winning}", "that counts")
    assert held(table) == {"Ben": 1}


@pytest.mark.parametrize("correction", ["undo", "Ana: that was me", "that doesn't count"])
def test_a_correction_does_not_use_up_a_short_quiz(correction):
    table = Hosted("Ana", "Ben", deck=deck_of("cat", cards=3, category="", each=1))
    table.type("Ana: cat", "Ben: cat", correction)
    assert (table.view.stage, held(table)) == ("playing", {"Ana": 1})


@pytest.mark.parametrize("overrule", ["undo", "that doesn't count", "Ana: that was Ben"])
def test_an_overrule_does_not_end_a_pause(table, overrule):
    table.type(f"Ana: {table.winning}", "pause")
    asked = len(table.of("question"))
    table.type(overrule)
    table.wait(60)
    assert (table.view.stage, len(table.of("question"))) == ("paused", asked)
    assert table.last("score")["cards"]["Ana"] == 0
    table.type("resume")
    assert len(table.of("question")) == asked + 1


def test_a_microphone_glitch_does_not_end_a_pause(table):
    table.type("pause")
    table.send(Trouble("The microphone is unplugged.", deaf=True))
    table.send(Recovered())
    table.wait(60)
    assert (table.view.stage, table.view.trouble, len(table.of("question"))) == ("paused", "", 1)


class Chase(Hosted):
    def __init__(self):
        super().__init__(*NAMES[:4], game="wherewolf")

    def give(self, between="", by=None, part=None):
        due = self.last("part")
        self.type(f"{by or due['player']}: {fitting(due['letters'], part or due['part'], between)}")

    @property
    def due(self):
        return self.last("part")["part"]

    @property
    def tokens(self):
        return self.cards["tokens"]


@pytest.fixture
def chase():
    table = Chase()
    table.type(f"{NAMES[0]}: nine nimble nuns" if table.last("part")["letters"] != "NN" else "Ana: odd owls")
    table.give()
    return table


def test_wherewolf_does_not_count_takes_the_part_that_a_token_bought(chase):
    chase.give("very old")
    chase.type("yes")
    assert (chase.due, chase.tokens) == ("where", 2)
    chase.type("that doesn't count")
    assert (chase.due, chase.tokens) == ("what", 3)
    chase.type("undo")
    assert (chase.due, chase.tokens) == ("where", 2)


def test_wherewolf_that_counts_after_a_token_keeps_the_part_and_returns_the_token(chase):
    chase.give("very old")
    chase.type("yes", "that counts")
    assert (chase.due, chase.tokens) == ("where", 3)


def test_wherewolf_an_overrule_after_help_erases_nothing_unasked(chase):
    chase.type(f"{NAMES[1]}: help me", "yes")
    state = chase.state.match.state
    chase.type("that counts")
    assert (chase.state.match.state, chase.asking) == (state, None)
    chase.type("that doesn't count")
    assert (chase.state.match.state, chase.asking) == (state, "confirm")


def test_explain_at_the_games_own_question_is_the_games_to_answer(chase):
    chase.give("very old")
    before = len(chase.lines)
    chase.type("I don't understand")
    coaching, question = chase.lines[before:]
    assert "token" in coaching and (question, chase.asking) == (chase.lines[before - 1], "token")


def test_wherewolf_an_overrule_means_the_out_of_turn_part(chase):
    chase.give(by=NAMES[2])
    chase.type("that doesn't count")
    assert (chase.due, chase.asking) == ("what", None)
    chase.type("that counts")
    assert chase.due == "where"


@pytest.mark.parametrize("correction", ["undo", "that doesn't count"])
def test_wherewolf_words_joined_to_a_part_are_taken_back_alone(chase, correction):
    before = chase.state.match.state.parts
    chase.type(f"{NAMES[0]}: with a red hat")
    assert chase.state.match.state.parts != before
    chase.type(correction)
    assert (chase.state.match.state.parts, chase.due) == (before, "what")
    assert "with a red hat" in " ".join(chase.lines[-4:])
