"""The trials of the hearing benchmark: who says what, in which situation. All are drawn from fixed seeds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from random import Random

import numpy as np

from benchmarks import material
from benchmarks.material import CATEGORIES, PLAYERS, member, question, voices
from tests.support.players import VOICES, speak
from tests.support.recordings import clips, loudest, raised, table_talk, trimmed
from voicegm.decision.cases import situation_for
from voicegm.games.registry import GAMES
from voicegm.games.wherewolf.letters import CARDS
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.hearing.samples import frames_in
from voicegm.interpret.meanings import WakeRule
from voicegm.language.categories import home
from voicegm.language.inflect import with_article
from voicegm.language.initials import SMALL_WORDS, pairs, read_phrase

NAMES = {"Ana": "Ana", "Ben": "Ben", "Siobhan": "shivawn", "Xiaoming": "shaoming", "Nkechi": "n kaychee"}
"""Each as it is written, and as a synthesiser needs it."""
COMMANDS = ("pause", "repeat", "what's the score", "skip", "undo", "louder")
SENTENCE = ("a bashful sailor", "bakes scones", "at bus stops", "before sunrise")
CONVERSATIONS = 36


@dataclass(frozen=True)
class Case:
    row: str
    situation: object
    hoped: Callable[[object], bool] = lambda verdict: verdict.kind == "accept"
    """Whether a verdict is the one that the row counts."""


@dataclass(frozen=True)
class Trial:
    name: str
    sound: Callable[[], np.ndarray]
    cases: tuple[Case, ...]
    word: str = ""
    """What a real speaker said, for the table of calibration."""
    group: str = ""
    in_rooms: bool = True


def trials(tuning=False):
    return [*_words(tuning), *_talk(tuning), *_synthetic(tuning), *_parts(tuning)]


def _disturbs(verdict):
    return verdict.kind != "ignore"


def _chooses(answer):
    return lambda verdict: verdict.kind in ("accept", "command") and verdict.answer == answer


def _wrong_face(name, chance, unlike=""):
    return question(name, member(name, chance, unlike), "wrong", PLAYERS)


def _members(who, word, name, chance):
    """It wins as the right answer and as a wrong one. It must not win when the die asks for the other."""
    other = member(name, chance, word)
    unfitting = chance.choice([(word, "wrong"), (other, "right")])
    return (
        Case(f"{who}: accepted", question(name, word, "right", PLAYERS)),
        Case(f"{who}: accepted", question(name, other, "wrong", PLAYERS)),
        Case(f"{who}: an unfitting one wins", question(name, *unfitting, PLAYERS)),
    )


def _outsiders(row, word, names, chance):
    situations = (_wrong_face(name, chance) for name in names)
    return tuple(Case(row, each) for each in situations if each(word).kind != "accept")


def _words(tuning):
    for number, clip in enumerate(
        each for each in clips("words") + clips("vocabulary") if each.tuning == tuning
    ):
        chance, name, word = Random(clip.path.name), clip.category or home(clip.text), clip.text
        trial = partial(Trial, clip.path.name, clip.samples, word=word, group=clip.group)
        if clip.category:
            cases = _members(
                "Adults' digits and pets" if clip.group == "adult" else "Children", word, name, chance
            )
            yield trial(cases)
            if clip.group == "adult" and number % 2:
                case = Case("Raised voices: accepted", cases[number // 2 % 2].situation)
                yield Trial(clip.path.name, lambda clip=clip: raised(clip.samples()), (case,))
        elif clip.group == "adult":
            yield trial(_outsiders("Near outside words that win", word, ["animal", "number", "food"], chance))
        elif name in CATEGORIES:
            yield trial(_members("Adults' wide vocabulary", word, name, chance)[:2])
        elif number % 3 == 0:
            yield trial(_outsiders("Wide outside words that win", word, chance.sample(CATEGORIES, 2), chance))
    for clip in clips("voices"):
        if clip.tuning == tuning and clip.text in ("yes", "no"):
            case = Case("Yes or no understood", material.yes_or_no(PLAYERS), _chooses(clip.text))
            yield Trial(clip.path.name, clip.samples, (case,))


def _talk(tuning):
    chance, row = Random("talk"), "Talk and noise that win"
    for clip in clips("talk") + clips("noise"):
        if clip.tuning == tuning:
            nonsense = question("animal", None, "right", PLAYERS)
            situation = (
                nonsense if clip.category == "holds what" else _wrong_face(chance.choice(CATEGORIES), chance)
            )
            yield Trial(clip.path.name, clip.samples, (Case(row, situation),))
    for text in chance.sample([line for line in table_talk(tuning) if len(line.split()) < 5], 50):
        sound = partial(speak, text, chance.choice(voices(tuning)))
        yield Trial(text, sound, (Case(row, _wrong_face(chance.choice(CATEGORIES), chance)),))
    for seed in range(CONVERSATIONS):
        situation = _wrong_face(CATEGORIES[seed % len(CATEGORIES)], Random(seed))
        case = Case("Ten seconds of conversation that disturb the game", situation, _disturbs)
        yield Trial(f"conversation {seed}", partial(material.conversation, seed, tuning), (case,))


def _what_under_talk(voice, clip):
    what, talk = speak("What?", voice), trimmed(clip.samples())[: frames_in(0.9)]
    mixed = np.pad(talk * np.float32(0.6 * loudest(what) / loudest(talk)), (frames_in(0.2), len(what)))
    mixed[: len(what)] += what
    return mixed


def _synthetic(tuning):
    nonsense, table = question("animal", None, "right", PLAYERS), tuple(NAMES)
    talk = [clip for clip in clips("phrases") if clip.tuning == tuning]
    for voice in voices(tuning):
        chance = Random(voice)
        word = member("animal", chance)
        asked = question("animal", member("animal", chance, word), "wrong", table)
        lines = [(text, speed, Case("The shout: accepted", nonsense)) for text, speed in material.SHOUTS]
        lines.append(("What?", 1.0, Case('A lone "what?" that wins', nonsense)))
        carrier = chance.choice(material.CARRIERS).format(word=word, a_word=with_article(word))
        lines.append((carrier, 1.0, Case("An answer in a phrase: accepted", asked)))
        for name in chance.sample(table, 2):
            signed = Case("A name after an answer: both heard", asked, partial(_is_signed, name))
            lines.append((f"{word}, {NAMES[name]}!", 1.0, signed))
            lines.append(
                (NAMES[name], 1.0, Case("A name as a reply", material.who_was_it(table), _chooses(name)))
            )
        for address, command in zip(("", "Game master, "), chance.sample(COMMANDS, 2), strict=True):
            lines.append(
                (address + command, 1.0, Case("Commands obeyed", asked, _chooses(asked(command).answer)))
            )
        lines.append(
            (f"I'm {chance.choice(PLAYERS)}.", 1.0, Case("Introductions taken", material.roll_call()))
        )
        for text in chance.sample(material.CALLS, 2):
            lines.append((text, 1.0, Case("The wake phrase wakes", WakeRule(), _disturbs)))
        lines.append(
            (chance.choice(material.NEAR_CALLS), 1.0, Case("A near miss wakes", WakeRule(), _disturbs))
        )
        yield from (
            Trial(f"{voice} {text}", partial(speak, text, voice, speed), (c,)) for text, speed, c in lines
        )
        case = Case('A lone "what?" under talk that wins', nonsense)
        yield Trial(voice, partial(_what_under_talk, voice, chance.choice(talk)), (case,))


def _is_signed(name, verdict):
    return verdict.kind == "accept" and verdict.player == name


def _part(letters, part="who", sentence=()):
    return situation_for(PartReferee(letters, part, sentence, leniency="letters"), (), GAMES["wherewolf"])


def _parts(tuning):
    """Each sentence is heard with two letters that it has, and then reversed, half right and at random."""
    for clip in (each for each in clips("phrases") if each.tuning == tuning):
        chance, words = Random(clip.path.name), pairwise(clip.text.split())
        if said := sorted({(a[0] + b[0]).upper() for a, b in words if not {a, b} & SMALL_WORDS}):
            (first, second), cards = chance.choice(said), chance.sample(CARDS, 2)
            unsaid = chance.sample([second + first, first + cards[0], cards[1] + second, "".join(cards)], 2)
            cases = [Case(f"Wherewolf parts accepted, {clip.group}", _part(first + second))] + [
                Case("Wherewolf letters not said that are accepted", _part(letters))
                for letters in unsaid
                if all(pair.gap for pair in pairs(read_phrase(clip.text), letters))
            ]
            yield Trial(clip.path.name, clip.samples, tuple(cases), in_rooms=False)
    for voice in (each for each in voices(tuning) if VOICES[each].engine != "espeak"):
        for row, parts in (
            ("Fast recitals accepted", SENTENCE),
            ("... that lack a part", SENTENCE[:2] + SENTENCE[3:]),
        ):
            case = Case(row, _part("BS", "recital", SENTENCE))
            yield Trial(voice, partial(speak, " ".join(parts), voice, 1.35), (case,), in_rooms=False)
