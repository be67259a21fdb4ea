"""Gathers the evidence on a phrase that could be anything, but probably has words with known initials.

The letters decide which texts are tried, and the sound decides between them.
"""

import heapq
from collections.abc import Sequence

from voicegm.core.speech import Expectation
from voicegm.hearing.decode.evidence import Evidence
from voicegm.hearing.decode.initials import search_initials
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Samples, Scored
from voicegm.language.initials import Key, Pair, pairs, read_phrase
from voicegm.language.normalise import normalise, words
from voicegm.language.sounds import homophones, sound_alike

WHOLE_SENTENCE = 4
"""With this many earlier parts nothing new is expected: they are being recited."""
_BEAM = 4
_COMMANDS_TRIED, _COMMAND_WORDS = 3, 5
_ALIKE = 0.58
"""How like an earlier part some words must sound before Whisper is asked about them."""
_ALLOWANCE = 10.0
"""The log probability that Whisper charges for an odd word. An earlier part is expected, odd or not."""
_SLACK = 2
"""Words by which a part may have moved, grown or shrunk."""
_RETELLING = 8
"""So many words are no single part."""
_OWN_WORDS = 2
"""A new part has at least this many, which must not be taken for an old one."""


def gather_sentence(engines: Engines, samples: Samples, evidence: Evidence) -> None:
    expectation, reading = evidence.expectation, engines.whisper.read(samples)
    if engines.vosk:
        evidence.passes["dictated"] = engines.vosk.dictate(samples)
    written = [each for each in evidence.transcribe("clip", reading, _BEAM) if words(each.text)]
    if not written:
        return
    restored = [_restored(reading, each, expectation) for each in written]
    texts = [
        (new.text, "whisper" if new == old else "restored")
        for old, new in zip(written, restored, strict=True)
    ]
    best = restored[0]
    lead = _lead(best.text, expectation.context)
    if len(expectation.context) == WHOLE_SENTENCE:
        # Each part was written down alone, with capitals that Whisper would not put inside a sentence.
        noted = " ".join(expectation.context)
        texts += [(noted, "recital"), (noted.lower(), "recital")]
        evidence.omission = _omission(reading, expectation.context)
        lead = ""
    elif expectation.initials and (
        not _plainly_fits(best.text, expectation) or _is_unwanted(best.text, expectation)
    ):
        found = search_initials(engines.whisper, reading, expectation.initials, best, lead)
        dictated = [
            text for text, _ in evidence.passes.get("dictated", ()) if _plainly_fits(text, expectation)
        ]
        texts += [*((text, "search") for text, _ in found), *((text, "vosk") for text in dictated[:1])]
    first_spelling: dict[str, str] = {}
    for text, source in texts:
        meant = _respelt(text, lead, expectation)
        # A text that garbles the earlier parts is left out, or one of them would pass for a new part.
        if (spoken := normalise(meant)) and spoken.startswith(normalise(lead)):
            candidate = evidence.propose(first_spelling.setdefault(spoken, meant), source, [text, meant])
            candidate.unwanted = _is_unwanted(candidate.text, expectation)
    if len(words(best.text)) <= _COMMAND_WORDS:
        alike = {command: sound_alike(command, best.text) for command in expectation.commands}
        for command in heapq.nlargest(_COMMANDS_TRIED, alike, key=alike.__getitem__):
            evidence.propose(first_spelling.get(command, command), "list").entry = command
    evidence.score("clip", reading)


def key_words(text: str, expectation: Expectation) -> Pair | None:
    """The words of the speaker's own part that start with the letters, perhaps with others between them."""
    phrase = read_phrase(text.removeprefix(_lead(text, expectation.context)))
    if len(expectation.initials) == 1:
        keys = (Key(0, 0, word) for word in phrase.plain if word[0] == expectation.initials.lower())
        return next((Pair(key, key) for key in keys), None)
    return next(iter(pairs(phrase, expectation.initials)), None) if expectation.initials else None


def _plainly_fits(text: str, expectation: Expectation) -> bool:
    found = key_words(text, expectation)
    return found is not None and not found.gap and not found.small_words


def _is_unwanted(text: str, expectation: Expectation) -> bool:
    return expectation.rule is not None and expectation.rule(text).kind == "reject"


def _respelt(text: str, lead: str, expectation: Expectation) -> str:
    """Whisper's spelling of a sound is a guess: "by sandwiches" is no action, but "buy sandwiches" is."""
    rule = expectation.rule
    if not rule or key_words(text, expectation) is None or rule(text).kind != "reject":
        return text
    said = text.split()
    others = (
        " ".join([*said[:at], other, *said[at + 1 :]])
        for at in range(len(lead.split()), len(said))
        for other in homophones(normalise(said[at]))[:1]
    )
    return next((each for each in others if rule(each).kind == "accept"), text)


def _lead(text: str, context: Sequence[str]) -> str:
    """The words before the speaker's own part, which are the sentence so far."""
    said = text.split()
    leads = (" ".join(said[:end]) for end in range(len(said) - 1, 0, -1)) if context else ()
    return next((lead for lead in leads if normalise(lead).endswith(tuple(map(normalise, context)))), "")


def _omission(reading: Reading, parts: tuple[str, ...]) -> float:
    """However garbled a recital is, the sentence fits it much better without a part that was left out."""
    texts = [" ".join(parts[:at] + parts[at + 1 :]).lower() for at in range(len(parts) + 1)]
    *shorter, whole = reading.score(texts)
    return max(shorter) - whole


def _restored(reading: Reading, heard: Scored, expectation: Expectation) -> Scored:
    """Puts back the words of earlier parts where the speaker has said them again and been misheard."""
    said, recital = heard.text.split(), len(expectation.context) == WHOLE_SENTENCE
    retelling = recital or len(said) >= _RETELLING
    at = unfound = 0
    for part in expectation.context:
        span = _likest(said if recital else said[:-_OWN_WORDS], part, range(at, at + unfound + _SLACK + 1))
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
        if after > before - _ALLOWANCE or (retelling and _plainly_fits(old, expectation)):
            said, at = trial, span.start + len(part.split())
            heard = Scored(" ".join(said), after)
    return heard


def _likest(said: list[str], part: str, starts: range) -> range | None:
    longest = len(part.split()) + _SLACK
    spans = [
        range(start, end) for start in starts for end in range(start + 1, min(start + longest, len(said)) + 1)
    ]
    alike = {span: sound_alike(part, " ".join(said[span.start : span.stop])) for span in spans}
    best = max(alike, key=alike.__getitem__, default=None)
    return best if best is not None and alike[best] >= _ALIKE else None
