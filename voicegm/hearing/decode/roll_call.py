"""Gathers the evidence at the roll call, where a name may be one that no model knows."""

import heapq
import re
from collections.abc import Sequence

from voicegm.hearing.decode.evidence import Evidence, likeness
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.samples import Samples
from voicegm.interpret.introductions import names_in
from voicegm.language.normalise import normalise

_QUESTION = "Who is playing? Tell me your names."
_EXAMPLES = "Olivia. Kwame. Yuki. Hi, I'm Luis. Fatima."
"""These make Whisper write "Mia" where it would write "beer", and spell a strange name as one word."""
_BEAM, _DEPTH = 5, 2.0
"""Further below the best than this, in log probability, Whisper can make a name of any words."""
_MOST_REGULARS = 12
_SAME_NAME = 0.85
"""The likeness at which a name is a regular's, spelt another way."""
_PHRASES_TRIED = 3


def gather_names(engines: Engines, samples: Samples, evidence: Evidence) -> None:
    expectation = evidence.expectation
    regulars = " ".join(f"{name}." for name in expectation.names[-_MOST_REGULARS:])
    reading = engines.whisper.read(samples, f"{_QUESTION} {_EXAMPLES} {regulars}".strip())
    written = evidence.transcribe("clip", reading, _BEAM)
    if set(names_in(written[0].text)) & set(names_in(_EXAMPLES)):
        # Whisper echoes its prompt when it cannot make a sound out.
        reading = reading.prompted(f"{_QUESTION} {regulars}".strip())
        written = evidence.transcribe("clip", reading, _BEAM)
    listed, heard = dict.fromkeys([*expectation.phrases, *expectation.commands]), normalise(written[0].text)
    likest = heapq.nlargest(_PHRASES_TRIED, listed, key=lambda phrase: likeness(heard, phrase))
    for phrase in [*likest, *(text for text, _ in evidence.transcripts["clip"] if text in listed)]:
        evidence.propose(phrase, "list").entry = phrase
    close = [text for text, score in written if score > written[0].score - _DEPTH]
    texts = [text for text in close if normalise(text) and normalise(text) not in listed]
    # Any spelling of a new name will do, so they are all one candidate.
    if introductions := [text for text in texts if names_in(text)]:
        evidence.propose(_respelt(introductions[0], expectation.names), "introduction", introductions)
    for text in {normalise(text): text for text in reversed(texts) if text not in introductions}.values():
        evidence.propose(text, "whisper")
    evidence.score("clip", reading)


def _respelt(text: str, regulars: Sequence[str]) -> str:
    for name in names_in(text):
        alike = ((likeness(normalise(name), normalise(each)), each) for each in regulars)
        close, regular = max(alike, default=(0, ""))
        if close >= _SAME_NAME:
            text = re.sub(rf"\b{re.escape(name)}\b", regular.replace("\\", r"\\"), text, flags=re.IGNORECASE)
    return text
