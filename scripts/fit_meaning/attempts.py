"""The examples from which the model learns to tell an attempt from talk.

Attempts are made up from the category lists, the dictionary and the frames in examples/attempts.txt. Every
example goes through its real referee, so the model learns from the very clues that it is given in play.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from random import Random

from scripts.fit_meaning import commands
from scripts.fit_meaning.wordings import EXAMPLES, FILLINGS, PLAYERS, Fillings, crowd_requests, drawn, written
from voicegm.core.game import Referee
from voicegm.core.verdict import Clues
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.games.wherewolf import tails
from voicegm.games.wherewolf.little import LETTERS, LittleReferee
from voicegm.games.wherewolf.referee import PARTS, PartReferee
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.intent import ATTEMPT, TALK, Input, attempt_input
from voicegm.interpret.meaning import Answer, Embedder
from voicegm.interpret.phrasebook import phrasebook
from voicegm.language import early, lexicon
from voicegm.language.categories import built_in, category, home
from voicegm.language.initials import SMALL_WORDS, read_phrase
from voicegm.language.phrases import NOUNS, SUBJECTS, is_grammar, without_asides, word_class
from voicegm.language.rude import is_rude
from voicegm.language.traits import Trait, look_up

_USUAL = ("animal", "colour", "food", "number", "occupation", "place", "vehicle", "clothing")
"""The categories that most questions have."""
_BOOK = phrasebook(GAMES["whatwhat"], PLAYERS)
_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWYZ"

# The model's priors follow from how many examples of each kind it is shown.
_ATTEMPTS = {
    "member": 7000,
    "outsider": 900,
    "unlisted": 3600,
    "part": 7000,
    "little": 3000,
    "quiz": 3000,
    "tail": 600,
}
_CHATTER = 3000
_FITTING = {ATTEMPT: 0.75, "talk": 0.07, "chatter": 0.35}
"""The share of each whose letters are chosen to fit it. Chatter is the talk that is most like a part."""
_RIGHT = 0.45
"""The share of answers that are right."""
_OWN_TURN = {ATTEMPT: 0.93, TALK: 0.35}
"""The share of each that comes from the player whose turn it is."""


@dataclass(frozen=True)
class AttemptExample:
    text: str
    label: str
    clues: Clues
    turn: str

    def given(self, embedder: Embedder | None) -> Input:
        return attempt_input(self.text, self.clues, PLAYERS, self.turn, embedder)


def examples() -> Iterator[AttemptExample]:
    chance = Random(0)
    talk = commands.talk(chance)
    maker = _Maker(chance, _fillings(talk))
    for label, found in ((ATTEMPT, maker.attempts()), (TALK, maker.talk(talk, _other_talk(chance)))):
        for text, clues in found:
            turn = chance.choice(["", "", "own" if chance.random() < _OWN_TURN[label] else "other"])
            if clues:
                yield AttemptExample(text, label, clues, turn)


def _other_talk(chance: Random) -> list[str]:
    """Commands, and sentences from elsewhere than a gaming table."""
    asked = chance.sample([text for text, _ in commands.wordings(chance)], 1800)
    sentences = [text for text, _ in written(EXAMPLES / "wordnet.txt") if not text.startswith(("a ", "an "))]
    return [*asked, *chance.sample(sentences, 500), *(text for text, _ in crowd_requests(tuning=True))]


def _fillings(talk: list[str]) -> dict[str, list[str]]:
    """The words that may stand in each slot of a frame. Half of the draws are of words that a child knows."""
    found: dict[str, list[str]] = defaultdict(list, {slot: list(each) for slot, each in FILLINGS.items()})
    for word in lexicon.commonest(25_000)[150:]:
        if word.isalpha() and len(word) > 2 and not is_grammar(word) and not is_rude(word):
            for slot in _slots(word):
                found[f"{{{slot}}}"] += [word] * (8 if early.child_knows(word) else 1)
    for name in built_in():
        found[f"{{{name.replace(' ', '_')}}}"] = _familiar(name)
    found["{remark}"] = [
        line for line in talk if len(line.split()) < 7 and re.fullmatch(r"[\w ',.!?]+", line)
    ]
    for template, label in written(EXAMPLES / "attempts.txt"):
        found[f"{{{label}}}"].append(template)
    return found


def _slots(word: str) -> Iterator[str]:
    kind, entry = lexicon.kind_of(word), look_up(word)
    is_concrete = Trait.USUALLY_ABSTRACT not in entry and Trait.USUALLY_TIME not in entry
    is_verb = Trait.VERB in entry and (
        kind == "verb" or (kind == "plural" and Trait.USUALLY_BEING not in entry)
    )
    ending = next((each for each in ("ing", "s") if word.endswith(each)), "ed") if entry.lemmas else ""
    slots = {
        "adjective": kind == "adjective",
        "adverb": kind == "adverb" and word.endswith("ly"),
        "proper": kind == "name",
        "noun": kind in ("noun", "mass") and is_concrete,
        "nouns": kind == "plural" and is_concrete,
        "idea": kind in NOUNS and not is_concrete,
        "being": kind == "noun" and Trait.USUALLY_BEING in entry,
        "spot": kind == "noun" and Trait.USUALLY_PLACE in entry,
        "time": kind in ("noun", "mass") and Trait.USUALLY_TIME in entry,
        "rarity": kind in NOUNS and not lexicon.is_everyday(word) and is_concrete,
        "easy": early.child_knows(word) and kind in (*NOUNS, "verb", "adjective") and is_concrete,
        f"verb{ending}": is_verb,
    }
    return (slot for slot, fits in slots.items() if fits)


@cache
def _familiar(name: str) -> list[str]:
    """Members, each about as often as people say it."""
    return [member for member, prior in category(name).priors.items() for _ in range(round(10 * prior**0.5))]


@dataclass(frozen=True)
class _Maker:
    chance: Random
    fillings: Fillings

    def attempts(self) -> Iterator[tuple[str, Clues | None]]:
        for _ in range(_ATTEMPTS["member"]):
            name = self._category()
            member, own = self._member(name), f"{{{name}_answer}}"
            text = self._draw(
                "{said}", core=[own if own in self.fillings else "{answer_frame}"], member=[member]
            )
            yield text, self._race(text, name, member if self.chance.random() < _RIGHT else None)
        for _ in range(_ATTEMPTS["outsider"]):
            text = self._draw("{said_unlisted}", core=["{outsider}"], member=[self._member(self._category())])
            yield text, self._race(text, self._category())
        for _ in range(_ATTEMPTS["unlisted"]):
            yield self._unlisted()
        for _ in range(_ATTEMPTS["part"]):
            part = self.chance.choice(PARTS[:4])
            core = self._draw(
                f"{{{self.chance.choices([part, self.chance.choice(PARTS[:4]), 'pair'], [30, 3, 1])[0]}}}"
            )
            text = self._draw("{said_part}", core=[core])
            yield text, _clues(PartReferee(self._letters(core, _FITTING[ATTEMPT]), part), text)
        for _ in range(_ATTEMPTS["little"]):
            text = self._draw("{little}")
            yield text, self._little(text, _FITTING[ATTEMPT])
        for _ in range(_ATTEMPTS["quiz"]):
            yield self._draw("{said_part}", core=["{quiz}"]), Clues("quiz")
        for _ in range(_ATTEMPTS["tail"]):
            text = self._draw("{tail}")
            yield text, tails.clues(read_phrase(text))

    def talk(self, at_the_table: list[str], elsewhere: list[str]) -> Iterator[tuple[str, Clues | None]]:
        scraps = [self._scrap(line) for line in self.chance.sample(at_the_table, 500)]
        for line in (*at_the_table, *elsewhere, *scraps):
            yield from self._overheard(self._as_written(line), "talk")
        for _ in range(_CHATTER):
            yield from self._overheard(self._draw("{chatter}"), "chatter")

    def _overheard(self, text: str, source: str) -> Iterator[tuple[str, Clues | None]]:
        """One line of talk in each situation. Quizzes and tails learn only from what is plainly a remark."""
        phrase, fitting = read_phrase(text), _FITTING[source]
        classes = [word_class(word) for word in phrase.plain]
        is_sentence = any(each in SUBJECTS for each in classes)
        named = [name for word in phrase.plain if not is_grammar(word) and (name := home(word))]
        yield text, self._race(text, self._category())
        if "number" in classes:
            yield text, self._race(text, "number")
        elif named and self.chance.random() < 0.3:
            yield text, self._race(text, self.chance.choice(named))
        if is_sentence and (swapped := self._with_a_member(text)):
            yield swapped
        yield text, _clues(PartReferee(self._letters(text, fitting), self.chance.choice(PARTS[:4])), text)
        if self.chance.random() < 0.4:
            yield text, self._little(text, fitting)
        is_personal = not {"speaker", "question", "interjection"}.isdisjoint(classes)
        names_nothing = {*NOUNS, "name", "unknown", "number"}.isdisjoint(classes)
        if (is_personal or names_nothing or source == "chatter") and self.chance.random() < 0.2:
            yield text, Clues("quiz")
        if classes[:1] in (["question"], ["preposition"], ["conjunction"]) and (
            is_sentence or source == "chatter"
        ):
            yield text, tails.clues(phrase)

    def _unlisted(self) -> tuple[str, Clues | None]:
        """An answer that no list has: a written one, a made-up one, or a rare member posing as one."""
        own_lists = [name for name in built_in() if f"{{unlisted_{name}}}" in self.fillings]
        name = self.chance.choice([self._category(), self.chance.choice(own_lists)])
        rare = [member for member, prior in category(name).priors.items() if prior < 0.05]
        own = f"{{unlisted_{name}}}"
        cores = (
            [own] * 3 * (own in self.fillings)
            + ["{unlisted}"] * 4
            + self.chance.sample(rare, min(len(rare), 1))
        )
        text = self._draw("{said_unlisted}", core=cores)
        clues = self._race(text, name)
        if clues and "member" in clues.facts and name != "number":
            facts = [fact for fact in clues.facts if fact not in ("member", "right")]
            clues = replace(clues, facts=("unlisted", "may belong", *facts))
        return text, clues

    def _with_a_member(self, text: str) -> tuple[str, Clues | None] | None:
        """The same sentence about a member of a category, so that a member alone makes no answer."""
        found = [
            each
            for each in re.finditer(r"\b(?:the|a|my|your|his|her|some) ([a-z]+)\b", text)
            if word_class(each[1]) in NOUNS
        ]
        if not found or len(without_asides(text).split()) < 5 or self.chance.random() < 0.4:
            return None
        noun, name = (
            self.chance.choice(found),
            self.chance.choice(["animal", "food", "place", "vehicle", "clothing"]),
        )
        member = self._member(name)
        swapped = text[: noun.start(1)] + member + text[noun.end(1) :]
        return swapped, self._race(swapped, name, member if self.chance.random() < 0.1 else None)

    def _scrap(self, line: str) -> str:
        """The start of a sentence that was cut off, as many are in a crowd."""
        spoken = line.split()
        return " ".join(spoken[: self.chance.randint(min(3, len(spoken)), len(spoken))])

    def _draw(self, template: str, **more: list[str]) -> str:
        slots = {f"{{{slot}}}": choices for slot, choices in more.items()}
        text = re.sub(r"\ba (?=[aeiou])", "an ", drawn(template, self.chance, {**self.fillings, **slots}))
        return self._as_written(text)

    def _as_written(self, text: str) -> str:
        """Some recognisers and typists use no punctuation."""
        return re.sub(r"[,.!?](?!\d)", "", text) if self.chance.random() < 0.25 else text

    def _member(self, name: str) -> str:
        return self.chance.choice(_familiar(name))

    def _category(self) -> str:
        return self.chance.choice(self.chance.choices([_USUAL, built_in()], [2, 1])[0])

    def _race(self, text: str, name: str, right: str | None = None) -> Clues | None:
        right = right or _familiar(name)[0]
        meaning = AttemptRule(AnswerReferee(name, (right,), "wrong"), _BOOK, PLAYERS).meaning(text)
        return meaning.verdict.clues if isinstance(meaning, Answer) else None

    def _little(self, text: str, fitting: float) -> Clues | None:
        own = [word[0].upper() for word in read_phrase(text).plain if word not in SMALL_WORDS]
        letters = [each for each in own if each in LETTERS and self.chance.random() < fitting]
        letter = self.chance.choice(letters or [*LETTERS])
        return _clues(LittleReferee(letter * 2, self.chance.choice(PARTS[:4]), letter=letter), text)

    def _letters(self, text: str, fitting: float) -> str:
        """Letters that fit two of the words, most often neighbours, or else any two letters."""
        said = [word for word in read_phrase(text).plain if word[0].upper() in _ALPHABET]
        content = [word for word in said if word not in SMALL_WORDS]
        pairs = [pair for pair in pairwise(said) if not SMALL_WORDS.issuperset(pair)] + 2 * [
            *pairwise(content)
        ]
        if pairs and self.chance.random() < fitting:
            return "".join(word[0] for word in self.chance.choice(pairs)).upper()
        return "".join(self.chance.sample(_ALPHABET, 2))


def _clues(referee: Referee, text: str) -> Clues | None:
    return referee.rule(text).clues
