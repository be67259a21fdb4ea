"""Gathers the evidence on a word or two out of a known vocabulary: an answer, a reply or a command."""

import math
from collections.abc import Sequence
from functools import cache
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from voicegm.core.speech import SAMPLE_RATE, Expectation
from voicegm.hearing.decode.evidence import Candidate, Evidence, Pass, likeness, pooled
from voicegm.hearing.decode.vocabulary import is_lead_in, spellings, tokens_of, vocabulary_of
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import UNKNOWN, Samples, Scored
from voicegm.interpret.phrasebook import ADDRESS, after_address
from voicegm.language.normalise import normalise
from voicegm.language.sounds import common_words, neighbours, sound_alike

BRIEF = 2.5
"""Seconds. Anything longer is a sentence, and is only transcribed."""
_BEAM, _PROMPTED_BEAM = 5, 3
_SHORTLIST, _SHORTLIST_DEPTH = 6, 7.0
"""So many entries are scored, unless their promise is this far below the best, in log probability."""
_HOPELESS = 11.0
"""A text this far below Whisper's own, in log probability, is worth no more work."""
_DISTANCE_COST = 8.0
"""The log probability that a word with no sound in common with the transcript is taken to lose."""
_FROM_VOSK, _FROM_DECOYS = 4, 3
_DECOYS = 6000
_RIVALLED, _RIVALS = 2, 3
"""So many of the best entries each get so many real words that sound like them as rivals."""
_FEW_WORDS, _LONGEST_REQUEST = 5, 12
_SIGNERS = 3
_LIKE_THE_ADDRESS, _ADDRESSED = 0.55, 4


class _Frame(NamedTuple):
    """A transcript split before the words that matter. The lead-in stays as Whisper wrote it."""

    before: str
    core: str


@cache
def _decoys() -> tuple[str, ...]:
    return common_words(_DECOYS)


def anticipate(engines: Engines, samples: Samples, expectation: Expectation) -> None:
    """Builds the indexes and grammars, and has Vosk start on the sound so far."""
    vocabulary = vocabulary_of(engines.whisper, expectation)
    neighbours("bare")
    if engines.vosk and len(samples) <= BRIEF * SAMPLE_RATE:
        engines.vosk.anticipate(samples, vocabulary.grammar)
        engines.vosk.anticipate(samples, _decoys())


class Gatherer:
    """Proposes candidates from each engine, and has the engines score one another's."""

    def __init__(self, engines: Engines, samples: Samples, evidence: Evidence) -> None:
        self.evidence = evidence
        self.vocabulary = vocabulary_of(engines.whisper, evidence.expectation)
        self._engines, self._samples = engines, samples
        self._brief = evidence.seconds <= BRIEF

    def propose(self, text: str, source: str) -> Candidate | None:
        """Texts that sound like an entry are one candidate with it: "won" is a way of writing "one"."""
        if not (spoken := normalise(text)):
            return None
        entry, wording = self.vocabulary.find(spoken) or (None, spoken)
        forms = [text, *spellings(wording)] if wording == entry else [text]
        candidate = self.evidence.propose(wording, source, forms)
        if entry:
            candidate.entry, candidate.prior = entry, self.vocabulary.priors[entry]
        if vosk := self._engines.vosk:
            candidate.foreign = not all(map(vosk.knows, wording.split()))
        return candidate

    def ask_vosk(self) -> None:
        if not (vosk := self._engines.vosk) or not self._brief:
            return
        self.evidence.grammar_ratio = math.log(len(_decoys()) / len(self.vocabulary.grammar))
        listed = self.note("listed", vosk.choose(self._samples, self.vocabulary.grammar))
        decoys = self.note("decoys", vosk.choose(self._samples, _decoys()))
        entries = dict.fromkeys(found[0] for text, _ in listed if (found := self.vocabulary.find(text)))
        texts = [*list(entries)[:_FROM_VOSK], *(each.text for each in listed[:1] + decoys[:_FROM_DECOYS])]
        for text in texts:
            if len(text.split()) <= _FEW_WORDS:
                self.propose(text, "vosk")

    def note(self, name: Pass, results: Sequence[Scored]) -> list[Scored]:
        """Keeps one of Vosk's passes, spelt as the candidates are."""
        best: dict[str, float] = {}
        for text, score in results:
            known = " ".join(word for word in text.split() if word != UNKNOWN)
            best.setdefault((self.vocabulary.find(known) or ("", known))[1], score)
        self.evidence.passes[name] = list(map(Scored, best, best.values()))
        return self.evidence.passes[name]

    def ask_whisper(self, reading: Reading) -> None:
        written = self.evidence.transcribe("clip", reading, _BEAM if self._brief else 1)
        for text, _ in written:
            self.propose(text, "whisper")
        frames, floor = _frames(written[0].text), written[0].score - _HOPELESS
        if self._brief and len(written[0].text.split()) <= _FEW_WORDS:
            cores = pooled(Scored(frame.core, score) for text, score in written for frame in _frames(text))
            for entry in (*self._shortlist(reading, cores), *self.evidence.expectation.favoured):
                # "It's a kitchen" suggests "It's a chicken".
                frame = max(frames, key=lambda frame: sound_alike(frame.core, entry), default=_Frame("", ""))
                for text in {entry: None, frame.before + entry: None}:
                    if self._opening(reading, text) > floor and after_address(text) is None:
                        self.propose(text, "whisper")
        for text in self._addressed(normalise(written[0].text)):
            self.propose(text, "whisper")
        self.evidence.score("clip", reading)
        for leader in self._leading(whole=True)[:_RIVALLED] if self._brief else ():
            if leader.entry and leader.fits["clip"].whole > floor:
                for word in self._rivals(reading, leader.entry):
                    self.propose(word, "neighbour")
        self.evidence.score("clip", reading)

    def ask_again(self, reading: Reading) -> None:
        """Listens for names and requests, where the words are more than one that was expected.

        With the players' names and a few requests as its prompt, Whisper writes "can Mia have a head start"
        where it wrote "can we", and finds Nkechi, whom Vosk cannot know.
        """
        expectation, heard = self.evidence.expectation, self.evidence.transcripts["clip"][0].text
        words = [word for word in heard.split() if not is_lead_in(word)]
        names = expectation.names if self._brief else ()
        may_be_a_name = bool(names) and expectation.kind == "reply"
        listed = " ".join(words) in self.vocabulary.priors or heard in self.vocabulary.priors
        if listed or not expectation.primer or not (may_be_a_name or 1 < len(words) <= _LONGEST_REQUEST):
            return
        prompted = reading.prompted(expectation.primer)
        answers = self._leading(whole=False)[:1] if expectation.kind == "answer" else []
        for text, _ in self.evidence.transcribe("prompted", prompted, _PROMPTED_BEAM):
            self.propose(text, "prompt")
        for name in names if may_be_a_name else ():
            self.propose(name, "prompt")
        for answer in answers:
            signed = [f"{answer.entry}, {name}" for name in names if answer.entry in self.vocabulary.phrases]
            said = self.evidence.transcripts["prompted"][0].text
            for text in sorted(signed, key=lambda text: -likeness(normalise(text), said))[:_SIGNERS]:
                self.propose(text, "prompt")
        self.evidence.score("clip", reading)
        self.evidence.score("prompted", prompted)

    def _addressed(self, heard: str) -> list[str]:
        """The host's name, alone or before the likest commands, if the words start at all like it."""
        words = heard.split()
        starts = {at: sound_alike(" ".join(words[:at]), ADDRESS) for at in range(1, min(len(words), 3) + 1)}
        if max(starts.values(), default=0) < _LIKE_THE_ADDRESS:
            return []
        rest = " ".join(words[max(starts, key=starts.__getitem__) :])
        likest = nlargest(_ADDRESSED, self.evidence.expectation.commands, key=lambda e: sound_alike(rest, e))
        return [f"{ADDRESS}, {command}" for command in likest] if rest else [ADDRESS]

    def _leading(self, *, whole: bool) -> list[Candidate]:
        """The best candidate for each entry, best first, by its fit to the `whole` sound or to its start."""
        listed = [each for each in self.evidence.candidates.values() if each.entry]
        listed.sort(key=lambda each: each.fits["clip"][whole] + each.prior / 2, reverse=True)
        return [each for at, each in enumerate(listed) if each.entry not in {e.entry for e in listed[:at]}]

    def _shortlist(self, reading: Reading, cores: Sequence[Scored]) -> list[str]:
        """The entries most worth scoring, by how they start, how they sound and how often they are said."""
        vocabulary = self.vocabulary
        if not vocabulary.entries:
            return []
        opening = vocabulary.openings(reading)
        promise = vocabulary.log_priors + opening
        if cores:
            scores = np.array([score for _, score in cores])[:, np.newaxis]
            distances = vocabulary.distances([text for text, _ in cores])
            nearness = np.logaddexp.reduce(scores - scores.max() - _DISTANCE_COST * distances)
            promise = vocabulary.log_priors + nearness + np.maximum(opening, nearness - _DISTANCE_COST)
        best = np.argsort(-promise)[:_SHORTLIST]
        return [vocabulary.entries[at] for at in best if promise[at] > promise.max() - _SHORTLIST_DEPTH]

    def _rivals(self, reading: Reading, entry: str) -> list[str]:
        """A word from outside wins by sounding like an entry, as "tree" does like "three"."""
        words = [word for word in neighbours(entry) if not self.vocabulary.find(word)]
        words.sort(
            key=lambda word: -self._opening(reading, word) / 2 - _DISTANCE_COST * sound_alike(word, entry)
        )
        return words[:_RIVALS]

    def _opening(self, reading: Reading, text: str) -> float:
        """The log probability of a text's first token, which costs nothing and bounds its whole score."""
        return float(reading.opening(tokens[0] for tokens in tokens_of(self._engines.whisper, text)).max())


def _frames(text: str) -> list[_Frame]:
    words = [word for word in text.split() if normalise(word)]
    if not 0 < len(words) <= _FEW_WORDS:
        return []
    start = next((at for at, word in enumerate(words) if not is_lead_in(normalise(word))), len(words) - 1)
    # What looks like a lead-in may be the start of the word ("hey benaro"), or not all of it ("a big").
    starts = dict.fromkeys([start, len(words) - 1, 0]) if start else [start]
    frames = [_Frame(" ".join([*words[:at], ""]), normalise(" ".join(words[at:]))) for at in starts]
    # The last word may be a player's name.
    return frames + [_Frame("", normalise(" ".join(words[start:-1])))] * (start < len(words) - 1)
