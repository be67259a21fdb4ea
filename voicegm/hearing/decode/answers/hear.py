"""Hears a word or two out of a known vocabulary: an answer, a reply or a command."""

import math
from collections.abc import Sequence

from voicegm.core.speech import SAMPLE_RATE, Expectation, Hypothesis
from voicegm.hearing.decode.answers.calibration import chances
from voicegm.hearing.decode.answers.evidence import (
    BRIEF,
    Candidate,
    Evidence,
    decoy_grammar,
    gather,
    name_like,
)
from voicegm.hearing.decode.answers.vocabulary import vocabulary_of
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Samples, silence
from voicegm.language.normalise import normalise

NEGLIGIBLE = 0.005
NAME_ODDS = 30


def prepare(engines: Engines, expectation: Expectation) -> None:
    """Builds the indexes and grammars now, while the host is still asking."""
    vocabulary_of(engines.whisper, expectation)
    anticipate(engines, silence(0), expectation)


def anticipate(engines: Engines, samples: Samples, expectation: Expectation) -> None:
    if engines.vosk and len(samples) <= BRIEF * SAMPLE_RATE:
        engines.vosk.anticipate(samples, vocabulary_of(engines.whisper, expectation).grammar)
        engines.vosk.anticipate(samples, decoy_grammar())


def evidence_for(
    engines: Engines, samples: Samples, expectation: Expectation, reading: Reading | None = None
) -> Evidence:
    vocabulary = vocabulary_of(engines.whisper, expectation)
    return gather(reading or engines.whisper.read(samples), engines.vosk, samples, vocabulary, expectation)


def hear_answer(
    engines: Engines, samples: Samples, expectation: Expectation, reading: Reading | None = None
) -> tuple[Hypothesis, ...]:
    return words_of(evidence_for(engines, samples, expectation, reading), expectation)


def words_of(evidence: Evidence, expectation: Expectation) -> tuple[Hypothesis, ...]:
    return hypotheses(evidence.candidates, chances(evidence), expectation.names)


def hypotheses(
    candidates: Sequence[Candidate], probabilities: Sequence[float], names: Sequence[str]
) -> tuple[Hypothesis, ...]:
    found = [
        Hypothesis(_signed(wording, candidate.entry, names), probability * share)
        for candidate, probability in zip(candidates, probabilities, strict=True)
        for wording, share in _shares(candidate, names).items()
    ]
    likely = [hypothesis for hypothesis in found if hypothesis.probability > NEGLIGIBLE]
    return tuple(sorted(likely, key=lambda hypothesis: -hypothesis.probability))


def _shares(candidate: Candidate, names: Sequence[str]) -> dict[str, float]:
    """Whisper chooses between a candidate's wordings, but only Vosk was listening for the players' names."""
    odds = {wording: math.exp(score - candidate.whisper) for wording, score in candidate.wordings.items()}
    heard = candidate.vosk_wording
    if heard in odds and heard.endswith(tuple(f" {normalise(name)}" for name in names)):
        odds[heard] *= NAME_ODDS
    return {wording: each / sum(odds.values()) for wording, each in odds.items()}


def _signed(wording: str, entry: str | None, names: Sequence[str]) -> str:
    """Spells a name beside an answer as its owner does: "chicken anna" becomes "chicken ana"."""
    if entry is None:
        return wording
    before, _, after = wording.partition(entry)
    if after.startswith(" ") and (name := name_like(after.strip(), names)):
        return f"{before}{entry} {normalise(name)}"
    return wording
