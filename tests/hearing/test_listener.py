"""Where utterances begin and end, and whose they are."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

from tests.support.players import speak
from voicegm.core.events import Onset, Utterance
from voicegm.core.speech import SAMPLE_RATE, Expectation
from voicegm.decision.cases import situation_for
from voicegm.decision.policy import decide
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.decode.dispatch import Recognition
from voicegm.hearing.listener import Listener, follow_clip
from voicegm.hearing.samples import frames_in, silence
from voicegm.hearing.segment.speech import Result

BLOCK = 320
WRONG_ANIMAL = situation_for(AnswerReferee("animal", ("elephant",), "wrong")).expectation()
NONSENSE = situation_for(AnswerReferee("animal", (), "right")).expectation()


def scene(seconds, *lines):
    """Each line is a start in seconds and its samples."""
    sound = silence(seconds)
    for start, samples in lines:
        sound[frames_in(start) : frames_in(start) + len(samples)] += samples
    return sound


def play(listener, sound, block=BLOCK):
    """Each event, with the time at which it was reported."""
    sound = sound.reshape(len(sound), -1)
    return [
        (event, (at + block) / SAMPLE_RATE)
        for at in range(0, len(sound), block)
        for event in listener.feed(sound[at : at + block], None, at / SAMPLE_RATE)
    ]


def listening(engines, expectation=WRONG_ANIMAL, **options):
    listener = Listener(engines, **options)
    listener.expect(7, expectation, since=0.0)
    return listener


def texts(events):
    heard = [event.heard for event, _ in events if isinstance(event, Utterance)]
    return [each.hypotheses[0].text for each in heard if each.hypotheses]


@pytest.mark.parametrize(
    ("pause", "gain", "verdict"), [(0.8, 1, "ask"), (1.5, 1, "accept"), (0.8, 4, "accept")]
)
def test_a_word_that_trails_talk_is_doubted_unless_it_is_late_or_loud(engines, pause, gain, verdict):
    talk = speak("yesterday we all went to look at the") / 4
    sound = scene(6, (0.5, talk), (0.5 + len(talk) / SAMPLE_RATE + pause, gain * speak("monkey") / 4))
    last, _ = play(listening(engines), sound)[-1]
    assert decide(last.heard, WRONG_ANIMAL.rule).verdict.kind == verdict


def test_an_answer_is_announced_at_once_and_released_after_the_pause(engines):
    word = speak("monkey")
    end = 1 + len(word) / SAMPLE_RATE
    kept = {}
    events = play(listening(engines, keep=kept.__setitem__, first_id=40), scene(3, (1, word)))
    (onset, announced), (utterance, released) = events
    assert onset == Onset(40, pytest.approx(1, abs=0.02), 7)
    assert announced < 1.25
    assert (utterance.id, texts(events)) == (40, ["monkey"])
    assert utterance.ended == pytest.approx(end, abs=0.1)
    assert end + 0.1 < released < end + 0.3
    assert len(kept[40]) > len(word)


def test_the_size_of_the_blocks_changes_nothing(whisper_alone):
    sound = scene(2.5, (0.7, speak("tiger")))
    small, large = (
        [event for event, _ in play(listening(whisper_alone), sound, size)] for size in (97, 9000)
    )
    assert small[0].began == pytest.approx(large[0].began)
    assert small[1].heard == large[1].heard


def test_a_lone_what_waits_for_a_second_one(engines):
    what = speak("what", "flite-rms")
    again = 0.5 + len(what) / SAMPLE_RATE + 0.4
    assert texts(play(listening(engines, NONSENSE), scene(3, (0.5, what), (again, what)))) == ["what what"]
    assert texts(play(listening(engines, NONSENSE), scene(2, (0.5, what)))) == ["what"]


@pytest.mark.parametrize(
    ("rest", "heard"),
    [("no, chicken", ["elephant"]), ("chicken", ["elephant", "chicken"])],
)
def test_a_correction_is_dropped_but_the_next_answer_is_not(engines, rest, heard):
    first = speak("elephant", "flite-rms")
    sound = scene(4, (0.5, first), (0.85 + len(first) / SAMPLE_RATE, speak(rest, "flite-rms")))
    said = [event.heard for event, _ in play(listening(engines), sound) if isinstance(event, Utterance)]
    verdicts = [decide(each, WRONG_ANIMAL.rule).verdict for each in said]
    assert [verdict.answer for verdict in verdicts if verdict.kind != "ignore"] == heard


def test_speech_belongs_to_the_expectation_in_force_when_it_began(whisper_alone):
    listener = listening(whisper_alone)
    listener.expect(8, None, since=0.7)
    listener.expect(9, WRONG_ANIMAL, since=3.0)
    events = play(listener, scene(4.5, (0.5, speak("kangaroo")), (2, speak("tiger")), (3.2, speak("monkey"))))
    assert [event.expectation for event, _ in events if isinstance(event, Onset)] == [7, 9]
    assert texts(events) == ["kangaroo", "monkey"]


def test_steady_chatter_is_background_to_a_near_voice(engines):
    talk = "we could have had the other table by the window if only you had booked it when I asked"
    voices = ("flite-rms", "flite-awb", "flite-kal16", "flite-slt-low", "flite-rms-high", "flite-awb-low")
    chatter = sum(
        np.resize(np.roll(speak(talk, each), 9000 * at), frames_in(9)) for at, each in enumerate(voices)
    )
    word = speak("crocodile")
    events = play(listening(engines), scene(9, (0, chatter * 0.03), (7, word)))
    (onset, _), (_, released) = events[-2:]
    assert onset.began == pytest.approx(7, abs=0.15)
    assert released < 7.4 + len(word) / SAMPLE_RATE
    assert texts(events)[-1] == "crocodile"
    assert not [event for event, when in events if 4 < when < 7]


def test_a_word_that_breaks_in_over_faint_talk_is_measured_against_that_talk_alone(whisper_alone):
    talk = speak("we could have had the other table by the window", "flite-rms")[: frames_in(1.5)]
    with mock.patch.object(Recognition, "recognise", return_value=Result()) as recognise:
        play(listening(whisper_alone), scene(4, (0.5, talk / 20), (1.7, speak("lion", "flite-rms"))))
    assert recognise.call_args.args[0].setting.louder == pytest.approx(26, abs=4)


def test_a_long_speech_gives_up_the_floor_and_its_tail_is_no_answer(whisper_alone):
    speech = speak("and then we all went down to the river where we saw " * 3 + "a very large crocodile")
    events = play(listening(whisper_alone), scene(12, (0.5, speech)))
    assert [type(event) for event, _ in events] == [Onset, Utterance]
    assert events[1][1] < 5.7
    assert [text for text in texts(events) if WRONG_ANIMAL.rule(text).kind != "ignore"] == []


def test_a_long_recital_without_a_breath_is_one_utterance(whisper_alone):
    speech = speak(
        "a bashful sailor bakes lemon buns in a lonely marina on Monday morning and all summer long"
    )
    listener = listening(whisper_alone, Expectation("name", pause=0.3, patience=0.3))
    _, (utterance, _) = play(listener, scene(8, (0.5, speech)))
    assert utterance.ended == pytest.approx(0.5 + len(speech) / SAMPLE_RATE, abs=0.2)


def test_each_player_is_heard_once_on_their_own_channel(engines):
    ana, ben = scene(3, (0.5, speak("crocodile"))), scene(3, (0.9, speak("kangaroo", "flite-rms")))
    sound = np.column_stack([ana + 0.15 * ben, ben + 0.15 * ana])
    events = play(listening(engines, channels=2, owners=("Ana", "Ben")), sound)
    assert [event.player for event, _ in events if isinstance(event, Onset)] == ["Ana", "Ben"]
    assert sorted(texts(events)) == ["crocodile", "kangaroo"]


def test_flush_ends_what_is_being_said(whisper_alone):
    listener = listening(whisper_alone)
    ((onset, _),) = play(listener, np.concatenate([silence(0.5), speak("tiger")]))
    (utterance,) = listener.flush()
    assert (utterance.id, utterance.heard.hypotheses[0].text) == (onset.id, "tiger")
    assert listener.flush() == []


def test_hiss_and_broken_samples_are_not_speech(whisper_alone):
    hiss = np.random.default_rng(0).normal(0, 0.05, frames_in(3)).astype(np.float32)
    hiss[5000:5003] = np.nan
    listener = listening(whisper_alone, Expectation("answer"))
    assert play(listener, hiss) == []
    assert 0.4 < listener.level < 0.7


@pytest.mark.parametrize(
    "spoil",
    [
        lambda sound: sound / 2 + 0.4,
        lambda sound: sound * 0.003 / np.abs(sound).max(),
        lambda sound: np.column_stack([sound, -sound]),
    ],
    ids=["offset", "faint", "inverted"],
)
def test_a_cheap_microphone_is_heard(engines, spoil):
    sound = np.round(spoil(scene(2.5, (1, speak("monkey")))) * 32767) / 32767
    assert texts(play(listening(engines, channels=sound.ndim), sound)) == ["monkey"]


def test_a_clip_is_heard_no_further_than_is_asked(whisper_alone):
    sound = scene(6, *((start, speak("monkey")) for start in (0, 2, 4)))
    whisper = mock.Mock(wraps=whisper_alone.whisper)
    first = next(follow_clip(replace(whisper_alone, whisper=whisper), sound, WRONG_ANIMAL))
    assert (first.hypotheses[0].text, whisper.read.call_count) == ("monkey", 1)
