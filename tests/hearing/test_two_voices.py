"""Of two answers the earlier comes first, and one voice is never two."""

import numpy as np
import pytest

from tests.support.models import hear_clip
from tests.support.players import speak
from voicegm.core.events import Onset, Utterance
from voicegm.decision.policy import decide
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.listener import Listener
from voicegm.hearing.samples import frames_in
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.phrasebook import phrasebook

PLAYERS = ("Ana", "Ben", "Mia")
RULE = AttemptRule(AnswerReferee("animal", ("cow",), "wrong"), phrasebook(None, ()))
LENGTH = frames_in(2.5)


def at(seconds, text, voice):
    return np.pad(speak(text, voice) / 2, (frames_in(seconds), LENGTH))[:LENGTH]


def from_seat(sound, seat):
    """The voice is 12 dB down in the neighbours' microphones, but the room's echo is as loud in all."""
    responses = np.random.default_rng(seat).normal(size=(len(PLAYERS), 6000)) * np.exp(
        -np.arange(6000) / 1200
    )
    responses *= 0.4 / np.linalg.norm(responses, axis=1, keepdims=True)
    responses[:, 50] += 0.25
    responses[seat, 0] += 1
    wet = np.fft.irfft(np.fft.rfft(sound, 2 * LENGTH) * np.fft.rfft(responses, 2 * LENGTH))
    return wet.T[:LENGTH].astype(np.float32)


def answers(engines, sound, owners=()):
    listener = Listener(engines, sound.shape[1], owners)
    listener.expect(0, RULE.expectation(), since=0.0)
    events = listener.feed(sound, None, 0.0) + listener.flush()
    verdicts = {
        event.id: decide(event.heard, RULE).verdict for event in events if isinstance(event, Utterance)
    }
    onsets = sorted((event for event in events if isinstance(event, Onset)), key=lambda onset: onset.began)
    return [(onset.player, verdicts[onset.id].answer) for onset in onsets if verdicts[onset.id].heard]


def test_one_voice_in_every_microphone_is_one_attempt(engines):
    assert answers(engines, from_seat(at(0.5, "chicken", "flite-rms"), 1), PLAYERS) == [("Ben", "chicken")]


def test_with_a_microphone_each_both_are_heard_in_order(engines):
    sound = from_seat(at(0.5, "tiger", "flite-rms"), 2) + from_seat(at(0.65, "monkey", "flite-slt"), 0)
    assert answers(engines, sound, PLAYERS) == [("Mia", "tiger"), ("Ana", "monkey")]


@pytest.mark.parametrize(
    ("first", "second"), [("sheep", "elephant"), ("chicken", "lion"), ("monkey", "horse")]
)
@pytest.mark.parametrize("ears", ["engines", "whisper_alone"])
def test_on_one_microphone_the_earlier_is_heard(request, ears, first, second):
    sound = at(0.5, first, "flite-rms") + at(0.75, second, "flite-slt")
    if (ears, first) == ("whisper_alone", "sheep"):
        request.applymarker(pytest.mark.xfail(reason="Whisper alone cannot make out the covered word"))
    earlier, *_ = hear_clip(request.getfixturevalue(ears), sound, RULE.expectation())
    assert earlier.hypotheses[0].text == first


def test_a_later_word_that_drowns_an_earlier_one_is_not_taken_for_the_first(engines):
    sound = at(0.5, "cow", "flite-rms") + at(0.8, "monkey", "flite-slt")
    first, second = hear_clip(engines, sound, RULE.expectation())
    assert [each.hypotheses[0].text for each in (first, second)] == ["cow", "monkey"]
    assert [decide(each, RULE).verdict.kind == "accept" for each in (first, second)] == [False, True]


@pytest.mark.parametrize(
    ("word", "voice", "seconds"),
    [
        *(("crocodile", "flite-slt", seconds) for seconds in (1.5, 3.5, 5.5)),
        *(("sheep", "flite-rms", seconds) for seconds in (1.5, 3.5, 5.5)),
    ],
)
def test_a_word_over_unbroken_chatter_is_one_answer(whisper_alone, word, voice, seconds):
    remarks = ("could you pass me the butter and some bread", "we went down to the seaside last summer")
    chatter = sum(
        np.resize(speak(remark, other), 3 * LENGTH)
        for remark, other in zip(remarks, ("flite-awb", "flite-kal16"), strict=True)
    )
    sound = (
        np.pad(at(0.5, word, voice), (frames_in(seconds - 0.5), 2 * LENGTH))[: len(chatter)] + chatter / 20
    )
    heard = hear_clip(whisper_alone, sound, RULE.expectation())
    assert [each.crowd for each in heard if each.hypotheses and each.hypotheses[0].text == word] == [1]


def test_a_word_is_heard_over_a_distant_voice_that_never_stops(whisper_alone):
    story = speak("so then we took the bus to the station and got the train " * 4, "flite-rms", 1.2)
    word = np.pad(at(0.5, "crocodile", "flite-slt"), (frames_in(5.7), len(story)))[: len(story)]
    heard = hear_clip(whisper_alone, word + story / 20, RULE.expectation())
    assert [
        decide(each, RULE).verdict.answer for each in heard if decide(each, RULE).verdict.kind == "accept"
    ] == ["crocodile"]


@pytest.mark.xfail(reason="no trace of the second 'what' is heard, so the host repeats the question")
def test_the_shout_wins_though_others_cover_its_second_word(engines):
    rule = AttemptRule(AnswerReferee("animal", (), "right"), phrasebook(None, ()))
    others = at(0.75, "tiger", "flite-slt") + at(0.9, "lion", "flite-rms")
    first, *_ = hear_clip(engines, at(0.5, "What? What!", "flite-awb") + others, rule.expectation())
    assert first.crowd > 1
    assert decide(first, rule).verdict.kind == "accept"


def test_a_winner_is_reported_while_others_still_shout(engines):
    others = at(0.85, "hippopotamus", "flite-slt") + at(1.0, "a crocodile I think", "flite-awb")
    listener = Listener(engines)
    listener.expect(0, RULE.expectation(), since=0.0)
    sound = (at(0.5, "tiger", "flite-rms") + others)[: frames_in(1.5), np.newaxis]
    onset, utterance = listener.feed(sound, None, 0.0)
    assert (onset.began, decide(utterance.heard, RULE).verdict.answer) == (
        pytest.approx(0.5, abs=0.05),
        "tiger",
    )


def test_a_voice_as_loud_in_two_microphones_is_one_answer_by_nobody(engines):
    word = at(0.5, "chicken", "flite-rms")
    sound = np.column_stack([word, np.roll(word, 30), word / 3])
    assert answers(engines, sound, PLAYERS) == [(None, "chicken")]


def test_the_table_microphone_does_not_repeat_a_player_with_their_own(engines):
    sound = from_seat(at(0.5, "chicken", "flite-rms"), 1)
    assert answers(engines, sound, ("Ana", "Ben", None)) == [("Ben", "chicken")]


def test_a_loud_microphone_does_not_take_its_neighbours_answers(engines):
    said = [from_seat(at(0.5, word, "flite-rms"), 1) for word in ("tiger", "monkey", "chicken")]
    sound = np.concatenate(said) * np.float32([1.5, 0.5, 1])
    assert answers(engines, sound, PLAYERS)[-2:] == [("Ben", "monkey"), ("Ben", "chicken")]
