import pytest

from voicegm.core.speech import Heard, Hypothesis
from voicegm.core.verdict import Doubt, Verdict
from voicegm.interpret.weighing import REPLY, weigh

KINDS = {"camel": "accept", "llama": "accept", "carrot": "reject", "leek": "reject", "hmm": "ignore"}
KINDS |= {"pause": "command", "pass": "command", "quokka": "ask", "zz top": "token", "shit": "accept"}


def rule(text):
    doubt = Doubt("ruling", "Is a quokka an animal?") if text == "quokka" else None
    return Verdict(KINDS[text], text, "because", text, doubt)


def heard(overlapped=False, **chances):
    return Heard(tuple(Hypothesis(text, chance) for text, chance in chances.items()), overlapped)


@pytest.mark.parametrize("text", KINDS)
def test_typed_text_passes_straight_through(text):
    assert weigh(Heard.exactly(text), rule) == rule(text)


@pytest.mark.parametrize(
    ("chances", "kind"),
    [
        ({}, "ignore"),
        ({"camel": 0.9, "carrot": 0.1}, "accept"),
        ({"camel": 0.45, "llama": 0.45}, "accept"),
        ({"carrot": 0.45, "leek": 0.45}, "reject"),
        ({"carrot": 0.6, "camel": 0.35}, "ask"),
        ({"hmm": 0.6, "camel": 0.35}, "ask"),
        ({"carrot": 0.3}, "ignore"),
        ({"camel": 0.02}, "ignore"),
        ({"pause": 0.45, "pass": 0.45}, "ignore"),
        ({"shit": 0.35}, "ignore"),
    ],
)
def test_probability_is_pooled_by_verdict(chances, kind):
    assert weigh(heard(**chances), rule).kind == kind


def test_a_confirmation_carries_both_endings():
    doubt = weigh(heard(carrot=0.6, camel=0.35), rule).doubt
    assert (doubt.kind, doubt.question) == ("confirm", "Was that camel?")
    assert doubt.if_yes == rule("camel")
    assert doubt.if_no.kind == "ignore"


def test_speech_over_the_host_must_be_surer():
    assert weigh(heard(camel=0.8), rule).kind == "accept"
    assert weigh(heard(overlapped=True, camel=0.8), rule).kind == "ask"
    assert weigh(heard(overlapped=True, camel=0.99), rule).kind == "accept"
    assert weigh(heard(overlapped=True, pause=0.8), rule).kind == "command"


def test_opposite_replies_do_not_add_up():
    def reply(text):
        return Verdict("accept", text, REPLY, "no" if text == "no" else "yes")

    assert weigh(heard(yes=0.45, yeah=0.45), reply).answer == "yes"
    assert weigh(heard(yes=0.45, no=0.45), reply).kind == "ask"
