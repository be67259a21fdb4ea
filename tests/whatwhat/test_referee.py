import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicegm.cards.builtin import builtin_deck
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.referee import AnswerReferee, referee_for_case
from voicegm.language.categories import bare, category
from voicegm.language.inflect import singulars
from voicegm.language.rude import is_rude
from voicegm.language.sounds import common_words, homophones

NOT_ELEPHANT = AnswerReferee("animal", ("elephant",), "wrong")


def rule(name, answers, asks, text, **options):
    return AnswerReferee(name, tuple(filter(None, answers.split("|"))), asks, **options).rule(text)


@pytest.mark.parametrize(
    ("name", "answers", "text", "on_right", "on_wrong"),
    [
        ("animal", "dog", "doggies", "accept", "reject"),
        ("animal", "dog", "puppy", "accept", "reject"),
        ("animal", "dog", "mammal", "ask", "reject"),
        ("animal", "dog", "an animal", "ask", "reject"),
        ("animal", "dog", "cat", "reject", "accept"),
        ("animal", "dog", "hot dog", "reject", "reject"),
        ("animal", "dog", "door", "reject", "reject"),
        ("animal", "dog", "what what", "reject", "reject"),
        ("animal", "dog", "zorblax", "ask", "ask"),
        ("animal", "horse", "house", "reject", "reject"),
        ("animal", "bear", "pear", "reject", "reject"),
        ("animal", "bear", "beer", "reject", "reject"),
        ("animal", "bear", "bare", "accept", "reject"),
        ("animal", "pig", "guinea pig", "reject", "accept"),
        ("animal", "giraffe", "girafe", "accept", "reject"),
        ("animal", "parrot", "carot", "reject", "reject"),
        ("animal", "", "chicken", "reject", "reject"),
        ("animal", "", "zorblax", "reject", "reject"),
        ("clothing", "top hat|hat", "hat", "accept", "reject"),
        ("clothing", "top hat|hat", "cowboy hat", "reject", "accept"),
        ("clothing", "hat", "clothes", "ask", "reject"),
        ("fruit", "apple", "pair", "reject", "accept"),
        ("number", "3", "pear", "reject", "reject"),
        ("number", "3", "twenty-three", "reject", "accept"),
        ("number", "101", "a hundred and one", "accept", "reject"),
        ("number", "3", "7,654,321", "reject", "accept"),
        ("occupation", "dentist", "window", "reject", "ask"),
        ("place", "The Moon", "on the moon", "accept", "reject"),
        ("pets", "dog", "poodle", "accept", "reject"),
        ("pets", "dog", "cat", "reject", "ask"),
        ("direction", "up", "it's up", "accept", "reject"),
        ("reason", "because it is late", "Because it is late!", "accept", "reject"),
    ],
)
def test_both_faces(name, answers, text, on_right, on_wrong):
    assert [rule(name, answers, asks, text).kind for asks in ("right", "wrong")] == [on_right, on_wrong]


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("animal", "It's a big chicken!", "chicken"),
        ("animal", "I think it's a, um, chicken", "chicken"),
        ("animal", "is it a very big hairy spider", "spider"),
        ("animal", "the dog is", "dog"),
        ("animal", "the dog is juggling", "dog"),
        ("animal", "a dog in a hat", "dog"),
        ("animal", "no chicken", "chicken"),
        ("animal", "chicken chicken chicken", "chicken"),
        ("animal", "Chicken! That's what I say.", "chicken"),
        ("animal", "cat no wait dog", "cat"),
        ("animal", "cat dog horse", "cat"),
        ("animal", "Carrot, chicken", "carrot"),
        ("animal", "a T. rex", "t rex"),
        ("animal", "caaaat", "cat"),
        ("clothing", "he is wearing a hat", "hat"),
        ("clothing", "a pair of socks", "sock"),
        ("colour", "a red car", "red"),
        ("colour", "the car is red", "red"),
        ("colour", "the red one", "red"),
        ("food", "a banana cake", "cake"),
        ("food", "fish and chips", "fish and chips"),
        ("fruit", "the octopus is juggling three pineapples", "pineapple"),
        ("number", "three pineapples", "three"),
        ("number", "there are 5 of them", "five"),
        ("vehicle", "a flying saucer", "flying saucer"),
        ("weather", "it's raining", "raining"),
    ],
)
def test_the_answer_is_found_among_other_words(name, text, answer):
    assert rule(name, "zzyzx", "wrong", text).answer == answer


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        *(("one, two", "two"), ("one, no, two", "one"), ("two, three", "two"), ("one, two, free", "three")),
        ("one too many", "one"),
        (" ".join(map(str, range(1, 23))), "twenty two"),
    ],
)
def test_only_counting_up_from_one_ends_on_the_last_number(text, answer):
    assert rule("number", "nine", "right", text).answer == answer


@pytest.mark.parametrize("text", ["", "?!", "oh no", "hahaha", "[laughter]", "what is that", "dog " * 500])
def test_words_that_name_nothing_are_no_answer(text):
    assert rule("animal", "cat", "wrong", text).kind == "ignore"


@pytest.mark.parametrize(
    ("answer", "text", "kind"),
    [
        *(("rabbit", "wabbit", "accept"), ("hospital", "hostipal", "accept"), ("ring", "wing", "reject")),
        *(("lamb", "ram", "reject"), ("mouse", "moose", "reject"), ("thief", "fief", "accept")),
    ],
)
def test_a_childs_sounds_are_heard_but_no_listed_word_becomes_another(answer, text, kind):
    assert rule("thing", answer, "right", text).kind == kind


@pytest.mark.parametrize(
    "text", ["what", "what? what did you say?", "elephant, no, what what", "so what, what is it"]
)
def test_a_question_or_a_second_answer_is_not_the_shout(text):
    assert rule("animal", "", "right", text).kind != "accept"


@pytest.mark.parametrize("asks", ["right", "wrong"])
@pytest.mark.parametrize(
    "text",
    [
        "What? What!",
        "what what what",
        "wat wat",
        "watt watt",
        "Whaaat, um, whaaat",
        "whatwhat",
        "what what there's no cat",
        "there's no hippo, what what",
        "no, what what",
        "that's a what what question",
    ],
)
def test_the_shout_wins_a_nonsense_question(asks, text):
    assert rule("animal", "", asks, text).kind == "accept"


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("animal", "carrots", "a carrot is no animal"),
        ("animal", "red", "red is no animal"),
        ("animal", "rice", "rice is no animal"),
        ("animal", "scissors", "scissors are no animal"),
        ("animal", "the moon", "the moon is no animal"),
        ("animal", "Mars", "mars is no animal"),
        ("furniture", "owl", "an owl is no piece of furniture"),
        ("animal", "unicorn", "a unicorn is an animal, and perfectly wrong"),
    ],
)
def test_reasons_are_grammatical(name, text, reason):
    assert rule(name, "zzyzx", "wrong", text).reason == reason


def test_an_unlisted_word_goes_to_the_table():
    doubt = rule("Animals", "cat", "wrong", "it's a zorblax").doubt
    assert (doubt.kind, doubt.question, doubt.topic) == ("ruling", "Is a zorblax an animal?", "animal")
    assert (doubt.if_yes.kind, doubt.if_no.kind) == ("accept", "reject")


@pytest.mark.parametrize(("text", "kind"), [("zorblax", "ruling"), ("bird", "narrow")])
def test_a_question_on_a_right_face_gives_nothing_away(text, kind):
    verdict = rule("animal", "parrot", "right", text)
    assert verdict.doubt.kind == kind
    assert "parrot" not in verdict.doubt.question + verdict.reason


def test_a_wrong_answer_that_has_won_is_used_up():
    kinds = [rule("animal", "cat", "wrong", text, used=("rabbit",)).kind for text in ("bunnies", "horse")]
    assert kinds == ["reject", "accept"]
    assert rule("animal", "rabbit", "right", "rabbit", used=("rabbit",)).kind == "accept"


def test_a_decks_own_members_win():
    assert rule("Spell", "lumos", "wrong", "accio", extra={"spells": ("Accio",)}).kind == "accept"


def test_swearing_is_never_echoed_and_spoils_no_answer():
    verdict = NOT_ELEPHANT.rule("a fucking chicken")
    assert (verdict.kind, verdict.heard) == ("accept", "a bleep chicken")


def test_no_real_word_is_bent_into_another():
    for word in common_words(5000):
        verdict = NOT_ELEPHANT.rule(word)
        forms = {form for each in (word, *homophones(word)) for form in (each, *singulars(each))}
        assert (
            not verdict.answer
            or verdict.answer.replace(" ", "") in {form.replace("'", "") for form in forms} | forms
        )


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(
        st.sampled_from(["the", "is", "of", "no", "what", "dog", "2", ",", "shit", "and"])
        | st.text(max_size=6),
        max_size=7,
    )
)
def test_any_text_gets_a_polite_verdict(parts):
    verdict = NOT_ELEPHANT.rule(" ".join(parts))
    assert verdict.reason
    assert not is_rude(f"{verdict.heard}. {verdict.reason}")
    assert (verdict.kind == "ask") == (verdict.doubt is not None)


def test_the_expectation_holds_members_plurals_answers_and_the_shout():
    expected = AnswerReferee("animal", ("The Gruffalo",), "wrong").expectation()
    assert (expected.kind, expected.favoured) == ("answer", ("gruffalo",))
    assert {"dog", "dogs", "doggy", "mice", "gruffalo", "what what"} <= set(expected.phrases)
    assert all(0 < prior <= 1 for prior in expected.phrases.values())


def test_a_referee_survives_pickling_and_being_saved_as_a_case():
    assert (
        pickle.loads(pickle.dumps(NOT_ELEPHANT)) == NOT_ELEPHANT == referee_for_case(NOT_ELEPHANT.as_case())
    )


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("category", None),
        ("category", " "),
        ("answers", "cat"),
        ("answers", [3]),
        ("answers", ["?"]),
        ("face", ["x"]),
    ],
)
def test_a_malformed_case_names_its_field(field, value):
    with pytest.raises(UserError, match=f'"{field}"'):
        referee_for_case({**NOT_ELEPHANT.as_case(), field: value})


def test_every_built_in_answer_is_listed_and_wins_only_on_a_right_face():
    for name, answers in {(q.category, q.answers) for card in builtin_deck().cards for q in card.questions}:
        for answer in answers:
            assert bare(answer) in category(name)
            kinds = [
                AnswerReferee(name, answers, asks).rule(f"it's {answer}").kind for asks in ("right", "wrong")
            ]
            assert kinds == ["accept", "reject"], answer
