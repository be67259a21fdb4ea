"""Puts back the words of earlier parts where a speaker has said them again and been misheard."""

from collections.abc import Sequence

from voicegm.hearing.samples import Scored
from voicegm.hearing.whisper import Reading
from voicegm.language.normalise import normalise
from voicegm.language.sounds import sound_alike

ALIKE = 0.62
"""How like an earlier part some words must sound before Whisper is asked about them."""
ALLOWANCE = 10.0
"""Log probability. Whisper charges about this much for an odd word, but we expect this one."""
WHOLE_ALLOWANCE = 14.0
"""The same for a whole recital. One that lacks a part falls short by more than 20."""
SLACK = 2
"""Words by which a part may have moved, grown or shrunk."""
OWN_WORDS = 2
"""A new part has at least this many, which must not be taken for an old one."""


def restored(reading: Reading, heard: Scored, context: Sequence[str], *, recital: bool) -> Scored:
    if recital:
        whole = " ".join(context)
        (score,) = reading.score([whole])
        if score > heard.score - WHOLE_ALLOWANCE:
            return Scored(whole, score)
    said = heard.text.split()
    at = unfound = 0
    for part in context:
        last = len(said) if recital else len(said) - OWN_WORDS
        span = _likest(said[:last], part, range(at, at + unfound + SLACK + 1))
        if span is None:
            if not (at or recital):
                break
            unfound += len(part.split())
            continue
        start, at, unfound = span.start, span.stop, 0
        trial = [*said[:start], *part.split(), *said[at:]]
        if normalise(" ".join(trial)) != normalise(" ".join(said)):
            before, after = reading.score([" ".join(said), " ".join(trial)])
            if after > before - ALLOWANCE:
                said, at = trial, start + len(part.split())
                heard = Scored(" ".join(said), after)
    return heard


def _likest(said: list[str], part: str, starts: range) -> range | None:
    longest = len(part.split()) + SLACK
    spans = [
        range(start, end) for start in starts for end in range(start + 1, min(start + longest, len(said)) + 1)
    ]
    likeness = {span: sound_alike(part, " ".join(said[span.start : span.stop])) for span in spans}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best is not None and likeness[best] >= ALIKE else None
