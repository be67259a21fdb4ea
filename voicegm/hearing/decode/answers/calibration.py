"""Turns evidence into probabilities: a softmax over the candidates and "none of them".

Every measure is of the evidence, and none is of a particular word, so the weights hold for any vocabulary.
They are fitted by scripts/fit_hearing.
"""

import math
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from voicegm.hearing.decode.answers.evidence import (
    DISTANCE_COST,
    Candidate,
    Evidence,
    Measures,
    decoy_grammar,
)
from voicegm.hearing.samples import Scored
from voicegm.language.categories import home
from voicegm.language.sounds import commonness, is_word, phonemes, sound_alike

WEIGHTS = Path(__file__).with_name("calibration.toml")
WHISPER_RANGE = 20.0
VOSK_RANGE = 8.0
"""How far below the best a score can count as being. Vosk reports nothing much lower."""
CLOSING_RANGE = 6.0
OPENING_SOUNDS = 2
BARE_SECONDS = 0.5
PHONEME_SECONDS = 0.075
"""A clip usually lasts the first, for its margins, and the second for each phoneme."""
INVENTIONS = ("you", "thank you", "thanks for watching", "bye")
"""What Whisper writes when it hears nothing."""

WINNING_ODDS, MISSING_ODDS = 2.3, 0.4
"""Fitting has the right answer said half the time. At a table, seven answers in ten are what the die asks."""
WARY_ODDS = 1.4
"""For the shout, which a mere "what" resembles, and in a crowd, where a false win robs another player."""

Weights = Mapping[str, Mapping[str, float]]


@cache
def _fitted() -> Weights:
    return tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))


@cache
def _decoy_words() -> frozenset[str]:
    return frozenset(decoy_grammar())


def chances(evidence: Evidence, weights: Weights | None = None) -> list[float]:
    """The probability of each candidate. What is left over is that of none."""
    speech = _chance_of_speech(evidence) if evidence.crowd is None else 1.0
    shares = _shares(evidence, weights or _fitted())
    weighed = [share * _odds(each, evidence) for share, each in zip(shares, evidence.candidates, strict=True)]
    return [speech * share / (1 - sum(shares) + sum(weighed)) for share in weighed]


def _odds(candidate: Candidate, evidence: Evidence) -> float:
    if candidate.entry not in evidence.favoured:
        return 1.0
    if evidence.favoured_misses:
        return MISSING_ODDS
    return WINNING_ODDS if evidence.crowd is None and not candidate.doubled else WARY_ODDS


def _chance_of_speech(evidence: Evidence) -> float:
    """Where no engine makes out a word, priors alone must not turn a breath into the right answer."""
    if evidence.listed and evidence.listed[0].text:
        return 1.0
    wordless = evidence.transcripts[0].text in ("", *INVENTIONS)
    return min(1.0, (1 - evidence.no_speech) * (1 if wordless else 2))


def _shares(evidence: Evidence, weights: Weights) -> list[float]:
    alone = _softmax(measures(evidence, with_vosk=False), weights[table_for(evidence, with_vosk=False)])
    if not evidence.listed or not alone:
        return alone
    # Vosk's silence about a word that is not in its dictionary is no evidence against it.
    if evidence.candidates[int(np.argmax(alone))].foreign:
        return alone
    return _softmax(measures(evidence, with_vosk=True), weights[table_for(evidence, with_vosk=True)])


def table_for(evidence: Evidence, with_vosk: bool) -> str:
    return ("both" if with_vosk else "whisper") + ("" if evidence.crowd is None else "_in_a_crowd")


def measures(evidence: Evidence, with_vosk: bool) -> list[Measures]:
    """A row for each candidate, and a last one for none of them.

    Measures named `other_` are of a text that holds nothing expected. `doubt` is how unsure Whisper is of
    each word of its best text.
    """
    best = max([evidence.transcripts[0].score, *(candidate.whisper for candidate in evidence.candidates)])
    doubt = -best / max(1, len(evidence.transcripts[0].text.split()))
    rows = [_from_whisper(candidate, evidence, best, doubt) for candidate in evidence.candidates]
    if with_vosk:
        for row, candidate in zip(rows, evidence.candidates, strict=True):
            row.update(_from_vosk(candidate, evidence))
    for row, candidate, more in zip(rows, evidence.candidates, evidence.crowd or (), strict=False):
        row.update(more | _from_opening(candidate, evidence, with_vosk))
    none = {
        "none": 1.0,
        "none_doubt": doubt,
        "none_no_speech": math.log(evidence.no_speech + 0.01),
        "none_whisper": _behind("", evidence.transcripts, best),
        "none_invented": float(evidence.transcripts[0].text in INVENTIONS),
        "none_seconds": math.log(evidence.seconds),
    }
    return [*rows, none]


def _from_whisper(candidate: Candidate, evidence: Evidence, best: float, doubt: float) -> Measures:
    behind = max(candidate.whisper - best, -WHISPER_RANGE)
    words = candidate.wording.split()
    if candidate.entry is None:
        return {
            "other_whisper": behind,
            "other_doubt": doubt,
            "other_sure": math.exp(candidate.whisper),
            "other_thing": float(bool(home(candidate.wording))),
            "other_word": float(all(map(is_word, words))),
            "other_sentence": float(len(words) > 2),
            "other_commonness": min(map(commonness, words)),
        }
    unsaid = max(len(evidence.transcripts[0].text.split()) - len(words), 0)
    after = len(candidate.wording.partition(f"{candidate.entry} ")[2].split())
    usual_seconds = BARE_SECONDS + PHONEME_SECONDS * len(phonemes(candidate.wording))
    return {
        "listed": 1.0,
        "whisper": behind,
        "sounds_like_whisper": _nearness(candidate.entry, evidence.cores) if behind < 0 else 0.0,
        "closing": 0.0 if after else max(candidate.closing, -CLOSING_RANGE),
        "word_after": float(after == 1),
        "words_after": float(after > 1),
        "listed_doubt": min(-candidate.whisper, WHISPER_RANGE) ** 0.5 if candidate.whisper < 0 else 0.0,
        # The right answer is said as often in a large category as in a small one.
        "prior": 0.0 if candidate.entry in evidence.favoured else candidate.prior,
        "favoured": float(candidate.entry in evidence.favoured),
        # Whisper likes common words, short words and whole phrases, whatever it hears.
        "commonness": min(map(commonness, candidate.entry.split())),
        "length": math.log(1 + len(phonemes(candidate.entry))),
        "extra_words": float(len(words) > len(candidate.entry.split())),
        "words_left_out": min(unsaid, 3) / (1 + doubt),
        "doubled": float(candidate.doubled),
        "doubled_whisper": behind * candidate.doubled,
        "odd_duration": abs(math.log(evidence.seconds / usual_seconds)),
    }


def _from_vosk(candidate: Candidate, evidence: Evidence) -> Measures:
    best_listed = evidence.listed[0].score
    best_decoy = evidence.decoys[0].score if evidence.decoys else best_listed
    if candidate.entry is None:
        if not _decoy_words().issuperset(candidate.wording.split()):
            return {"other_no_decoy": 1.0}
        return {"other_vosk": _behind(candidate.wording, evidence.decoys, max(best_listed, best_decoy))}
    score = -math.inf if candidate.vosk is None else candidate.vosk
    return {
        "vosk": max(score - best_listed, -VOSK_RANGE),
        "vosk_absent": float(candidate.vosk is None),
        "ahead_of_decoys": float(np.clip(score - best_decoy, 0, VOSK_RANGE)),
        "decoys_ahead": float(np.clip(best_decoy - best_listed, 0, VOSK_RANGE)),
        "sounds_like_decoy": _nearness(candidate.entry, evidence.decoys[:4]),
    }


def _from_opening(candidate: Candidate, evidence: Evidence, with_vosk: bool) -> Measures:
    """Another voice may cover all but a word's first sounds."""
    guesses = {"whisper": evidence.transcripts}
    guesses |= {"vosk": evidence.listed[:4], "decoy": evidence.decoys[:4]} if with_vosk else {}
    entry = candidate.entry
    return {
        f"opens_like_{name}": _nearness(entry, each, _open_alike) for name, each in guesses.items() if entry
    }


def _open_alike(one: str, other: str) -> float:
    return Levenshtein.normalized_similarity(phonemes(one)[:OPENING_SOUNDS], phonemes(other)[:OPENING_SOUNDS])


def _behind(text: str, results: Sequence[Scored], best: float) -> float:
    return max([-VOSK_RANGE, *(score - best for found, score in results if found == text)])


def _nearness(
    entry: str, results: Sequence[Scored], alike: Callable[[str, str], float] = sound_alike
) -> float:
    """0 when an engine's free guesses all sound like the entry, and lower the less they do."""
    if not results:
        return -DISTANCE_COST
    scores = np.array([score for _, score in results])
    costs = DISTANCE_COST * (1 - np.array([alike(text, entry) for text, _ in results]))
    return float(np.logaddexp.reduce(scores - costs) - np.logaddexp.reduce(scores))


def _softmax(rows: Sequence[Measures], weights: Mapping[str, float]) -> list[float]:
    logits = np.array([sum(weights.get(name, 0.0) * value for name, value in row.items()) for row in rows])
    return [float(share) for share in np.exp(logits - np.logaddexp.reduce(logits))[:-1]]
