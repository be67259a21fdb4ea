"""Puts back the words of earlier parts where a speaker has said them again and been misheard."""

from voicegm.core.speech import Expectation
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Scored
from voicegm.language.initials import pairs, read_phrase
from voicegm.language.normalise import normalise
from voicegm.language.sounds import sound_alike

ALIKE = 0.58
"""How like an earlier part some words must sound before Whisper is asked about them."""
ALLOWANCE = 10.0
"""Log probability. Whisper charges about this much for an odd word, but we expect this one."""
WHOLE_ALLOWANCE = 14.0
"""The same for a whole recital. One that lacks a part falls short by more than 20."""
LEFT_OUT = 10.0
"""Log probability. Dropping a part that was not said gains about twice this."""
SLACK = 2
"""Words by which a part may have moved, grown or shrunk."""
RETELLING = 8
"""So many words are no single part."""
OWN_WORDS = 2
"""A new part has at least this many, which must not be taken for an old one."""


def restored(reading: Reading, heard: Scored, expectation: Expectation, *, recital: bool) -> Scored:
    if recital:
        score = _score(reading, expectation.context)
        if score > heard.score - WHOLE_ALLOWANCE:
            return Scored(" ".join(expectation.context), score)
    said = heard.text.split()
    retelling = recital or len(said) >= RETELLING
    at = unfound = 0
    for part in expectation.context:
        span = _likest(said if recital else said[:-OWN_WORDS], part, range(at, at + unfound + SLACK + 1))
        if span is None:
            if not (at or retelling):
                break
            unfound += len(part.split())
            continue
        at, unfound = span.stop, 0
        old = " ".join(said[span.start : at])
        if normalise(old) == normalise(part):
            continue
        trial = [*said[: span.start], *part.split(), *said[at:]]
        before, after = reading.score([" ".join(said), " ".join(trial)])
        # It may be the earlier part that was misheard, and then no score will favour it.
        if after > before - ALLOWANCE or (retelling and _has_pair(old, expectation.initials)):
            said, at = trial, span.start + len(part.split())
            heard = Scored(" ".join(said), after)
    return heard


def may_be_whole(reading: Reading, parts: tuple[str, ...]) -> bool:
    """However garbled a recital is, the sentence fits it much better without a part that was left out."""
    shorter = (_score(reading, parts[:at] + parts[at + 1 :]) for at in range(len(parts)))
    return _score(reading, parts) > max(shorter) - LEFT_OUT


def _score(reading: Reading, parts: tuple[str, ...]) -> float:
    """Each part was written down alone, with capitals that Whisper would not put inside a sentence."""
    noted = " ".join(parts)
    return max(reading.score([noted, noted.lower()]))


def _has_pair(text: str, letters: str) -> bool:
    return any(not pair.gap for pair in pairs(read_phrase(text), letters))


def _likest(said: list[str], part: str, starts: range) -> range | None:
    longest = len(part.split()) + SLACK
    spans = [
        range(start, end) for start in starts for end in range(start + 1, min(start + longest, len(said)) + 1)
    ]
    likeness = {span: sound_alike(part, " ".join(said[span.start : span.stop])) for span in spans}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best is not None and likeness[best] >= ALIKE else None
