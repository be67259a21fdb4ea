"""Draws voices, players and questions at random."""

from benchmarks.material import (
    CATEGORIES,
    OWN_CATEGORY,
    PLAYERS,
    member,
    question,
    voices,
    yes_or_no,
)
from scripts.fit_hearing import scenes
from tests.support.players import VOICES, speak
from tests.support.recordings import trimmed
from voicegm.language.categories import home
from voicegm.language.sounds import neighbours

NAMES = {name: name for name in ("Ana", "Ben", "Mia", "Omar", "Tom", "Lucy", "Priya", "Sam", "Kate", "Leo")}
NAMES |= {
    "Niamh": "neev",
    "Joaquin": "wahkeen",
    "Saoirse": "seersha",
    "Oluwaseun": "oloowashown",
    "Jiho": "jeeho",
}
"""Each as it is written, and as a synthesiser needs it."""


def _voice(maker):
    """Flite's voices are quick to make and close to people's, so they speak most."""
    names = voices(tuning=True)
    weights = {"flite": 4, "piper": 2, "espeak": 1}
    return maker.chance.choices(names, [weights[VOICES[name].engine] for name in names])[0]


def say(maker, text, speeds=(0.85, 1.25)):
    return speak(text, _voice(maker), round(maker.chance.uniform(*speeds), 2))


def say_twice(maker, word):
    """Two takes by one voice, which differ as a person's would."""
    voice, chance = _voice(maker), maker.chance
    takes = (speak(word + chance.choice("?!."), voice, round(chance.uniform(0.7, 1.5), 1)) for _ in range(2))
    return scenes.joined(*(scenes.Word(voice, word, each) for each in takes), maker.random).samples


def some_players(maker):
    return tuple(maker.chance.sample(list(NAMES), maker.chance.randint(2, 5)))


def any_question(maker, players=PLAYERS, name=None):
    name = name or maker.chance.choice([*CATEGORIES, *["animal", "number"] * 3])
    answer = member(name, maker.chance) if maker.chance.random() < 0.85 else None
    return question(name, answer, maker.chance.choice(["right", "wrong"]), players)


def fitting_question(maker, word, name, players=PLAYERS):
    """The word is the right answer about as often as at a table. One in no category joins a deck's own."""
    chance, face = maker.chance, maker.chance.choice(["right", "wrong"])
    right = chance.random() < (0.6 if face == "right" else 0.2)
    if name:
        return question(name, word if right else member(name, chance, word), face, players)
    others = [
        each.text for each in chance.sample(scenes.recorded("vocabulary", "tuning"), chance.randint(4, 20))
    ]
    return question(OWN_CATEGORY, word if right else others[0], face, players, (word, *others))


def outside_question(maker, word):
    """A third of them hold a member that sounds like the word."""
    near = [(each, name) for each in neighbours(word)[:10] if (name := home(each)) and name != home(word)]
    if near and maker.chance.random() < 0.4:
        return fitting_question(maker, *maker.chance.choice(near))
    return any_question(maker)


def talk_situation(maker):
    return any_question(maker) if maker.chance.random() < 0.85 else yes_or_no(PLAYERS)


def span_of(samples):
    word = trimmed(samples)
    start = (word.ctypes.data - samples.ctypes.data) // samples.itemsize
    return start, start + len(word)
