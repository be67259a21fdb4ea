"""Stand-ins for a rougher table than the recordings give: many rooms, raised voices and conversation."""

from collections import Counter
from random import Random

import numpy as np

from benchmarks.answer_cases import CATEGORIES, PLAYERS, trials
from benchmarks.corpus import clips, loudest, raised
from benchmarks.seating import in_any_room
from tests.support.hosted import Hosted, deck_of
from tests.support.models import both_engines
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.listener import Listener, hear_clip
from voicegm.hearing.samples import frames_in, silence
from voicegm.interpret.weighing import weigh
from voicegm.language.categories import category

RUNS, RUN_SECONDS = 60, 10
PAUSES = (-0.3, 0.8)
"""Seconds between two people's sentences, which may overlap."""
BLOCK = frames_in(0.1)
ROWS = (
    ("Adults' answers accepted", ("adult",), "fitting", 2),
    ("Children's answers accepted", ("child",), "fitting", 1),
    ("Words from outside the category accepted", ("adult",), "outside", 1),
    ("The shout accepted (synthetic)", ("flite", "piper", "espeak"), "shout", 1),
)
"""A title, the groups, the kind of trial, and the step with which they are sampled."""


def _accepted(groups, row, step, change):
    chosen = [t for t in trials(tuning=False) if t.group in groups and row in t.questions[0].rules][::step]
    outcomes = Counter()
    for number, trial in enumerate(chosen):
        for question in (
            trial.questions if row == "outside" else [trial.questions[number % len(trial.questions)]]
        ):
            heard = hear_clip(both_engines(), change(trial.sound(), number), question.expectation())
            kinds = (weigh(each, question.rules[row]).kind for each in heard)
            outcomes[next((kind for kind in kinds if kind != "ignore"), "")] += 1
    return outcomes.total(), outcomes["accept"]


def _in_room(samples, seed):
    return in_any_room(samples, seed, tuning=False)


def _conversation(seed):
    chance, sound, at = Random(seed), silence(2 * RUN_SECONDS + 10), 0.5
    talk = [clip for clip in clips("phrases") + clips("talk") if not clip.tuning]
    while at < RUN_SECONDS:
        samples = chance.choice(talk).samples()
        audible = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 20)
        samples = samples[max(audible[0] - BLOCK, 0) : audible[-1] + BLOCK]
        sound[frames_in(at) :][: len(samples)] += samples * 0.05 / loudest(samples)
        end = at + len(samples) / SAMPLE_RATE
        at = end + chance.uniform(*PAUSES)
    sound = sound[: frames_in(end + 1)]
    return _in_room(sound, seed) if seed % 2 else sound


def _disturbs(seed):
    """The host's clock stands still, so the question stays open."""
    name = CATEGORIES[seed % len(CATEGORIES)]
    host = Hosted(*PLAYERS, deck=deck_of(next(iter(category(name).priors)), category=name), seed=seed)
    listener, sound, before = Listener(both_engines()), _conversation(seed), len(host.events)
    listener.expect(host.listening.id, host.listening.expectation, 0.0)
    for at in range(0, len(sound), BLOCK):
        for event in listener.feed(sound[at : at + BLOCK, np.newaxis], None, at / SAMPLE_RATE):
            host.send(event)
        if any(event["type"] in ("verdict", "prompt", "command") for event in host.events[before:]):
            return True
    return False


def _show(title, total, count):
    print(f"| {title} | {total} | {100 * count / total:.1f} |", flush=True)


def main():
    print("| Both engines | Trials | Per cent |\n|---|---|---|")
    _show("Conversations that disturb the game", RUNS, sum(map(_disturbs, range(RUNS))))
    for title, *which in ROWS:
        _show(f"{title}, room", *_accepted(*which, _in_room))
    _show(f"{ROWS[-1][0]}, clean", *_accepted(*ROWS[-1][1:], lambda sound, _: sound))
    _show("Raised voices accepted, clean", *_accepted(*ROWS[0][1:], lambda sound, _: raised(sound)))
    _show("Raised voices accepted, room", *_accepted(*ROWS[0][1:], lambda s, seed: _in_room(raised(s), seed)))


if __name__ == "__main__":
    main()
