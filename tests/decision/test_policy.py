"""Which action the costs choose for given chances."""

from collections import defaultdict
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.situations import roll_call
from voicegm.core.speech import Heard, Hypothesis
from voicegm.decision.cases import situation_for, verdict_on
from voicegm.decision.costs import COSTS
from voicegm.decision.policy import Speaker, decide, decide_turns
from voicegm.games.registry import GAMES
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import YES_NO, ReplyRule, wordings_of


def question(face, category="animal", answers=("lion",)):
    box = GAMES["whatwhat"]
    referee = box.case({"category": category, "answers": list(answers), "face": face})
    return situation_for(referee, ("Ana", "Ben"), box)


RIGHT, WRONG = question("right"), question("wrong")
YES_OR_NO = ReplyRule(wordings_of(YES_NO), phrasebook())


def heard(chances, **more):
    ranked = sorted(chances.items(), key=lambda each: -each[1])
    return Heard(tuple(Hypothesis(*each) for each in ranked), **more)


def crowd(*turns):
    return [heard(chances, crowd=len(turns), place=place) for place, chances in enumerate(turns)]


@pytest.mark.parametrize("text", ["camel", "carrot", "lion", "pause", "hmm", "zorblat"])
def test_plain_typed_text_gets_its_referees_verdict(text):
    assert decide(Heard.exactly(text), WRONG).verdict.kind == WRONG(text).kind


@pytest.mark.parametrize(
    ("chances", "action", "kind"),
    [
        ({}, "ignore", "ignore"),
        ({"camel": 0.95, "carrot": 0.05}, "act", "accept"),
        ({"camel": 0.48, "llama": 0.48}, "act", "accept"),
        ({"carrot": 0.45, "leek": 0.45}, "act", "reject"),
        ({"camel": 0.7, "carrot": 0.25}, "confirm", "ask"),
        ({"carrot": 0.6, "camel": 0.35}, "repeat", "ask"),
        ({"carrot": 0.3}, "ignore", "ignore"),
        ({"camel": 0.05}, "ignore", "ignore"),
        ({"pause": 0.3, "score": 0.3}, "ignore", "ignore"),
        ({"pause": 0.75}, "act", "command"),
        ({"drop ben": 0.75}, "confirm", "ask"),
        ({"drop ben": 0.97}, "act", "command"),
    ],
)
def test_chances_are_pooled_by_outcome(chances, action, kind):
    decision = decide(heard(chances), WRONG)
    assert (decision.action, decision.verdict.kind) == (action, kind)


def test_a_confirmation_carries_the_win_that_a_yes_gives():
    doubt = decide(heard({"camel": 0.7, "carrot": 0.25}), WRONG).verdict.doubt
    assert (doubt.question, doubt.if_yes.kind) == ("Was that camel?", "accept")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.floats(0.001, 1), min_size=4, max_size=4))
def test_a_first_guess_never_gives_the_right_answer_away(weights):
    right, wrong, unclear, _ = (each / sum(weights) for each in weights)
    verdict = decide(heard({"lion": right, "camel": wrong}, unclear=unclear), RIGHT).verdict
    assert verdict.kind == "accept" or "lion" not in repr(verdict)


def test_an_answer_that_was_not_made_out_is_asked_for_and_talk_is_not():
    assert decide(heard({"camel": 0.05}, unclear=0.85), WRONG).action == "repeat"
    assert decide(heard({"camel": 0.05}, unclear=0.05), WRONG).action == "ignore"


def test_words_that_may_be_talk_are_asked_about_as_such_and_a_no_ends_it(monkeypatch):
    monkeypatch.setattr("voicegm.interpret.intent.chances", lambda *_: defaultdict(lambda: 0.55))
    box = GAMES["wherewolf"]
    part = replace(situation_for(box.case({"letters": "TK", "part": "where"}), box=box), turn="Ben")
    doubt = decide(Heard.exactly("in the kitchen again"), part).verdict.doubt
    assert (doubt.question, doubt.if_yes.kind, doubt.if_no.kind) == (
        "Is that your where, Ben?",
        "accept",
        "ignore",
    )


def test_a_denied_guess_is_not_made_again():
    unsure = heard({"camel": 0.7, "carrot": 0.25})
    assert decide_turns([Speaker(unsure, asked=1, denied=("camel",))], WRONG)[0].action != "confirm"


def test_words_passed_over_stay_open_to_the_table():
    assert decide(heard({"camel": 0.2}), WRONG).passed_over.answer == "camel"


def test_a_dearer_wrong_card_turns_an_accept_into_a_question():
    likely = heard({"camel": 0.92})
    assert decide(likely, WRONG).action == "act"
    assert decide(likely, WRONG, costs=replace(COSTS, wrong_card=100)).action == "confirm"


@pytest.mark.parametrize(("chance", "action"), [(0.48, "act"), (0.3, "ignore")])
def test_a_name_at_the_roll_call_needs_less_than_a_reply(chance, action):
    assert decide(heard({"I'm Tom": chance}), roll_call()).action == action


def test_opposite_replies_do_not_add_up():
    assert decide(heard({"yes": 0.45, "yeah": 0.45}), YES_OR_NO).verdict.answer == "yes"
    assert decide(heard({"yes": 0.45, "no": 0.45}), YES_OR_NO).action == "ignore"


@pytest.mark.parametrize(
    ("turns", "actions"),
    [
        ([{"lion": 0.97}, {"lion": 0.99}], ["act"]),
        ([{"camel": 0.99}, {"lion": 0.99}], ["act", "act"]),
        ([{"camel": 0.5, "lion": 0.45}, {"lion": 0.99}], ["ask_first"]),
        ([{"camel": 0.98}, {"lion": 0.45}, {"pig": 0.98}], ["act", "ask_first"]),
        ([{"camel": 0.05}, {"lion": 0.05}], ["ignore", "ignore"]),
    ],
)
def test_a_crowd_is_decided_in_the_order_in_which_it_spoke(turns, actions):
    assert [each.action for each in decide_turns([*map(Speaker, crowd(*turns))], RIGHT)] == actions


@pytest.mark.parametrize(("identified", "action"), [(0.95, "act"), (0.5, "ask_who")])
def test_a_winner_is_named_only_when_that_costs_less_than_asking(identified, action):
    assert decide_turns([Speaker(heard({"lion": 0.99}), identified)], RIGHT)[0].action == action


def test_a_clip_gets_the_first_verdict_that_is_not_ignore():
    assert verdict_on([], RIGHT).kind == "ignore"
    assert verdict_on([heard({"hmm": 0.9}), *crowd({"camel": 0.99}, {"lion": 0.99})], RIGHT).kind == "reject"


@pytest.mark.parametrize(("rival", "kind"), [("a best full sailor", "accept"), ("a dashing tailor", "ask")])
def test_a_doubt_about_a_token_is_less_worth_a_question_than_one_about_the_letters(rival, kind):
    part = situation_for(PartReferee("BS", "who", ()), box=GAMES["wherewolf"])
    assert decide(heard({"a bashful sailor": 0.8, rival: 0.2}), part).verdict.kind == kind
