"""Hears the roll call, where a name may be one that no model knows."""

import re
from collections.abc import Sequence

from voicegm.core.speech import Expectation, Hypothesis
from voicegm.hearing.decode.answers.hear import hear_answer
from voicegm.hearing.decode.known_names import likeness
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.samples import Samples
from voicegm.interpret.introductions import names_in
from voicegm.language.normalise import normalise

_QUESTION = "Who is playing? Tell me your names."
_EXAMPLES = "Olivia. Kwame. Yuki. Hi, I'm Luis. Fatima."
"""Makes Whisper write "Mia" where it would write "beer", and spell a strange name as one word."""
_BEAM = 5
_MOST_REGULARS = 12
_SAME_NAME = 0.85
"""The likeness at which a name is a regular's, spelt another way."""
_NO_SPEECH = 0.6
_CLEAR, _LEAST_SCORE = -1.0, -9.0
"""Log probabilities of a transcript."""
_NAME_BONUS = 1.0
"""Log probability by which an introduction may trail other words and still be preferred."""
_ALMOST_LISTED = 0.8
_SHORT = 8
"""Letters."""
_BELIEF = 0.9
_NOISE = re.compile(r"[\[(*]|^\W*(?:(?:h[aeo]h?|hm+|um+|uh|ah|oh)\b\W*)*$", re.IGNORECASE)
"""Laughter and mumbles, or a noise described as subtitles do."""


def hear_name(engines: Engines, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
    if not expectation.phrases:
        return hear_answer(engines, samples, expectation)  # Only the voice is wanted, or a command.
    regulars = " ".join(f"{name}." for name in expectation.names[-_MOST_REGULARS:])
    reading = engines.whisper.read(samples, f"{_QUESTION} {_EXAMPLES} {regulars}".strip())
    text, score = reading.transcripts(_BEAM)[0]
    if score < _CLEAR and set(names_in(text)) & set(names_in(_EXAMPLES)):
        # Whisper echoes its prompt when it cannot make a sound out.
        reading = engines.whisper.read(samples, f"{_QUESTION} {regulars}".strip())
    transcripts = reading.transcripts(_BEAM)
    if reading.no_speech > _NO_SPEECH or _NOISE.search(transcripts[0].text):
        return ()
    listed = [*expectation.phrases, *expectation.commands]
    if phrase := _listed_phrase(transcripts[0].text, listed):
        return (Hypothesis(phrase, _BELIEF),)
    text, score = max(transcripts, key=lambda each: each.score + _NAME_BONUS * _introduces(each.text))
    if not _introduces(text):
        return (Hypothesis(text, _BELIEF),)
    if score < _LEAST_SCORE * len(names_in(text)):
        return ()
    for name in names_in(text):
        known = _as_known(name, expectation.names)
        text = re.sub(rf"\b{re.escape(name)}\b", known.replace("\\", r"\\"), text, flags=re.IGNORECASE)
    return (Hypothesis(text, _BELIEF),)


def _listed_phrase(text: str, listed: Sequence[str]) -> str | None:
    """A long phrase may be slightly misheard. A short one may not, or Noah would be "no"."""
    if (spoken := normalise(text)) in listed:
        return spoken
    close, phrase = max(
        ((likeness(text, each), each) for each in listed if len(each) > _SHORT), default=(0, "")
    )
    return phrase if close >= _ALMOST_LISTED else None


def _introduces(text: str) -> bool:
    return bool(names_in(text)) and not _NOISE.search(text)


def _as_known(name: str, regulars: Sequence[str]) -> str:
    close, regular = max(((likeness(name, each), each) for each in regulars), default=(0, ""))
    return regular if close >= _SAME_NAME else name
