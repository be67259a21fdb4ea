"""Spoken answers and replies, from sound to verdict, with both engines and on Whisper alone."""

import pytest

from tests.support.models import hear_clip
from tests.support.players import TABLE, speak
from tests.support.recordings import DATA, clips
from voicegm.decision.cases import situation_for, verdict_on
from voicegm.decision.policy import decide
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.samples import silence
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import YES_NO, ReplyRule, naming, wordings_of

PLAYERS = ("Ana", "Ben", "Siobhan")
RIGHT, WRONG = (AnswerReferee("animal", ("elephant",), face) for face in ("right", "wrong"))
NONSENSE = AnswerReferee("animal", (), "right")


@pytest.fixture(params=["engines", "whisper_alone"])
def ears(request):
    return request.getfixturevalue(request.param)


def judge(engines, samples, referee):
    heard = hear_clip(engines, samples, situation_for(referee, PLAYERS).expectation())
    assert all(sum(each.probability for each in one.hypotheses) <= 1.000001 for one in heard)
    return verdict_on(heard, situation_for(referee, PLAYERS))


@pytest.mark.parametrize(
    ("text", "referee", "kind"),
    [
        ("elephant", RIGHT, "accept"),
        ("elephant", WRONG, "reject"),
        ("snail", RIGHT, "reject"),
        ("it's a big chicken", WRONG, "accept"),
        ("potato", WRONG, "reject"),
        ("what? what!", NONSENSE, "accept"),
        ("what?", NONSENSE, "command"),
        ("game master, pause", WRONG, "command"),
        ("did anybody let the dog out this morning", WRONG, "ignore"),
    ],
)
def test_spoken_answers(ears, text, referee, kind):
    assert judge(ears, speak(text, "flite-rms"), referee).kind == kind


@pytest.mark.parametrize("voice", TABLE)
def test_the_hosts_name_alone_calls_it_and_is_no_hamster(ears, voice):
    assert judge(ears, speak("Game master,", voice), WRONG).answer == "attention"


def test_a_name_after_the_answer_signs_it(ears):
    verdict = judge(ears, speak("chicken, Ana", "flite-rms"), WRONG)
    assert (verdict.kind, verdict.answer, verdict.player) == ("accept", "chicken", "Ana")


def test_a_word_that_vosk_does_not_know_can_win(engines):
    assert not engines.vosk.knows("moonfox")
    assert (
        judge(engines, speak("moonfox", "flite-rms"), AnswerReferee("animal", ("moonfox",), "right")).kind
        == "accept"
    )


def test_silence_is_no_utterance(ears):
    assert hear_clip(ears, silence(0), situation_for(WRONG).expectation()) == []


@pytest.mark.parametrize(
    ("text", "choices", "meant"),
    [
        ("yes", YES_NO, "yes"),
        ("no", YES_NO, "no"),
        ("Ben", naming(PLAYERS), "Ben"),
        ("shivawn", naming(PLAYERS), "Siobhan"),
    ],
)
def test_replies(ears, text, choices, meant):
    rule = ReplyRule(wordings_of(choices), phrasebook(None, PLAYERS), PLAYERS)
    (heard,) = hear_clip(ears, speak(text, "flite-rms"), rule.expectation())
    verdict = decide(heard, rule).verdict
    assert (verdict.kind, verdict.answer) == ("accept", meant)


@pytest.mark.skipif(not DATA.is_dir(), reason="the recordings of real voices are not beside the checkout")
def test_real_adults_win_and_noises_do_not(ears):
    adults = [clip for clip in clips("words") if clip.group == "adult" and clip.category == "number"][::14]
    twelve = AnswerReferee("number", ("twelve",), "wrong")
    assert sum(judge(ears, clip.samples(), twelve).kind != "accept" for clip in adults) <= 1
    assert "accept" not in {judge(ears, clip.samples(), WRONG).kind for clip in clips("noise")[::9]}


def test_the_right_answer_is_less_expected_on_a_wrong_face(engines):
    def chance(referee):
        (heard,) = hear_clip(engines, speak("elegant", "flite-rms"), situation_for(referee).expectation())
        return sum(each.probability for each in heard.hypotheses if each.text == "elephant")

    assert 0 < chance(WRONG) < chance(RIGHT)


@pytest.mark.parametrize(
    ("text", "voice", "meant"),
    [("can we pause for a bit", "flite-rms", "pause"), ("can Ben have a head start", "flite-slt", "option")],
)
def test_a_request_survives_listening_for_the_category(engines, text, voice, meant):
    """One that would change the game may be confirmed first."""
    box = GAMES["whatwhat"]
    (heard,) = hear_clip(engines, speak(text, voice), situation_for(WRONG, PLAYERS, box).expectation())
    assert heard.hypotheses[0].text == text.lower()
    assert decide(heard, situation_for(WRONG, PLAYERS, box)).verdict.answer.split()[0] == meant
