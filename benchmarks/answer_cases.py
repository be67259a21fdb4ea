"""The trials of the answers benchmark: who says what, to which question. All are drawn from fixed seeds."""

import random
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from benchmarks.corpus import Clip, clips, in_room
from tests.support.players import VOICES, speak
from voicegm.games.whatwhat.expecting import SHOUT
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.samples import Samples
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import YES_NO, ReplyRule, naming, wordings_of
from voicegm.interpret.understanding import AttemptRule
from voicegm.language.categories import category
from voicegm.language.inflect import with_article

CATEGORIES = (
    *("animal", "colour", "number", "occupation", "vehicle", "food", "fruit", "vegetable", "clothing"),
    *("instrument", "sport", "tool", "body part", "weather", "place", "toy", "furniture"),
)
PLAYERS = ("Ana", "Ben", "Mia", "Omar")
TUNING_VOICES = ("slt", "awb", "john", "en-us+f2", "en-us+f4", "en-us+m3", "en-gb")
CARRIERS = ("{a_word}!", "It's {a_word}.", "Um, {word}.", "It's a big {word}!", "I think it's {a_word}.")
SHOUTS = (("What what!", 1.4), ("What? What!", 1.0), ("What, what?", 0.6))
NO_SHOUTS = ("What?", "What!", "What was that noise?", "So what?", "Wait, what?", "I know what you want.")
REMARKS = (
    *("Oh no!", "Hmm.", "Come on!", "I don't know.", "Wait, wait.", "Ha ha ha!", "That's funny.", "I know!"),
    *(
        "No way!",
        "Uh.",
        "Too slow.",
        "Hang on.",
        "Is it my turn?",
        "Sorry.",
        "Okay.",
        "Thank you.",
        "Really?",
    ),
)

Rule = AttemptRule | ReplyRule


@dataclass(frozen=True)
class Question:
    """One thing listened for. `rules` names each table row that it counts in, with the rule for that row."""

    rules: dict[str, Rule]

    def expectation(self):
        return next(iter(self.rules.values())).expectation()


@dataclass(frozen=True)
class Trial:
    name: str
    group: str
    said: str
    """The word that matters, or nothing for talk and noise."""
    sound: Callable[[], Samples]
    questions: tuple[Question, ...]

    def samples(self, room: bool) -> Samples:
        return in_room(self.sound(), zlib.crc32(self.name.encode())) if room else self.sound()


def trials(tuning: bool) -> list[Trial]:
    return [*_real(tuning), *_synthetic(tuning)]


@cache
def _book(players: tuple[str, ...]):
    return phrasebook(None, players)


def _rule(name: str, answer: str | None, face: str, players: tuple[str, ...] = ()) -> AttemptRule:
    return AttemptRule(AnswerReferee(name, (answer,) if answer else (), face), _book(players), players)


def member(name: str, chance: random.Random, unlike: str = "") -> str:
    """A member about as often as people would name it, and no kin of `unlike`."""
    members = category(name)
    while True:
        (word,) = chance.choices(list(members.priors), list(members.priors.values()))
        if not unlike or members.relation(unlike, word) == "other":
            return word


def _both_faces(name: str, word: str, chance: random.Random, players=()) -> tuple[Question, ...]:
    other = member(name, chance, word)
    return tuple(
        Question(
            {"fitting": _rule(name, answer, fits, players), "unfitting": _rule(name, answer, fails, players)}
        )
        for answer, fits, fails in ((word, "right", "wrong"), (other, "wrong", "right"))
    )


def _wrong_face(row: str, name: str, chance: random.Random) -> Question:
    return Question({row: _rule(name, member(name, chance), "wrong")})


def _outside(word: str, names: list[str], chance: random.Random) -> tuple[Question, ...]:
    questions = (_wrong_face("outside", name, chance) for name in names)
    return tuple(question for question in questions if question.rules["outside"](word).kind != "accept")


def _reply(row: str, choices, players=()) -> tuple[Question, ...]:
    return (Question({row: ReplyRule(wordings_of(choices), _book(players), players)}),)


def _real(tuning: bool) -> Iterator[Trial]:
    for folder in "words", "voices", "talk", "noise":
        for clip in clips(folder):
            if clip.tuning == tuning and (
                questions := _questions(folder, clip, random.Random(clip.path.name))
            ):
                talk = folder in ("talk", "noise")
                group = "talk" if talk else clip.group
                yield Trial(clip.path.name, group, "" if talk else clip.text, clip.samples, questions)


def _questions(folder: str, clip: Clip, chance: random.Random) -> tuple[Question, ...]:
    if folder == "words" and clip.category:
        return _both_faces(clip.category, clip.text, chance)
    if folder == "words":
        return _outside(clip.text, [chance.choice(["animal", "number"]), chance.choice(CATEGORIES)], chance)
    if folder == "voices":
        return _reply("yes or no", YES_NO) if clip.text in ("yes", "no") else ()
    talk = _wrong_face("talk", chance.choice(CATEGORIES), chance)
    if clip.category == "holds what":
        return talk, Question({"no shout": _rule(chance.choice(CATEGORIES), None, "right")})
    return (talk,)


def _synthetic(tuning: bool) -> Iterator[Trial]:
    for voice, timbre in VOICES.items():
        if (timbre.name in TUNING_VOICES) == tuning:
            for said, text, speed, questions in _lines(random.Random(voice)):
                yield Trial(
                    f"{voice}: {text}", timbre.engine, said, partial(speak, text, voice, speed), questions
                )


def _lines(chance: random.Random) -> Iterator[tuple[str, str, float, tuple[Question, ...]]]:
    """What one synthetic voice says: the word that matters, the whole text, its speed, and the questions."""
    for name in chance.sample(CATEGORIES, 6):
        word = member(name, chance)
        yield word, f"{word}!", chance.uniform(0.9, 1.2), _both_faces(name, word, chance)
    for name in chance.sample(CATEGORIES, 2):
        word = member(name, chance)
        yield word, f"{word}!", 1.0, _outside(word, chance.sample(CATEGORIES, 2), chance)
    name = chance.choice(["animal", "vehicle", "fruit", "instrument"])
    word, player = member(name, chance), chance.choice(PLAYERS)
    question = (Question({"in a phrase": _rule(name, member(name, chance, word), "wrong", PLAYERS)}),)
    yield word, chance.choice(CARRIERS).format(word=word, a_word=with_article(word)), 1.0, question
    yield word, f"{word}, {player}!", 1.0, (Question({"signed": question[0].rules["in a phrase"]}),)
    yield player.lower(), f"{player}.", 1.0, _reply("name", naming(PLAYERS), PLAYERS)
    nonsense = _rule(chance.choice(CATEGORIES), None, "right")
    for text, speed in SHOUTS:
        yield SHOUT, text, speed, (Question({"shout": nonsense}),)
    for text in NO_SHOUTS[0], chance.choice(NO_SHOUTS[1:]):
        yield "what" if text in NO_SHOUTS[:2] else "", text, 1.0, (Question({"no shout": nonsense}),)
    for address in "", "Game master, ":
        command = chance.choice(list(_book(())))
        yield (
            command,
            f"{address}{command}.",
            1.0,
            (_wrong_face("command", chance.choice(CATEGORIES), chance),),
        )
    for text in chance.sample(REMARKS, 4):
        yield "", text, 1.0, (_wrong_face("talk", chance.choice(CATEGORIES), chance),)
