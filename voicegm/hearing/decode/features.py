"""Describes evidence in numbers: one row for the turn as a whole, and one for each candidate.

No feature belongs to a particular word, so the fitted weights hold for any vocabulary. A feature that is
left out of a row is zero, which is how an engine or a view that was not used shows. Most are scaled to
about 1.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from voicegm.hearing.decode.evidence import Candidate, Evidence, Pass, View, likeness
from voicegm.hearing.decode.sentences import WHOLE_SENTENCE, key_words
from voicegm.hearing.decode.vocabulary import is_lead_in, without_lead_in
from voicegm.hearing.samples import Scored
from voicegm.interpret.phrasebook import ADDRESS
from voicegm.language.categories import home
from voicegm.language.lexicon import kind_of
from voicegm.language.normalise import is_filler, normalise
from voicegm.language.sounds import commonness, is_word, phonemes

Features = dict[str, float]

_WHISPER_RANGE, _CLOSING_RANGE = 20.0, 6.0
"""How far below the best a log probability of Whisper's can count as being."""
_VOSK_RANGE = 8.0
_VOSK_SCORE_A_SECOND = 50.0
"""Vosk's gaps are measured against its own best score, as if that grew at this rate. So they do not depend on
the scale of its model."""
_GUESSES_COMPARED = 4
_DISTANCE_COST = 8.0
_BARE_SECONDS, _PHONEME_SECONDS = 0.5, 0.075
"""A clip usually lasts the first, for its margins, and the second for each phoneme."""
_INVENTIONS = ("", "you", "thank you", "thanks for watching", "bye")
"""What Whisper writes when it hears nothing."""
_RARE_INITIALS = {"J": 1.0, "K": 1.0, "V": 1.0, "Q": 1.5, "Z": 2.5}
"""Half of the log of how much rarer these are than an average initial, which Whisper holds against them."""


def role_of(candidate: Candidate, evidence: Evidence) -> str:
    kind = evidence.expectation.kind
    if kind == "wake" or (kind == "sentence" and not candidate.entry):
        return kind
    if "introduction" in candidate.sources:
        return "name"
    if len(candidate.text.split()) > 2 and not candidate.entry:
        return "remark"
    return ("listed" if candidate.entry else "other") + (
        "" if evidence.overlap.place is None else "_in_crowd"
    )


def of_turn(evidence: Evidence) -> Features:
    expectation, setting, overlap = evidence.expectation, evidence.setting, evidence.overlap
    talk = min(setting.recent_talk, 4) / 2
    row = {
        "always": 1.0,
        f"kind_{expectation.kind}": 1.0,
        "asked": float(expectation.asked),
        "seconds": math.log(evidence.seconds),
        "recent_talk": talk,
        "talk_just_before": min(setting.talk, 2) * math.exp(-setting.lull),
        "louder_than_talk": min(talk, 1) * _within(setting.louder / 6, -1, 2.5),
        "clearance": _within(setting.clearance / 10, 1, 3.5) - 3.5,
        "over_host": setting.over_host,
        "repetition": _repetition(evidence),
        "high_voice": _highness(evidence),
        "crowded": _within(math.log((overlap.crowded + 0.01) / (1.01 - overlap.crowded)) / 3 + 1.5, 0, 3),
    }
    # A word that follows talk closely, and no louder, may be the talker's next however clear it is.
    # One with no lull at all broke in over the sound before it.
    follows = _within(min(5 * setting.lull, 3 - 2 * setting.lull), 0, 1)
    trails = min(setting.talk, 1) * follows * _within(2 - setting.louder / 4, 0, 1)
    row["trails_talk"] = 2 * trails
    if overlap.place is not None:
        row |= {
            "in_crowd": 1.0,
            "later": float(overlap.place > 0),
            "alone": min(overlap.alone, 0.6) / 0.3 - 1,
        }
    if len(expectation.context) == WHOLE_SENTENCE:
        row["recital"] = 1.0
    if transcripts := evidence.transcripts.get("clip"):
        said = transcripts[0].text.split()
        row |= {
            "with_whisper": 1.0,
            "doubt": min(-_best(evidence, "clip") / max(1, len(said)), 8) / 2,
            "no_speech": math.log(evidence.no_speech + 0.01) / 2 + 2,
            "invented": float(transcripts[0].text in _INVENTIONS),
            "clearly_trails_talk": 4 * trails * math.exp(_best(evidence, "clip") / 2) * (len(said) == 1),
            "sure": 3
            * max((math.exp(e.fits["clip"].whole) for e in evidence.candidates.values()), default=0),
            "wordless": 2.0 * (not said),
            "words_heard": math.log(1 + len(said)),
            "only_fillers": float(all(map(is_filler, said))),
        }
    for name, results in evidence.passes.items():
        said = results[0].text.split() if results else []
        row |= {
            f"{name}_pass": 1.0,
            f"{name}_empty": float(not said),
            f"{name}_words": math.log(1 + len(said)),
        }
    listed, decoys = evidence.passes.get("listed"), evidence.passes.get("decoys")
    if listed and decoys:
        ahead = (decoys[0].score - listed[0].score) / _vosk_unit(evidence) + evidence.grammar_ratio
        row["decoys_ahead"] = _within(ahead, -4, _VOSK_RANGE) / 4
    return row


def of_candidate(candidate: Candidate, evidence: Evidence) -> Features:
    spoken = normalise(candidate.text)
    row = _of_text(spoken, candidate, evidence)
    for view in candidate.fits:
        row |= _by_whisper(spoken, candidate, evidence, view)
    for name in evidence.passes:
        row |= _by_vosk(spoken, candidate, evidence, name)
    guesses = [*evidence.transcripts.get("clip", ())[:1], *evidence.passes.get("decoys", ())[:1]]
    if [_alike(spoken, text) for text, _ in guesses] == [1, 1]:
        row |= {"agreed": 1.0, "agreed_when_clear": _clarity(evidence)}
    parts = evidence.expectation.context
    if len(parts) == WHOLE_SENTENCE:
        whole = all(normalise(part) in spoken for part in parts)
        return row | (
            {"recited": 3.0, "omission": _within(evidence.omission / 5 - 4, -4, 4)} if whole else {}
        )
    if evidence.expectation.initials:
        row |= _by_initials(candidate, evidence)
    return row


def _of_text(spoken: str, candidate: Candidate, evidence: Evidence) -> Features:
    expectation, entry, words = evidence.expectation, candidate.entry, spoken.split()
    key = (entry or without_lead_in(spoken)).split()
    repeats = len(words) > 1 and words[-1] == words[-2]
    usual_seconds = _BARE_SECONDS + _PHONEME_SECONDS * len(phonemes(spoken))
    row = {
        # Whisper likes common words, short words and whole phrases, whatever it hears.
        "commonness": 3 * min(map(commonness, key)) - 2,
        "length": math.log(1 + len(phonemes(" ".join(key)))) - 1.5,
        "two_words": float(len(words) == 2),
        "more_words": float(len(words) > 2),
        "repeats": float(repeats),
        "repeats_as_heard": repeats * _repetition(evidence),
        "coined": float(min(sum(not is_word(word.removesuffix("'s")) for word in key), 2)),
        "too_long": max(math.log(usual_seconds / evidence.seconds), 0) * 2,
        "too_short": max(math.log(evidence.seconds / usual_seconds), 0) * 2,
        "foreign": float(candidate.foreign and bool(evidence.passes)),
        "addressed": float(ADDRESS in spoken),
        "request": 2 * candidate.request,
    }
    row |= {f"from_{each}": 1.0 for each in candidate.sources & {"search", "restored", "recital"}}
    if not entry:
        noun = len(key) == 1 and kind_of(key[0]) in ("noun", "mass", "plural")
        return row | {"thing": float(len(key) <= 2 and _is_a_thing(" ".join(key))), "noun": float(noun)}
    before, _, after = (part.split() for part in f" {spoken} ".partition(f" {entry} "))
    names = {normalise(name) for name in expectation.names}
    signed, command = " ".join(after) in names, entry in expectation.commands and entry not in names
    return row | {
        "prior": candidate.prior / 3 + 1.5,
        "favoured": float(entry in expectation.favoured),
        "command": float(command and entry not in expectation.phrases),
        "command_when_asked": 3.0 * (command and entry not in expectation.phrases and expectation.asked),
        "player": float(entry in names),
        "lead_in": float(bool(before) and all(map(is_lead_in, before))),
        "words_before": float(not all(map(is_lead_in, before))),
        "words_after": 0.0 if signed else float(min(len(after), 2)),
        "signed": float(signed),
    }


def _by_whisper(spoken: str, candidate: Candidate, evidence: Evidence, view: View) -> Features:
    fit = candidate.fits[view]
    rivals = [each for each in evidence.candidates.values() if view in each.fits]
    row = {
        view: 1.0,
        f"{view}_behind": max(fit.whole - _best(evidence, view), -_WHISPER_RANGE) / 4,
        f"{view}_doubt": math.sqrt(_within(-fit.whole, 0, 2 * _WHISPER_RANGE)) - 2,
        f"{view}_start_behind": max(fit.start - max(e.fits[view].start for e in rivals), -_WHISPER_RANGE) / 4,
        f"{view}_closing": max(fit.whole - fit.start, -_CLOSING_RANGE) / 2,
    }
    if view == "clip":
        # Whisper's preferences count for more when it is sure, in a quiet room, and without a second opinion.
        trust = {
            "sure": math.exp(_best(evidence, view) / (1 + len(spoken.split()))),
            "clear": _clarity(evidence),
            "alone": float(not evidence.passes),
            "low": 1 - _highness(evidence),
        }
        row["clip_chance"] = math.exp(fit.whole)
        row |= {f"behind_when_{name}": each * row["clip_behind"] for name, each in trust.items()}
    if view == "stretch":
        # A part may stop in mid-word, so "chick" has to yield if the whole stretch goes on to "chicken".
        sound = phonemes(spoken)
        longer = [
            e for e in rivals if e.entry and phonemes(e.text)[: len(sound)] == sound != phonemes(e.text)
        ]
        row["outgrown"] = max(
            (math.exp(min(e.fits[view].start - fit.start, 0) / 3) for e in longer), default=0
        )
        row["stretch_start"] = max(fit.start, -_WHISPER_RANGE) / 4 + 2
    if transcripts := evidence.transcripts.get(view):
        more = len(spoken.split()) - len(transcripts[0].text.split())
        row |= {
            f"{view}_alike": _nearness(spoken, transcripts, 1.0, _alike),
            f"{view}_opens_alike": _nearness(spoken, transcripts, 1.0, _open_alike),
            f"{view}_words_added": float(_within(more, 0, 2)),
            f"{view}_words_dropped": float(_within(-more, 0, 3)),
        }
    return row


def _by_vosk(spoken: str, candidate: Candidate, evidence: Evidence, name: Pass) -> Features:
    results, unit = evidence.passes[name], _vosk_unit(evidence)
    own, key = without_lead_in(spoken), candidate.entry or without_lead_in(spoken)
    tests: dict[str, Callable[[str], bool]] = {
        "is": lambda text: without_lead_in(text) == own,
        "opens": lambda text: f"{without_lead_in(text)} ".startswith(f"{key} "),
        "holds": lambda text: f" {key} " in f" {text} ",
    }
    if name == "dictated":
        # Vosk seldom has a whole sentence right, so it counts if it agrees about the letters.
        letters = _letters(candidate.text, evidence)
        tests = {"is": tests["is"], "agrees": lambda text: _letters(text, evidence) == letters}
    row = {f"{name}_alike": _nearness(own, results, unit, _alike)} if results else {}
    for test_name, test in tests.items():
        for rank, (text, score) in enumerate(results):
            if test(text):
                behind = min((results[0].score - score) / unit, _VOSK_RANGE)
                row |= {f"{name}_{test_name}": 2 - behind / 4, f"{name}_{test_name}_rank": 1 / (1 + rank)}
                break
    return row


def _by_initials(candidate: Candidate, evidence: Evidence) -> Features:
    pair = key_words(candidate.text, evidence.expectation)
    if pair is None or pair.gap or candidate.unwanted:
        return {"letters_apart": float(pair is not None and pair.gap > 0)}
    return {
        "letters": 1.0,
        "letters_behind": max(candidate.fits["clip"].whole - _best(evidence, "clip"), -_WHISPER_RANGE) / 4,
        "coined_key_words": float(sum(not is_word(word) for word in pair.spellings)),
        # Whisper will slip "a" or "to" in almost anywhere, so a pair with such a word proves less.
        "small_key_words": float(pair.small_words),
        "rare_letters": sum(_RARE_INITIALS.get(letter, 0) for letter in evidence.expectation.initials),
    }


def _letters(text: str, evidence: Evidence) -> bool:
    pair = key_words(text, evidence.expectation)
    return pair is not None and not pair.gap


def _clarity(evidence: Evidence) -> float:
    """From 0 over chatter to 1 in a quiet room."""
    return _within(evidence.setting.clearance / 15 - 1.3, 0, 1)


def _highness(evidence: Evidence) -> float:
    """From 0 for a man's voice to 1 for a child's."""
    return _within((evidence.setting.pitch - 170) / 70, 0, 1)


def _repetition(evidence: Evidence) -> float:
    """A synthetic voice repeats itself more exactly than any person, so no more than a person's counts."""
    return 5 * _within(evidence.overlap.repetition, 0, 0.4)


def _best(evidence: Evidence, view: View) -> float:
    fits = (each.fits[view].whole for each in evidence.candidates.values() if view in each.fits)
    return max([*fits, *(score for _, score in evidence.transcripts.get(view, ())[:1])])


def _vosk_unit(evidence: Evidence) -> float:
    best = max((abs(results[0].score) for results in evidence.passes.values() if results), default=0)
    return best / (_VOSK_SCORE_A_SECOND * evidence.seconds) or 1.0


def _nearness(text: str, results: Sequence[Scored], unit: float, alike: Callable[[str, str], float]) -> float:
    """1 when an engine's own guesses all sound like the text, and down to -1 the less they do."""
    odds = {said: math.exp((score - results[0].score) / unit) for said, score in results[:_GUESSES_COMPARED]}
    near = sum(each * math.exp(_DISTANCE_COST * (alike(said, text) - 1)) for said, each in odds.items())
    return 1 + 2 * math.log(near / sum(odds.values())) / _DISTANCE_COST


@lru_cache(maxsize=4096)
def _alike(one: str, other: str) -> float:
    return likeness(without_lead_in(one), without_lead_in(other))


def _open_alike(one: str, other: str) -> float:
    """Another voice may cover all but a word's first sounds."""
    return Levenshtein.normalized_similarity(phonemes(one)[:2], phonemes(other)[:2])


@lru_cache(maxsize=4096)
def _is_a_thing(text: str) -> bool:
    return home(text) is not None


def _within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
