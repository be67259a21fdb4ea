"""Gathers what the engines have to say about a short utterance: a few candidates, each with its scores."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from voicegm.core.speech import SAMPLE_RATE, Expectation
from voicegm.hearing.decode.answers.vocabulary import Vocabulary, is_lead_in, spellings
from voicegm.hearing.engines.recogniser import UNKNOWN, Recogniser
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Samples, Scored
from voicegm.language.normalise import normalise
from voicegm.language.sounds import common_words, sound_alike

BEAM = 5
SHORTLIST = 7
SHORTLIST_DEPTH = 7.0
"""An entry whose promise is this far below the best is not scored."""
DISTANCE_COST = 8.0
"""Log probability that a word with no sound in common with the transcript is taken to lose."""
FROM_VOSK = 6
DECOYS = 3000
BRIEF = 2.5
"""Seconds. Anything longer is a sentence, and gets only a plain transcript."""
FEW_WORDS = 5
NAME_LIKENESS = 0.7
CLEARLY = 3.5
"""A gap in Whisper's log probability."""

_ANNOTATION = re.compile(r"\[.*?(\]|$)|\(.*?(\)|$)|\*.*?\*")
"""Whisper describes noises as subtitles do: "[Laughter]"."""

Measures = dict[str, float]


@dataclass
class Candidate:
    entry: str | None
    """What it holds out of the vocabulary, if anything."""
    wordings: dict[str, float] = field(default_factory=dict)
    """Each normalised way that it may have been put, with Whisper's log probability."""
    prior: float = 0.0
    vosk: float | None = None
    """Its score in the pass that listens for the vocabulary, if it came up there."""
    vosk_wording: str = ""
    foreign: bool = False
    """Its entry has a word that Vosk does not know."""
    closing: float = 0.0
    """Whisper's log probability that, once its entry is written, nothing more was said."""

    @property
    def wording(self) -> str:
        return max(self.wordings, key=self.wordings.__getitem__)

    @property
    def whisper(self) -> float:
        return float(np.logaddexp.reduce(list(self.wordings.values())))

    @property
    def doubled(self) -> bool:
        first, _, rest = (self.entry or "").partition(" ")
        return bool(first) and first == rest

    def add(self, wording: str, score: float) -> None:
        self.wordings[wording] = max(score, self.wordings.get(wording, -math.inf))


@dataclass(frozen=True)
class Evidence:
    candidates: list[Candidate]
    transcripts: list[Scored]
    """Whisper's own, normalised."""
    cores: list[Scored]
    """The words in them that could be an entry misheard."""
    no_speech: float
    seconds: float
    favoured: tuple[str, ...]
    listed: list[Scored]
    """Vosk's pass over the vocabulary. Empty without Vosk."""
    decoys: list[Scored]
    """Its pass over the commonest words of the language."""
    favoured_misses: bool = False
    """The die asks for a wrong answer, so fewer people will say the right one."""
    crowd: list[Measures] | None = None
    """For a part of a crowd: what the whole stretch adds about each candidate."""


@cache
def decoy_grammar() -> tuple[str, ...]:
    return common_words(DECOYS)


def gather(
    reading: Reading,
    vosk: Recogniser | None,
    samples: Samples,
    vocabulary: Vocabulary,
    expectation: Expectation,
    hints: Sequence[str] | None = None,
) -> Evidence:
    """`hints` come with a part of a crowd: the entries that the whole stretch suggests."""
    seconds = len(samples) / SAMPLE_RATE
    brief = seconds <= BRIEF
    written = [
        Scored(_ANNOTATION.sub("", text), score) for text, score in reading.transcripts(BEAM if brief else 1)
    ]
    transcripts = _pooled(Scored(normalise(text), score) for text, score in written)
    cores = _pooled(
        Scored(frame.core, score) for text, score in written for frame in _frames(text, expectation.names)
    )
    listed, decoys = [], []
    if vosk and brief:
        listed, decoys = (
            listen_for(vosk, samples, vocabulary.grammar),
            listen_for(vosk, samples, decoy_grammar()),
        )
    table = _Table(vocabulary)
    for text, score in transcripts:
        table.enter(text, score)
    if brief:
        picks = _picks(listed, vocabulary)
        likely = _shortlist(reading, vocabulary, cores)
        entries = dict.fromkeys([*likely, *picks, *(hints or ()), *expectation.favoured])
        tries = [text for text, _ in transcripts if 0 < len(text.split()) <= 2]
        tries += [text for text in list(picks.values())[:2] if len(text.split()) <= FEW_WORDS]
        tries = list(dict.fromkeys(tries + _wordings(entries, written[0].text, expectation.names)))
        for text, score in _pooled(map(Scored, map(normalise, tries), reading.score(tries))):
            table.enter(text, score)
        for each in table.candidates():
            if each.entry in entries:
                each.closing = _closing(reading, spellings(each.entry))
    if vosk:
        table.credit(listed, vosk)
    return Evidence(
        [each for each in table.candidates() if hints is not None or not _said_once(each, transcripts[0])],
        transcripts,
        cores,
        reading.no_speech,
        seconds,
        expectation.favoured,
        listed,
        decoys,
        _favoured_misses(expectation),
    )


def _favoured_misses(expectation: Expectation) -> bool:
    rule = expectation.rule
    return rule is not None and any(rule(each).kind == "reject" for each in expectation.favoured[:1])


class _Table:
    """Sorts texts into candidates: one for each entry, and one for each text that holds none."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._rows: dict[str, Candidate] = {}

    def enter(self, text: str, score: float) -> None:
        if found := self._vocabulary.find(text):
            entry, wording = found
            row = self._rows.setdefault(entry, Candidate(entry, prior=self._vocabulary.priors[entry]))
            row.add(wording, score)
        elif text:
            self._rows.setdefault(text, Candidate(None)).add(text, score)

    def credit(self, listed: Sequence[Scored], vosk: Recogniser) -> None:
        for row in self._rows.values():
            row.foreign = row.entry is not None and not all(map(vosk.knows, row.entry.split()))
        for text, score in reversed(listed):
            found = self._vocabulary.find(_without_unknowns(text))
            if found and found[0] in self._rows:
                self._rows[found[0]].vosk, self._rows[found[0]].vosk_wording = score, found[1]

    def candidates(self) -> list[Candidate]:
        return list(self._rows.values())


@dataclass(frozen=True)
class _Frame:
    """A transcript split round the words that matter. The rest stays as Whisper wrote it."""

    before: str
    core: str
    after: str


def name_like(word: str, names: Sequence[str]) -> str | None:
    """The player whose name a word is, as Whisper might spell it."""
    likeness, name = max(((sound_alike(word, normalise(name)), name) for name in names), default=(0.0, None))
    return name if likeness >= NAME_LIKENESS else None


def _frames(text: str, names: Sequence[str]) -> list[_Frame]:
    words = [word for word in text.split() if normalise(word)]
    if not 0 < len(words) <= FEW_WORDS:
        return []
    signed = len(words) > 1 and name_like(normalise(words[-1]), names)
    end = len(words) - bool(signed)
    start = next((at for at in range(end) if not is_lead_in(normalise(words[at]))), end - 1)
    after = f", {words[-1]}" if signed else ""
    # What looks like a lead-in may be the start of the word ("hey benaro"), or not all of it ("a big").
    starts = dict.fromkeys([start, end - 1, 0]) if start else [start]
    return [_Frame(" ".join([*words[:at], ""]), normalise(" ".join(words[at:end])), after) for at in starts]


def _wordings(entries: Iterable[str], transcript: str, names: Sequence[str]) -> list[str]:
    """Each entry alone, and in the transcript's frame: "It's a kitchen" suggests "It's a chicken"."""
    frames = [frame for frame in _frames(transcript, names) if frame.before or frame.after]
    wordings = []
    for entry in entries:
        wordings += spellings(entry)
        if frames:
            frame = max(frames, key=lambda frame: sound_alike(frame.core, entry))
            wordings.append(frame.before + entry + frame.after)
    return wordings


def _shortlist(reading: Reading, vocabulary: Vocabulary, cores: Sequence[Scored]) -> list[str]:
    """The entries most worth scoring, going by how they start, how they sound and how often they are said."""
    if not vocabulary.entries:
        return []
    opening = vocabulary.openings(reading)
    promise = vocabulary.log_priors + opening
    if cores:
        scores = np.array([score for _, score in cores])[:, np.newaxis]
        distances = vocabulary.distances([text for text, _ in cores])
        nearness = np.logaddexp.reduce(scores - scores.max() - DISTANCE_COST * distances)
        promise = vocabulary.log_priors + nearness + np.maximum(opening, nearness - DISTANCE_COST)
    best = np.argsort(-promise)[:SHORTLIST]
    return [vocabulary.entries[at] for at in best if promise[at] > promise.max() - SHORTLIST_DEPTH]


def _closing(reading: Reading, forms: Sequence[str]) -> float:
    return float(np.logaddexp.reduce(reading.score(forms)) - np.logaddexp.reduce(reading.score_start(forms)))


def _said_once(candidate: Candidate, transcript: Scored) -> bool:
    """Half of a doubled word sounds just like it, so no prior may outvote Whisper clearly counting one."""
    word = candidate.wording.split()[-1]
    once = transcript.text.replace("'", " ").split().count(word) == 1
    return candidate.doubled and once and candidate.whisper < transcript.score - CLEARLY


def listen_for(vosk: Recogniser, samples: Samples, grammar: Sequence[str]) -> list[Scored]:
    """With the grammar's size taken out of the scores, so that two passes can be compared."""
    return [Scored(text, score + math.log(len(grammar))) for text, score in vosk.choose(samples, grammar)]


def _without_unknowns(text: str) -> str:
    return " ".join(word for word in text.split() if word != UNKNOWN)


def _picks(listed: Sequence[Scored], vocabulary: Vocabulary) -> dict[str, str]:
    """The entries that Vosk likes best, each with the words that it heard round it."""
    picks: dict[str, str] = {}
    for text, _ in listed:
        if len(picks) < FROM_VOSK and (found := vocabulary.find(_without_unknowns(text))):
            picks.setdefault(*found)
    return picks


def _pooled(results: Iterable[Scored]) -> list[Scored]:
    pooled: dict[str, float] = {}
    for text, score in results:
        pooled[text] = float(np.logaddexp(score, pooled.get(text, -math.inf)))
    return sorted(map(Scored, pooled, pooled.values()), key=lambda result: -result.score)
