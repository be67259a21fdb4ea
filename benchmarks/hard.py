"""The kinds of spoken input that are too hard to be tests: each in several voices, none of them chosen."""

import numpy as np

from benchmarks.table import attempts, print_table, systems, voices, wrong_face
from benchmarks.wake import NEAR_MISSES, wakes
from tests.support.players import TABLE, speak
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.hearing.listener import Listener, hear_clip
from voicegm.hearing.samples import frames_in
from voicegm.interpret.understanding import expectation_for, first_attempt, understand
from voicegm.interpret.weighing import weigh

NAMES = {"Siobhan": "shivawn", "Tadhg": "tyge", "Aoife": "eefa", "Nkechi": "n kaychee"}
PAIRS = (("cat", "dog"), ("pig", "elephant"), ("tiger", "lion"), ("duck", "monkey"))
PARTS = (("who", "a bashful sailor"), ("what", "bakes scones"), ("where", "at bus stops"))
EVERY = 2


def _signed(engines, voice, number):
    name, rule = list(NAMES)[number % len(NAMES)], wrong_face("animal", "cow", tuple(NAMES))
    heard = hear_clip(engines, speak(f"chicken {NAMES[name]}", voice), rule.expectation())
    return first_attempt([weigh(each, rule) for each in heard]).player == name


def _overlap(engines, voice, number):
    """Both words in one voice, which is harder than any two people."""
    words, length = PAIRS[number % len(PAIRS)], frames_in(2.5)
    placed = (
        np.pad(speak(w, voice), (frames_in(at), length)) for w, at in zip(words, (0.5, 0.7), strict=True)
    )
    heard = attempts(
        Listener(engines), wrong_face("animal", "cow"), sum(each[:length] for each in placed) / 2
    )
    return [verdict.answer for _, verdict in heard[:1]] == [words[0]]


def _shouts(engines, voice, number):
    """Two others answer the nonsense question as if it made sense, from a quarter of a second later."""
    referee, length = AnswerReferee("animal", (), "right"), frames_in(3)
    others = [each for each in TABLE if not voice.startswith(each)]
    said = zip(("What? What!", *PAIRS[number % len(PAIRS)]), (voice, *others), (0.5, 0.75, 0.9), strict=False)
    sound = sum(np.pad(speak(text, by), (frames_in(at), length))[:length] for text, by, at in said) / 2
    heard = hear_clip(engines, sound, expectation_for(referee))
    return first_attempt([understand(each, referee) for each in heard]).kind == "accept"


def _part(engines, voice, number):
    part, text = PARTS[number % len(PARTS)]
    referee = PartReferee("BS", part, ())
    heard = hear_clip(engines, speak(text, voice, 1.3), expectation_for(referee))
    return first_attempt([understand(each, referee) for each in heard]).kind == "accept"


KINDS = {
    "An unusual name straight after an answer": _signed,
    "The earlier of two words 0.2 s apart": _overlap,
    "The shout, first of three voices": _shouts,
    "A hurried wake phrase": lambda engines, voice, _: wakes(engines, speak("Hey game master", voice, 1.4)),
    "A near miss of it, ignored": lambda engines, voice, n: (
        not wakes(engines, speak(NEAR_MISSES[n % 4], voice))
    ),
    "A hurried Wherewolf part": _part,
}


def main():
    chosen, ours = voices(tuning=False)[::EVERY], systems()
    print_table(
        (f"Right, of {len(chosen)} voices", *ours),
        (
            (title, *(sum(trial(engines, v, n) for n, v in enumerate(chosen)) for engines in ours.values()))
            for title, trial in KINDS.items()
        ),
    )
