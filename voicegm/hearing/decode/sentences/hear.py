"""Hears a phrase that could be anything, when two of its words probably start with known letters.

The letters decide which texts are tried, but the sound decides between them: a text that fits is believed
only if Whisper finds it nearly as likely as the best text of all.
"""

import heapq
import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from voicegm.core.speech import Expectation, Hypothesis
from voicegm.core.verdict import Verdict
from voicegm.hearing.decode.sentences.earlier_parts import may_be_whole, restored
from voicegm.hearing.decode.sentences.initials import search_initials
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Samples, Scored
from voicegm.language.initials import pairs, read_phrase
from voicegm.language.normalise import is_filler, normalise, words
from voicegm.language.sounds import is_word, phonemes, sound_alike

BEAM = 4
NO_SPEECH = 0.6
WHOLE_SENTENCE = 4
"""With this many earlier parts nothing new is expected: they are being recited."""
NEAR_RECITAL = 0.5
"""Likeness in sound to the whole sentence, below which the words were something else."""
WORTH_A_QUESTION = 0.35

# The log odds that the words fit. The weights come from a logistic regression on the tuning speakers, and the
# constant is set so that about 2% of letters that they did not say are accepted.
ODDS_WHEN_ALL_AGREE = 3.2
WHISPER_WEIGHT = 0.8
VOSK_WEIGHT = 0.19
SMALL_WORD_COST = 1.3
"""Whisper will slip "a" or "to" in almost anywhere, so a pair with one, or of two, proves less."""
RARE_INITIALS = {"J": 1.0, "K": 1.0, "V": 1.0, "Q": 1.5, "Z": 2.5}
"""Whisper expects few words to start with these, and the table expects one. This is about half of the log of
how much rarer they are than an average initial."""
VOSK_FLOOR = -6.0
"""The log share of the fitting texts when Vosk offers none. Without Vosk it is taken to be half of this."""

SHORTEST_SHARE = 0.75
"""Of the sounds in the best text. On unclear speech, saying less is Whisper's cheapest way out."""
SEARCH_COST = 1.0
"""A text that only the search finds is at least this far behind. When one is ahead, the sound is a muddle."""
COINAGE_COST = 2.5
"""Log probability. Pressed for a letter, Whisper makes words up, and turns "buys twelve" into "bisedwell"."""
GARBLE_COST = 4.0
COMMANDS_TRIED = 3
COMMAND_WORDS = 5
COMMAND_ALIKE = 0.55
COMMAND_PRIOR = 2.5
"""Log odds: at a table, "pass" is far likelier than it is to Whisper."""

_GLUE = re.compile(r"\w-\w|[a-z]\d")
_NOISES = re.compile(r"\([^)]*\)?|\[[^]]*\]?|(?<!\S)\*[^*]+\*")
"""Whisper's stage directions: (laughs), [cough], *sighs*."""

Rule = Callable[[str], Verdict]


def hear_sentence(engines: Engines, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
    reading = engines.whisper.read(samples)
    dictated = engines.vosk.dictate(samples) if engines.vosk else None
    free = [Scored(_NOISES.sub("", text).strip(), score) for text, score in reading.transcripts(BEAM)]
    if reading.no_speech > NO_SPEECH or not words(free[0].text):
        return ()
    if expectation.rule is None:
        return _shared(free, 1.0)
    rule: Rule = cache(expectation.rule)
    recital = len(expectation.context) == WHOLE_SENTENCE
    best = restored(reading, free[0], expectation, recital=recital)
    verdict = rule(best.text)
    lead = _lead(best.text, verdict) if expectation.context and not recital else ""
    texts = free if best == free[0] else [best]
    if verdict.kind in ("reject", "token") and not recital:
        searched = search_initials(engines.whisper, reading, expectation.initials, best, lead)
        texts = texts + [_discounted(text, best) for text in searched]
    if verdict.kind not in ("accept", "command"):
        texts = texts + _suggestions(reading, dictated or [], rule) + _commands(reading, best, expectation)
    fitting, others = _split(_rivals(best, texts, lead), rule)
    if not fitting:
        return _near_recital(reading, best, others, expectation) if recital else _shared(others, 1.0)
    small = _small_words(rule(fitting[0].text), expectation.initials)
    doubted = verdict.kind != "accept" or small == len(expectation.initials)
    rarity = sum(RARE_INITIALS.get(letter, 0) for letter in expectation.initials)
    whisper = min(_log_share(fitting, others) + rarity, 0)
    chance = _chance(whisper, _vosk(dictated, rule), small if doubted else 0)
    if not recital:
        fitting = _plainest(reading, fitting, dictated or [], rule)
    found = _shared(fitting, chance) + _shared(others, 1 - chance)
    return tuple(sorted(found, key=lambda hypothesis: -hypothesis.probability))


def _near_recital(
    reading: Reading, best: Scored, others: Sequence[Scored], expectation: Expectation
) -> tuple[Hypothesis, ...]:
    """A part misheard both when it was given and now would fail every time, so the host asks instead."""
    whole = " ".join(expectation.context)
    if sound_alike(best.text, whole) < NEAR_RECITAL or not may_be_whole(reading, expectation.context):
        return _shared(others, 1.0)
    return (*_shared(others, 1 - WORTH_A_QUESTION), Hypothesis(whole, WORTH_A_QUESTION))


def _chance(whisper: float, vosk: float, small_words: int) -> float:
    """Each engine's evidence is the log of the share that it gives to the texts that fit."""
    odds = ODDS_WHEN_ALL_AGREE + WHISPER_WEIGHT * whisper + VOSK_WEIGHT * vosk - SMALL_WORD_COST * small_words
    return 1 / (1 + math.exp(-odds))


def _lead(text: str, verdict: Verdict) -> str:
    """The words before the speaker's own part, which are the sentence so far."""
    said = text.split()
    spoken = [at for at, word in enumerate(said) if not all(map(is_filler, words(word)))]
    own = len(verdict.answer.split())
    return " ".join(said[: spoken[-own]]) if 0 < own < len(spoken) else ""


def _discounted(text: Scored, best: Scored) -> Scored:
    coined = _coined(text.text) - _coined(best.text)
    glued = max(0, len(_GLUE.findall(text.text)) - len(_GLUE.findall(best.text)))
    return Scored(text.text, min(text.score, best.score - SEARCH_COST) - COINAGE_COST * (len(coined) + glued))


def _suggestions(reading: Reading, dictated: Sequence[Scored], rule: Rule) -> list[Scored]:
    """The best of Vosk's texts that fits, as Whisper scores it."""
    texts = [text.text for text in dictated if rule(text.text).kind == "accept"][:1]
    return list(map(Scored, texts, reading.score(texts)))


def _plainest(
    reading: Reading, fitting: list[Scored], dictated: Sequence[Scored], rule: Rule
) -> list[Scored]:
    """The part will be read back and recited, so real words are preferred to a slightly likelier garble."""
    if not _coined(fitting[0].text):
        return fitting
    texts = dict(fitting + _suggestions(reading, dictated, rule))
    return [Scored(text, score - GARBLE_COST * len(_coined(text))) for text, score in texts.items()]


def _coined(text: str) -> set[str]:
    return {word for word in words(text) if not is_word(word.removesuffix("'s"))}


def _commands(reading: Reading, best: Scored, expectation: Expectation) -> list[Scored]:
    if len(words(best.text)) > COMMAND_WORDS:
        return []
    likeness = {command: sound_alike(command, best.text) for command in expectation.commands}
    likest = heapq.nlargest(COMMANDS_TRIED, likeness, key=likeness.__getitem__)
    texts = [command for command in likest if likeness[command] >= COMMAND_ALIKE]
    return [
        Scored(text, score + COMMAND_PRIOR) for text, score in zip(texts, reading.score(texts), strict=True)
    ]


def _rivals(best: Scored, texts: Iterable[Scored], lead: str) -> list[Scored]:
    """Likeliest first. A text that garbles `lead` is left out, or the old part would pass for a new one."""
    shortest = SHORTEST_SHARE * len(phonemes(best.text))
    unique = {text.text: text for text in sorted(texts, key=lambda text: text.score)}
    return [
        text
        for text in sorted(unique.values(), key=lambda text: -text.score)
        if normalise(text.text).startswith(normalise(lead)) and len(phonemes(text.text)) >= shortest
    ]


def _split(texts: Sequence[Scored], rule: Rule) -> tuple[list[Scored], list[Scored]]:
    fitting = [text for text in texts if rule(text.text).kind == "accept"]
    return fitting, [text for text in texts if text not in fitting]


def _total(texts: Sequence[Scored]) -> float:
    return float(np.logaddexp.reduce([text.score for text in texts]))


def _log_share(some: Sequence[Scored], others: Sequence[Scored]) -> float:
    return _total(some) - _total([*some, *others])


def _vosk(dictated: Sequence[Scored] | None, rule: Rule) -> float:
    if dictated is None:
        return VOSK_FLOOR / 2
    fitting, others = _split(dictated, rule)
    return max(_log_share(fitting, others), VOSK_FLOOR) if fitting else VOSK_FLOOR


def _small_words(verdict: Verdict, letters: str) -> int:
    found = pairs(read_phrase(verdict.answer), letters)
    return found[0].small_words if found else 0


def _shared(texts: Sequence[Scored], probability: float) -> tuple[Hypothesis, ...]:
    return tuple(Hypothesis(text.text, probability * math.exp(text.score - _total(texts))) for text in texts)
