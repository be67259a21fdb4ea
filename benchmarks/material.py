"""What hearing's benchmarks and its fit share: the questions, the synthetic lines and the conversations."""

from functools import cache
from random import Random

import numpy as np

from tests.support.players import VOICES, speak
from tests.support.recordings import clips, loudest, table_talk
from voicegm.core.speech import SAMPLE_RATE
from voicegm.decision.cases import situation_for
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.samples import frames_in, silence
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import ReplyRule, naming, stock, wordings_of
from voicegm.language.categories import category

CATEGORIES = (
    *("animal", "colour", "number", "occupation", "vehicle", "food", "fruit", "vegetable", "clothing"),
    *("instrument", "sport", "tool", "body part", "weather", "place", "toy", "furniture"),
)
OWN_CATEGORY = "magic word"
PLAYERS = ("Ana", "Ben", "Mia", "Omar")
TUNING_VOICES = ("slt", "awb", "john", "en-us+f2", "en-us+f4", "en-us+m3", "en-gb")
CARRIERS = ("{a_word}!", "It's {a_word}.", "Um, {word}.", "It's a big {word}!", "I think it's {a_word}.")
SHOUTS = (("What what!", 1.4), ("What? What!", 1.0), ("What, what?", 0.6))
NO_SHOUTS = ("What?", "What!", "What was that noise?", "So what?", "Wait, what?", "I know what you want.")
CALLS = (
    "Hey game master",
    "Hey, game master!",
    "Okay, hey game master.",
    "Hey game master, let's play a game.",
)
NEAR_CALLS = ("Hey, great pasta!", "The game was faster.", "She is a grandmaster.", "Ask the game master.")
PAUSES = (-0.3, 1.2)
"""Seconds between two people's turns in a conversation, which may overlap."""
LEVEL, LEVEL_SPREAD_DB = 0.05, 5


def voices(tuning):
    return [name for name, timbre in VOICES.items() if (timbre.name in TUNING_VOICES) == tuning]


def member(name: str, chance: Random, unlike: str = "") -> str:
    """A member about as often as people would name it, and no kin of `unlike`."""
    members = category(name)
    while True:
        (word,) = chance.choices(list(members.priors), list(members.priors.values()))
        if not unlike or members.relation(unlike, word) == "other":
            return word


def question(name, answer, face, players=(), members=()):
    """An open question of What? What! Without an answer it is nonsense. `members` are a deck's own."""
    referee = AnswerReferee(name, (answer,) if answer else (), face, {name: members} if members else {})
    return situation_for(referee, players, GAMES["whatwhat"])


def yes_or_no(players=()):
    return ReplyRule(wordings_of(stock("yes", "no")), phrasebook(None, players))


def who_was_it(players):
    return ReplyRule(wordings_of(naming(players)), phrasebook(None, players), players)


def roll_call():
    return ReplyRule(wordings_of(stock("everyone", "wrong_name")), phrasebook(None, ()), new_names=True)


@cache
def _real_talk(tuning):
    return [clip for clip in clips("phrases") + clips("talk") if clip.tuning == tuning]


def conversation(seed, tuning, seconds=10):
    """Real sentences and spoken table talk, by people who sit near and far and talk over one another."""
    chance, sound, at, end = Random(f"conversation {seed}"), silence(3 * seconds + 10), 0.5, 0
    people = chance.sample([name for name in voices(tuning) if VOICES[name].engine == "flite"], 3)
    while at < seconds:
        if chance.random() < 0.35:
            samples = chance.choice(_real_talk(tuning)).samples()
        else:
            samples = speak(chance.choice(table_talk(tuning)), chance.choice(people))
        audible, margin = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 20), frames_in(0.1)
        samples = samples[max(audible[0] - margin, 0) : audible[-1] + margin]
        gain = LEVEL / loudest(samples) * 10 ** (chance.uniform(-LEVEL_SPREAD_DB, LEVEL_SPREAD_DB) / 20)
        sound[frames_in(at) :][: len(samples)] += samples * np.float32(gain)
        end = max(end, at + len(samples) / SAMPLE_RATE)
        at = end + chance.uniform(*PAUSES)
    return sound[: frames_in(end + 1)]
