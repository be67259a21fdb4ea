"""Wherewolf's parts and recitals."""

from functools import cache
from itertools import pairwise

import numpy as np

from scripts.fit_hearing import scenes
from scripts.fit_hearing.cuts import cuts_of
from scripts.fit_hearing.sources.drawing import (
    say,
)
from tests.support.recordings import clips, table_talk
from voicegm.decision.cases import situation_for
from voicegm.games.registry import GAMES
from voicegm.games.wherewolf.letters import CARDS
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.hearing.samples import silence
from voicegm.interpret.phrasebook import phrasebook
from voicegm.language.initials import SMALL_WORDS
from voicegm.language.lexicon import kind_of
from voicegm.language.normalise import normalise
from voicegm.language.sounds import common_words


def _part(letters, part="who", sentence=()):
    return situation_for(PartReferee(letters, part, sentence, leniency="letters"), (), GAMES["wherewolf"])


def _lettered(maker, samples, text, sentence=(), span=None):
    """With letters that were said, and with two that were not: one half right, and one reversed or random."""
    chance, own = maker.chance, text.split()
    if said := [(a[0] + b[0]).upper() for a, b in pairwise(own) if not {a, b} & SMALL_WORDS]:
        (first, second), card = (letters := chance.choice(said)), chance.choice(CARDS)
        unsaid = (
            chance.choice([first + card, card + second]),
            chance.choice([second + first, card + chance.choice(CARDS)]),
        )
        cases = [("lettered", letters), *(("unlettered", each) for each in unsaid if each not in said)]
        situations = [(kind, _part(each, "what" if sentence else "who", sentence)) for kind, each in cases]
        yield from maker.spoken(samples, " ".join([*sentence, text]), "", situations, span=span)


@cache
def _words_by_kind():
    return {
        kind: [w for w in common_words(7000)[300:] if kind_of(w) == kind] for kind in ("noun", "adjective")
    }


def _made_up_part(chance, letters=None):
    kinds = zip(("adjective", "noun"), (letters or "  ").lower(), strict=True)
    pair = (
        chance.choice([w for w in _words_by_kind()[kind] if first in (" ", w[0])]) for kind, first in kinds
    )
    return f"{chance.choice(['', '', 'a ', 'the ', 'in the ', 'at '])}{' '.join(pair)}"


def sentences(maker):
    chance = maker.chance
    for clip in chance.sample([each for each in clips("phrases") if each.calibrating], 14):
        samples = clip.samples()
        audible = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 10)
        yield from _lettered(maker, samples, normalise(clip.text), span=(audible[0], audible[-1]))
    for number in range(6):
        text, sentence = _made_up_part(chance), (_made_up_part(chance),) * (number % 3 == 0)
        yield from _lettered(maker, say(maker, " ".join([*sentence, text])), text, sentence)
    for first in chance.sample(scenes.recorded("vocabulary"), 3):
        second = chance.choice(
            [each for each in scenes.recorded("vocabulary") if each.speaker == first.speaker]
        )
        samples = np.concatenate([first.samples, silence(0.05), second.samples])
        yield from _lettered(maker, samples, f"{first.text} {second.text}")
    commands = list(phrasebook(GAMES["wherewolf"]))
    for text in chance.sample(commands, 3) + chance.sample(table_talk(tuning=True), 2):
        situations = [("aside", _part("".join(chance.sample(CARDS, 2))))]
        yield from maker.spoken(say(maker, text), normalise(text), "", situations)
    for clip in chance.sample([each for each in clips("noise") if each.tuning], 3):
        situation = _part("".join(chance.sample(CARDS, 2)))
        for cut, _ in cuts_of(maker.placed(clip.samples())[1], situation.expectation())[:1]:
            yield maker.heard(cut, "noise", "", "", situation)


def parts(maker):
    """Short phrases, as most parts are."""
    for _ in range(24):
        text = _made_up_part(maker.chance)
        yield from _lettered(maker, say(maker, text), text)


def asides(maker):
    """Commands in the middle of a round, most of them short."""
    chance, commands = maker.chance, list(phrasebook(GAMES["wherewolf"]))
    short = [each for each in commands if len(each.split()) < 3]
    for text in chance.sample(short, 30) + chance.sample(commands, 10):
        situations = [("aside", _part("".join(chance.sample(CARDS, 2))))]
        yield from maker.spoken(say(maker, text), normalise(text), "", situations)


def parted(maker):
    """Phrases in which a word comes between the two that have the letters."""
    for _ in range(24):
        first, between, second = (
            *_made_up_part(maker.chance).split()[-2:],
            _made_up_part(maker.chance).split()[-1],
        )
        text, situation = f"{first} {between} {second}", _part((first[0] + second[0]).upper())
        yield from maker.spoken(say(maker, text), text, "", [("unlettered", situation)])


def recitals(maker):
    chance = maker.chance
    for number in range(5):
        letters = "".join(chance.sample("BCDFGHLMPRSTW", 2))
        sentence = tuple(_made_up_part(chance, letters) for _ in range(4))
        left_out = chance.randrange(4) if number % 5 > 2 else None
        text = " ".join(part for at, part in enumerate(sentence) if at != left_out)
        situations = [("recital", _part(letters, "recital", sentence))]
        yield from maker.spoken(say(maker, text, (1.0, 1.4)), text, "", situations)
