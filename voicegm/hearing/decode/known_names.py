"""Recognises the players' names, however they are spelt.

Vosk has no word for Nkechi, and Whisper would not think of writing it. Prompted with the names, Whisper often
does, and otherwise writes something that sounds more like that name than like any other at the table.
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz

from voicegm.core.speech import Expectation, Hypothesis
from voicegm.hearing.decode.requests import hear_answer_or_request
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Samples, frames_in
from voicegm.language.normalise import normalise
from voicegm.language.sounds import sound_alike

_BEAM = 4
_LONGEST = 3.0
"""Seconds."""
_MISMATCH = 7.0
"""Log probability that a name loses when a transcript has no sound in common with it."""
_SCORE_SHARE = 0.6
"""The weight of Whisper's score for the name as spelt, against its likeness to the transcripts."""
_NO_NAME = -3.3
"""The fit at which a name is as likely as none."""
_NEGLIGIBLE = 0.02
_CERTAIN = 0.9
_LONGEST_NAME = 4
"""Words that Whisper may break a name into: "and catch I"."""


def likeness(text: str, name: str) -> float:
    """From 0 to 1, by sound or by spelling: the rules of English say little about how Niamh sounds."""
    text, name = normalise(text), normalise(name)
    return max(sound_alike(text, name), fuzz.ratio(text.replace(" ", ""), name.replace(" ", "")) / 100)


def hear_reply(engines: Engines, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
    """A reply, which may be a player's name."""
    reading = engines.whisper.read(samples)
    found = hear_answer_or_request(engines, samples, expectation, reading)
    if not expectation.names or len(samples) > frames_in(_LONGEST):
        return found
    understood = _understood(found, expectation)
    if sum(each.probability for each in understood) >= _CERTAIN:
        return found
    unnamed = [each for each in understood if not _has_name(each.text, expectation.names)]
    rest = 1 - sum(each.probability for each in unnamed)
    chances = _name_chances(_prompted(reading, expectation.names), expectation.names)
    named = [Hypothesis(name, rest * chance) for name, chance in chances.items() if chance > _NEGLIGIBLE]
    earlier = [each for each in understood if each not in unnamed]
    best = max(named, earlier, key=lambda some: max((each.probability for each in some), default=0))
    return tuple(sorted([*unnamed, *best], key=lambda each: -each.probability)) or found


def with_signature(
    reading: Reading, samples: Samples, expectation: Expectation, found: tuple[Hypothesis, ...]
) -> tuple[Hypothesis, ...]:
    """Listens again where a winning answer is followed by words that may be its owner's name."""
    if not found or not expectation.names or not expectation.rule or len(samples) > frames_in(_LONGEST):
        return found
    verdicts = (expectation.rule(each.text) for each in found[:_BEAM])
    verdict = next((each for each in verdicts if each.kind == "accept"), expectation.rule(found[0].text))
    answer = normalise(verdict.answer)
    before, _, after = f" {normalise(found[0].text)} ".partition(f" {answer} ")
    if (
        verdict.kind != "accept"
        or expectation.rule(found[0].text).player
        or not 0 < len(after.split()) <= _LONGEST_NAME
    ):
        return found
    said = f"{before} {answer}".strip()
    chances = _name_chances(_prompted(reading, expectation.names), expectation.names, said)
    name = max(chances, key=chances.__getitem__)
    if chances[name] < _CERTAIN:
        return found
    return (Hypothesis(f"{said}, {name}", found[0].probability), *found[1:])


def _understood(found: Sequence[Hypothesis], expectation: Expectation) -> list[Hypothesis]:
    rule = expectation.rule
    return [each for each in found if rule and rule(each.text).kind != "ignore"]


def _has_name(text: str, names: Sequence[str]) -> bool:
    return any(f" {normalise(name)} " in f" {normalise(text)} " for name in names)


def _prompted(reading: Reading, names: Sequence[str]) -> Reading:
    return reading.prompted(f"{', '.join(names)}.")


def _name_chances(reading: Reading, names: Sequence[str], said_before: str = "") -> dict[str, float]:
    transcripts = reading.transcripts(_BEAM)
    best = transcripts[0].score
    tails = [" ".join(normalise(text).split()[len(said_before.split()) :]) for text, _ in transcripts]
    behind = np.array([[score - best] for _, score in transcripts])
    unlike = 1 - np.array([[likeness(tail, name) for name in names] for tail in tails])
    by_likeness = np.logaddexp.reduce(behind - _MISMATCH * unlike)
    as_spelt = np.array(reading.score([f"{said_before}, {name}" if said_before else name for name in names]))
    fits = _SCORE_SHARE * (as_spelt - best) + (1 - _SCORE_SHARE) * by_likeness
    chances = np.exp(fits - np.logaddexp.reduce([*fits, _NO_NAME]))
    return dict(zip(names, chances.tolist(), strict=True))
