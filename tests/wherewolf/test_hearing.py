"""Parts and recitals spoken by synthetic voices, heard by the real recognisers."""

import numpy as np
import pytest

from tests.support.models import hear_clip
from tests.support.players import speak
from tests.support.recordings import DATA, clips
from voicegm.decision.cases import situation_for, verdict_on
from voicegm.decision.policy import decide
from voicegm.games.wherewolf.box import BOX
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.hearing.decode.dispatch import Stretch
from voicegm.hearing.decode.model import weigh
from voicegm.hearing.samples import silence
from voicegm.hearing.segment.speech import Cut, Setting

WHO, WHAT, WHERE, WHEN = SENTENCE = ("a bashful sailor", "bakes scones", "at bus stops", "before sunrise")
ASKED = pytest.mark.xfail(reason="Whisper is unsure of this voice's words, so the host asks about them")


def judge(engines, sound, part, sentence=(), letters="BS"):
    referee = PartReferee(letters, part, sentence)
    heard = hear_clip(engines, sound, situation_for(referee, box=BOX).expectation())
    return verdict_on(heard, situation_for(referee, box=BOX))


@pytest.mark.parametrize(
    ("part", "text", "voice"),
    [
        ("who", "Bart Simpson", "flite-slt"),
        ("who", WHO, "flite-rms"),
        ("what", WHAT, "flite-awb"),
        ("what", "borrowed seventeen umbrellas", "flite-kal16"),
        ("where", "in Barcelona, Spain", "flite-slt"),
        pytest.param("where", WHERE, "flite-rms", marks=ASKED),
        ("when", WHEN, "flite-awb"),
        ("when", "during basketball season", "flite-kal16"),
    ],
)
def test_the_printed_examples(engines, part, text, voice):
    assert judge(engines, speak(text, voice), part).kind == "accept"


@pytest.mark.parametrize(
    ("text", "part", "letters", "expected"),
    [
        (WHO, "who", "BS", "accept"),
        (WHO, "who", "SB", "reject"),
        (WHO, "who", "BM", "reject"),
        ("night rider", "who", "KR", "accept"),
        ("borrows many sandwiches", "what", "BS", "token"),
        ("help me", "what", "BS", "command"),
        ("help me", "what", "HM", "accept"),
        ("pass", "what", "BS", "command"),
        ("let me think", "what", "BS", "ignore"),
    ],
)
def test_on_whisper_alone(whisper_alone, text, part, letters, expected):
    assert judge(whisper_alone, speak(text, "flite-rms"), part, letters=letters).kind == expected


@pytest.mark.parametrize(
    ("text", "letters", "wrong"),
    [
        (WHO, "BS", "reject"),
        (WHO, "SB", "accept"),
        (WHO, "BM", "accept"),
        ("borrows many sandwiches", "BS", "accept"),
    ],
)
def test_unclear_words_are_neither_ruled_on_wrongly_nor_passed_over(whisper_alone, text, letters, wrong):
    part = "who" if text == WHO else "what"
    assert judge(whisper_alone, speak(text, "flite-rms"), part, letters=letters).kind not in (wrong, "ignore")


def test_a_pause_and_an_um_may_come_between_the_key_words(whisper_alone):
    first, um, second = (speak(text, "flite-rms") for text in ("a beautiful", "um", "sailor"))
    sound = np.concatenate([first, silence(1.0), um, silence(0.3), second])
    assert judge(whisper_alone, sound, "who").kind == "accept"


@pytest.mark.parametrize(("own", "fits"), [("buys sandwiches", True), ("eats pie", False)])
def test_the_sentence_so_far_is_not_taken_for_the_part(whisper_alone, own, fits):
    verdict = judge(whisper_alone, speak(f"{WHO} {own}", "flite-kal16"), "what", (WHO,))
    assert (verdict.kind == "accept") == fits


@pytest.mark.parametrize(("said", "expected"), [(SENTENCE, "accept"), ((WHO, WHAT, WHEN), "reject")])
def test_a_fast_recital(whisper_alone, said, expected):
    assert (
        judge(whisper_alone, speak(" ".join(said), "flite-awb", 1.35), "recital", SENTENCE).kind == expected
    )


def test_a_true_recital_is_not_refused_because_a_part_was_misheard(whisper_alone):
    noted = (WHO, "Big scums", WHERE, WHEN)
    assert judge(whisper_alone, speak(" ".join(SENTENCE), "flite-slt"), "recital", noted).kind == "accept"


def test_a_recital_that_is_all_but_the_sentence_is_never_refused(whisper_alone):
    noted = ("the zany elephant", "Zaps end loops", "in the zany embassy", "during the zany evening")
    said = speak("the zany elephant zaps envelopes in the zany embassy during the zany evening", "flite-slt")
    referee = PartReferee("ZE", "recital", noted)
    (heard,) = hear_clip(whisper_alone, said, situation_for(referee).expectation())
    assert decide(heard, situation_for(referee)).verdict.kind in ("accept", "ask")


@pytest.mark.parametrize("lead", range(3000, 3320, 40))
def test_a_recital_counts_when_two_parts_run_together(whisper_alone, lead):
    """By where its frames fall, Whisper writes "youngsturgeon" for "youngster juggles yachts in"."""
    noted = ("the jolly youngster", "Jackal's yachts", "in the Jolly Yard", "During The Jolly Year")
    said = speak("the jolly youngster juggles yachts in the jolly yard during the jolly year", "flite-kal16")
    referee = PartReferee("JY", "recital", noted)
    cut = Cut(np.pad(said, (lead, 2000))[:, np.newaxis], 0.2, Setting(clearance=40), shared=True)
    heard = weigh(Stretch(whisper_alone, cut, situation_for(referee).expectation()).whole()).heard
    assert decide(heard, situation_for(referee)).verdict.kind == "accept"


def test_the_when_inside_the_recital_counts_as_both(whisper_alone):
    verdict = judge(whisper_alone, speak(" ".join(SENTENCE), "flite-slt", 1.2), "when", SENTENCE[:3])
    assert PartReferee("BS", "when", SENTENCE[:3]).examine(verdict.heard).recited


@pytest.mark.skipif(not DATA.is_dir(), reason="the recordings of laughter are not in ../shared/data")
def test_laughter_is_no_attempt(whisper_alone):
    laughs = [clip for clip in clips("noise") if "laugh" in clip.category][:4]
    assert {judge(whisper_alone, clip.samples(), "who").kind for clip in laughs} == {"ignore"}
