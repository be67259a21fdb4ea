"""Turns each example into what the model sees of it, in the situations in which it may occur."""

import math
from dataclasses import dataclass, replace
from itertools import compress
from random import Random

from scripts.fit_hearing.labels import TALK, truth
from voicegm.hearing.decode.evidence import Overlap
from voicegm.hearing.decode.model import rows_of

ASKED = {"member": 0.15, "outsider": 0.1, "shout": 0.1, "request": 0.01, "talk": 0.01, "noise": 0.03}
"""The share of each kind that comes just after the host has asked a player for their word."""
AMID_TALK = {"talk": 0.5, "no shout": 0.3, "own words": 0.05}
ANSWERS_AMID_TALK = 0.2
OVERHEARD = {"member": 0.07, "own words": 0.25}
"""The share of each kind that is also shown as part of somebody's talk."""
BROKE_IN = 0.05
"""Seconds of lull, below which a voice began over the sound before it."""
HOPELESS = -1.5
"""Where the true text is this far behind, "unclear" is a true account too. Otherwise a few ruined sounds
would teach the model that a poor score means little."""


@dataclass(frozen=True)
class Lesson:
    """One example in one situation, as the model sees it."""

    kind: str
    rows: list
    right: list[bool]


def without(evidence, engine):
    """The evidence that there would have been without "vosk" or without "whisper"."""
    if engine == "vosk":
        kept = {text: each for text, each in evidence.candidates.items() if each.sources != {"vosk"}}
        return replace(evidence, candidates=kept, passes={})
    kept = {
        text: replace(each, fits={}) for text, each in evidence.candidates.items() if "vosk" in each.sources
    }
    return replace(evidence, candidates=kept, transcripts={}, overlap=Overlap())


def _situated(example, chance):
    """What went before hardly changes a sound, so it is drawn here, as often as it is taken to occur."""
    evidence, is_talk = example.evidence, example.kind in TALK or example.kind == "no shout"
    setting, expectation = evidence.setting, evidence.expectation
    if expectation.kind == "answer" and chance.random() < ASKED.get(example.kind, 0):
        expectation = replace(expectation, asked=True)
    if example.kind == "conversation":
        return evidence, setting.recent_talk > 0.3
    if setting.lull < BROKE_IN:
        # A made-up sound's background starts out of silence, and passes for talk. In play it may not.
        settled = chance.random() < 0.5
        setting = (
            replace(setting, talk=0, lull=math.inf)
            if settled
            else replace(setting, talk=chance.uniform(0.4, 1.1))
        )
    amid = chance.random() < AMID_TALK.get(example.kind, ANSWERS_AMID_TALK) and not setting.talk
    if amid and is_talk:
        lull, louder = chance.uniform(0.3, 0.6) + chance.expovariate(1 / 0.7), chance.gauss(-1, 4)
        setting = replace(setting, talk=chance.uniform(0.5, 6), lull=lull, louder=louder)
    elif amid:
        # A player raises their voice over talk, or follows a mumbled answer.
        talk = chance.choice([chance.uniform(0.3, 1.2), chance.uniform(1, 6)])
        setting = replace(
            setting, talk=talk, lull=0.3 + chance.expovariate(1 / 1.2), louder=chance.gauss(4, 5)
        )
    return replace(evidence, setting=setting, expectation=expectation), amid


def _overheard(kind, evidence, chance):
    """A member can also be the next word of a halting sentence, and a request be made of another player."""
    talk, lull, louder = chance.uniform(1, 5), chance.uniform(0.3, 1), chance.gauss(-1, 3)
    rows = rows_of(replace(evidence, setting=replace(evidence.setting, talk=talk, lull=lull, louder=louder)))
    return Lesson(kind, rows, [row.role == "talk" for row in rows])


def lessons(examples, seed):
    """Each example teaches with both engines, and some also without Vosk or without Whisper."""
    chance = Random(seed)
    for example in examples:
        evidence = example.evidence
        kind = "no shout in crowd" if (example.kind, example.said) == ("part", "what") else example.kind
        brief = "decoys" in evidence.passes and evidence.overlap.place is None
        lacking = [
            None,
            *["vosk"] * (chance.random() < 0.6),
            *["whisper"] * (brief and chance.random() < 0.3),
        ]
        if kind in OVERHEARD and chance.random() < OVERHEARD[kind]:
            yield _overheard(kind, evidence, chance)
        for engine in lacking:
            situated, amid_talk = _situated(example, chance)
            seen = without(situated, engine) if engine else situated
            texts, roles = truth(replace(example, evidence=seen), amid_talk)
            rows = rows_of(seen)
            right = [text in texts for text in seen.candidates]
            behind = max(map(_behind, compress(rows, right)), default=0)
            if behind < HOPELESS and seen.expectation.kind == "answer":
                roles = roles | {"unclear"}
            yield Lesson(kind, rows, right + [row.role in roles for row in rows[len(right) :]])


def _behind(row):
    """One voice's share of a crowd holds half a word, so there the whole stretch has a say too."""
    return max(row.features.get("clip_behind", 0), row.features.get("stretch_start_behind", -math.inf))
