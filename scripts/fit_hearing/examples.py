"""What the engines make of utterances whose words are known, alone and in crowds."""

import pickle
from collections import defaultdict
from dataclasses import dataclass
from random import Random

import numpy as np

from benchmarks.answer_cases import CATEGORIES, NO_SHOUTS, PLAYERS, REMARKS, member, trials
from benchmarks.answers import systems
from benchmarks.corpus import in_room, raised
from benchmarks.seating import in_any_room
from scripts.fit_hearing import scenes
from scripts.fit_hearing.cuts import cuts_of, first_stretch
from tests.support.models import CACHE
from tests.support.players import VOICES, speak
from voicegm.core.speech import SAMPLE_RATE
from voicegm.games.whatwhat.referee import SHOUT, AnswerReferee
from voicegm.hearing.decode.answers.crowd import Stretch, parts
from voicegm.hearing.decode.answers.evidence import Evidence
from voicegm.hearing.decode.answers.hear import evidence_for
from voicegm.hearing.decode.race import starts_in
from voicegm.interpret.understanding import expectation_for
from voicegm.language.inflect import plural
from voicegm.language.normalise import normalise
from voicegm.language.sounds import phonemes

CROWDS = 1500
LEAST_CROWDED = 0.35
"""Below this chance, a stretch is seldom ruled on as a crowd."""
SAME_START = 0.15
"""Seconds between a start that was found and the true one."""
REQUESTS = 150
NO_ANSWERS = 420


@dataclass(frozen=True)
class Example:
    kind: str
    evidence: Evidence
    with_vosk: bool
    right: list[bool]
    """For each candidate, and last for none of them."""
    verdicts: list[str]
    """On each candidate."""


def gathered(stage, reuse, gather):
    """Evidence is slow to gather, so the last run's is kept."""
    path = CACHE / f"fit-{stage}.pickle"
    if stage not in reuse:
        path.write_bytes(pickle.dumps(list(gather())))
    return pickle.loads(path.read_bytes())


def _asked(category, answer, face="wrong", players=()):
    own = {category: scenes.DIRECTIONS} if category == scenes.OWN_CATEGORY else {}
    return expectation_for(AnswerReferee(category, (answer,) if answer else (), face, own), players)


def _other(category, chance, unlike=""):
    if category == scenes.OWN_CATEGORY:
        return chance.choice([word for word in scenes.DIRECTIONS if word != unlike])
    return member(category, chance, unlike)


def _example(kind, evidence, engines, said, expectation):
    verdicts = [expectation.rule(each.wording).kind for each in evidence.candidates]
    right = [
        _holds(each, said) if said else verdict == "ignore"
        for each, verdict in zip(evidence.candidates, verdicts, strict=True)
    ]
    return Example(kind, evidence, bool(engines.vosk), [*right, not said or not any(right)], verdicts)


def _holds(candidate, said):
    heard = candidate.entry or candidate.wording
    return (
        phonemes(heard) == phonemes(said) or said == plural(heard) or f" {said} " in f" {candidate.wording} "
    )


def _lines(chance):
    """The words that matter, the sound, and what it is heard under, by kind."""
    for word in scenes.real_words() + scenes.synthetic_words():
        asked, elsewhere = {}, chance.choice([*CATEGORIES, "animal", "number", scenes.OWN_CATEGORY])
        outside = _asked(elsewhere, _other(elsewhere, chance))
        if word.category:
            answer = word.text if chance.random() < 0.5 else _other(word.category, chance, word.text)
            face = "right" if answer == word.text else "wrong"
            asked["fitting"] = _asked(word.category, answer, face, PLAYERS)
        if word.text == SHOUT:
            asked["shout"] = _asked(elsewhere, None, "right")
        elif outside.rule(word.text).kind != "accept" and (not word.category or chance.random() < 0.4):
            asked["outside"] = outside
        child = word.speaker.isdigit() and len(word.speaker) == 4
        for _ in range(2 if asked and (child or not word.category) else bool(asked)):
            yield word.text, word.samples, asked
    for trial in trials(tuning=True):
        kind, expectation = next(iter(trial.questions[0].rules)), trial.questions[0].expectation()
        if kind not in ("fitting", "outside", "shout"):
            yield trial.said, trial.sound(), {kind: expectation}
    talk = [each.samples for each in scenes.sentences()[:170:2]]
    speakers = sorted({word.speaker for word in scenes.synthetic_words()} & VOICES.keys())
    for samples in talk:
        category = chance.choice(CATEGORIES)
        yield "", samples, {"talk": _asked(category, _other(category, chance))}
    for text in chance.sample(scenes.wordings(), REQUESTS):
        category = chance.choice(CATEGORIES)
        asked = _asked(category, _other(category, chance), players=PLAYERS)
        yield normalise(text), speak(text, chance.choice(speakers)), {"request": asked}
    yield from _no_answers(chance, speakers)


def _no_answers(chance, speakers):
    """Without these, any mumble would pass for the right answer, or on a nonsense question for the shout."""
    random = np.random.default_rng(3)
    for number in range(NO_ANSWERS):
        category, word = chance.choice(CATEGORIES), chance.choice(scenes.real_words())
        talk = scenes.piece(chance.choice(scenes.sentences()), chance.uniform(0.5, 1.3), random).samples
        remark = speak(chance.choice(REMARKS), chance.choice(speakers))
        if number % 2:
            yield (
                "",
                chance.choice([talk, remark]),
                {"talk": _asked(category, _other(category, chance), "right")},
            )
        else:
            text = chance.choice(NO_SHOUTS)
            what = "what" if normalise(text) == "what" else "", speak(text, chance.choice(speakers))
            said, samples = chance.choice([("", talk), ("", remark), (word.text, word.samples), what, what])
            yield said, samples, {"no shout": _asked(category, None, "right")}


def alone():
    random, ours = np.random.default_rng(1), systems().values()
    for number, (said, samples, asked) in enumerate(_lines(Random(1))):
        sound = raised(samples) if random.random() < 0.25 else samples
        place = random.choice([lambda sound, _: sound, in_room, in_any_room], p=[0.3, 0.3, 0.4])
        cuts = [cut for cut, _ in cuts_of(place(sound, 2 * number), next(iter(asked.values())), not said)]
        # Under an answer there may be chatter, and a pause inside it gives a cut that is not yet whole.
        for cut in sorted(cuts, key=lambda cut: (cut.samples.max(), len(cut.samples)))[-1 if said else -2 :]:
            for kind, expectation in asked.items():
                for engines in ours:
                    evidence = evidence_for(engines, cut.samples[:, 0], expectation)
                    yield _example(kind, evidence, engines, said, expectation)


def _crowd(random, chance):
    """The words of one race, and its question. Some crowds only talk, and some are one person after all."""
    by_category = defaultdict(list)
    for word in scenes.real_words() if random.random() < 0.6 else scenes.synthetic_words():
        by_category[word.category if word.text != SHOUT else SHOUT].append(word)
    pools = {
        name: words for name, words in by_category.items() if name and len({w.speaker for w in words}) > 4
    }
    (category,) = chance.choices(list(pools), [len(words) for words in pools.values()])
    words, count = pools[category], random.choice([2, 3, 4], p=[0.3, 0.3, 0.4])
    answer, face = chance.choice(words).text, chance.choice(["right", "wrong"])
    asked = (
        _asked(chance.choice(CATEGORIES), None, "right")
        if category == SHOUT
        else _asked(category, answer, face)
    )
    talking = 1.0 if random.random() < 0.1 else 0.04
    count = 1 if random.random() < 0.35 else 2 if talking == 1 else count

    def draw():
        if random.random() < talking:
            return scenes.piece(chance.choice(scenes.sentences()), random.uniform(0.5, 1.5), random)
        if category == SHOUT and random.random() < 0.45:
            return chance.choice(scenes.synthetic_words())
        if random.random() < (0.3 if count == 1 else 0.04):
            return chance.choice(scenes.real_words())
        return chance.choice([w for w in words if w.text == answer] if random.random() < 0.42 else words)

    return scenes.speakers(count, draw), asked


def in_crowds():
    random, chance, ours = np.random.default_rng(2), Random(2), list(systems().values())
    for number in range(CROWDS):
        words, expectation = _crowd(random, chance)
        times = scenes.LEAD + scenes.offsets(len(words), random)
        cut, times = first_stretch(scenes.mix([word.samples for word in words], times, random), times)
        if cut is None:
            continue
        samples = cut.samples[:, 0]
        reading = ours[0].whisper.read(samples)
        starts = starts_in(reading, cut)
        if starts.crowded < LEAST_CROWDED:
            continue
        found = parts(starts.times, len(samples) / SAMPLE_RATE)
        for part in [found[0], found[1 if number % 3 else -1]][: 1 + number % 2]:
            nearest = np.argmin(np.abs(times - part.start))
            near = not part.place or abs(times[nearest] - part.start) < SAME_START
            said = words[nearest].text if near else ""
            kind = ("later" if part.place else "first") + ("" if said else ", no answer")
            for engines in ours:
                evidence = Stretch(engines, samples, reading, expectation).evidence(part)
                yield _example(kind, evidence, engines, said, expectation)
