"""Hears a stretch of a race as one answer for each person who spoke in it."""

from dataclasses import replace

from voicegm.core.speech import SAMPLE_RATE, Expectation, Heard, Hypothesis, Voice
from voicegm.core.verdict import VerdictKind
from voicegm.hearing.decode.answers.crowd import Part, Stretch, parts
from voicegm.hearing.decode.known_names import with_signature
from voicegm.hearing.decode.requests import hear_answer_or_request
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import frames_in
from voicegm.hearing.segment.speech import Cut, Result
from voicegm.hearing.speaker.starts import Starts, find_starts
from voicegm.interpret.weighing import chance_of, is_babble, settles

LONGEST_CROWD = 3.0
"""Seconds. A longer stretch is talk."""
PERHAPS_CROWDED, LIKELY_CROWDED, SURELY_CROWDED = 0.1, 0.7, 0.88
"""Chances of a second voice. Between the first and the last, the words have a say."""
OPENING = 0.35
"""Seconds. A crowd may go unnoticed, so a print is taken from the start alone."""
SAME_WORDS = 0.3
CLEARLY, A_SENTENCE, ANOTHER_ANSWER = 0.9, 0.6, 0.45
WON = 0.7
"""The chance of a win at which the words of those who began later no longer matter."""


def hear_race(engines: Engines, cut: Cut, expectation: Expectation) -> Result:
    samples = cut.samples.mean(axis=1)
    reading = engines.whisper.read(samples)
    starts = starts_in(reading, cut)
    alone = Heard()
    if starts.crowded < SURELY_CROWDED:
        found = hear_answer_or_request(engines, samples, expectation, reading)
        alone = Heard(with_signature(reading, samples, expectation, found), cut.overlapped)
    opening = Part(0, starts.times[0], starts.times[0] + OPENING) if cut.shared else None
    if starts.crowded < PERHAPS_CROWDED:
        return Result(replace(alone, voice=_voice(engines, cut, opening)), settles(alone, expectation))
    stretch, everyone = Stretch(engines, samples, reading, expectation), _parts(cut, starts)
    if _is_one_voice(alone, stretch.words(everyone[0]), starts, expectation):
        opening = opening if starts.crowded < LIKELY_CROWDED else everyone[0]
        return Result(replace(alone, voice=_voice(engines, cut, opening)), settles(alone, expectation))
    answers: list[Heard] = []
    for part in everyone:
        won = any(chance_of("accept", each, expectation.rule) >= WON for each in answers)
        found = () if won else stretch.words(part)
        answers.append(
            Heard(found, cut.overlapped, _voice(engines, cut, part), place=part.place, crowd=len(everyone))
        )
    others = tuple(zip(starts.times[1:], answers[1:], strict=True))
    return Result(answers[0], True, others, babble=is_babble(answers, expectation.rule))


def hear_leader(engines: Engines, cut: Cut, expectation: Expectation) -> Heard | None:
    """While a crowd is still shouting: the first answer, if it has won already."""
    if not cut.shared or cut.overlapped:
        return None
    samples = cut.samples.mean(axis=1)
    reading = engines.whisper.read(samples)
    starts = starts_in(reading, cut)
    if starts.crowded < SURELY_CROWDED:
        return None
    everyone = _parts(cut, starts)
    found = Stretch(engines, samples, reading, expectation).words(everyone[0])
    heard = Heard(found, voice=_voice(engines, cut, everyone[0]), crowd=len(everyone))
    return heard if chance_of("accept", heard, expectation.rule) >= WON else None


def _is_one_voice(
    whole: Heard, opening: tuple[Hypothesis, ...], starts: Starts, expectation: Expectation
) -> bool:
    """In a likely crowd, only a clear answer that the opening could be too. Otherwise anything, unless the
    opening is another answer."""
    if _is_a_sentence(whole, expectation):
        return True
    said = whole.hypotheses[0].text if whole.hypotheses else None
    same = [each for each in opening if said and (each.text in said or said in each.text)]
    if starts.crowded < LIKELY_CROWDED:
        other = Heard(tuple(each for each in opening if each not in same))
        answered = chance_of("accept", other, expectation.rule) + chance_of("reject", other, expectation.rule)
        return answered < ANOTHER_ANSWER
    kinds: list[VerdictKind] = ["accept", "command", "reject"]
    clear = any(chance_of(kind, whole, expectation.rule) >= CLEARLY for kind in kinds)
    return clear and sum(each.probability for each in same) >= SAME_WORDS


def _is_a_sentence(whole: Heard, expectation: Expectation) -> bool:
    """Words shouted at once seldom make one, unless it holds an answer."""
    rule, sentences = expectation.rule, (each for each in whole.hypotheses if len(each.text.split()) > 2)
    talk = (each for each in sentences if rule and rule(each.text).kind in ("ignore", "command"))
    return sum(each.probability for each in talk) >= A_SENTENCE


def starts_in(reading: Reading, cut: Cut) -> Starts:
    if not cut.shared or len(cut.samples) > frames_in(LONGEST_CROWD):
        return Starts(0.0, (cut.lead,))
    return find_starts(reading.layers, cut.samples.mean(axis=1), cut.lead)


def _parts(cut: Cut, starts: Starts) -> list[Part]:
    return parts(starts.times, len(cut.samples) / SAMPLE_RATE)


def _voice(engines: Engines, cut: Cut, part: Part | None) -> Voice | None:
    samples = part.voice(cut.samples) if part else cut.samples
    return engines.voices.read(samples) if engines.voices else None
