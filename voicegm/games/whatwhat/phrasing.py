"""Finds the answer in an utterance: the chicken in "um, it's a big chicken", and none in table talk."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path

from voicegm.core.wordings import load_wordings
from voicegm.language.lexicon import entry, is_everyday, kind_of
from voicegm.language.normalise import is_filler, normalise
from voicegm.language.numbers import is_number_word, read_number
from voicegm.language.traits import Trait, look_up

_WHAT = re.compile(r"(?:wh?[aou]+h?t+)+")
_LONGEST_PHRASE = 5
_MOST_TERMS = 4
_LONGEST_LINK = 5
"""Words that may follow an answer, as in "a dog with a big hat"."""
_COMMON_ZIPF = 4.0
"""Above this, a noun that no list has is seldom a thing in a picture: "problem", "price"."""
_NEVER_NAMES = ("verb", "adverb", "other")

Known = Callable[[str], bool]


@dataclass(frozen=True)
class Mention:
    """Words that name one thing."""

    terms: tuple[str, ...]
    """A word each, or a phrase that some list has: "big", "polar bear"."""
    framed: bool = False
    """After "it's" or the like, where remarks stand too: "it's cold"."""
    article: bool = False
    in_sentence: bool = False
    """Among words that may be about anything, so that only a member of the category is an answer."""


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    """Each matches whole words in a text that has a space after every word."""
    parts = {
        name: "|".join(each) for name, each in load_wordings(Path(__file__).with_suffix(".toml")).items()
    }
    one = {name: f"(?:(?:{part}) )" for name, part in parts.items()}
    built = {
        "openers": f"(?:{one['openers']}|{one['people']}(?={one['after_people']}))*",
        "frame": f"{one['frames']}{one['doings']}?|(?:he |she |it |they )?{one['doings']}",
        "determiners": f"{one['determiners']}*",
        "verb": f"(?:is |are |was |has |have ){one['doings']}?|{one['doings']}",
        "ending": f"(?:{one['tails']}|{one['people']}){{0,4}}"
        f"(?:(?<!is )(?<!are )(?<!has ){one['corrections']}.*)?",
    }
    return {name: re.compile(pattern) for name, pattern in (one | built).items()}


def is_talk(phrase: str) -> bool:
    return _patterns()["talk"].fullmatch(f"{phrase} ") is not None


def is_small(word: str) -> bool:
    return _patterns()["small_words"].fullmatch(f"{word} ") is not None


def is_shout(words: Sequence[str]) -> bool:
    """Whether "what" is said twice or more, with nothing after it that makes it part of a question."""
    rest = _after("openers", _spoken(words))
    if _starts("nonsense", rest):
        rest = next((rest[at:] for at, word in enumerate(rest) if _WHAT.fullmatch(word)), rest)
    rest = _after("before_shout", _after("frame", rest))
    count = 0
    while rest and _WHAT.fullmatch(rest[0]):
        count, rest = count + len(re.findall("t+", rest[0])), rest[1:]
    return count > 1 and (_is_ending(_after("after_shout", rest)) or _starts("protests", rest))


def counted(text: str) -> str:
    """Of "one, two, three ducks!" only "three ducks" is the answer. Any other text is left as it is."""
    said = _after("counting", _after("openers", _spoken(normalise(text).split())))
    count = 0
    while said and (number := _counts(said, count + 1)):
        count, last, said = count + 1, said[:number], said[number:]
    if count < 2 or (said and is_number_word(said[0]) and said[: len(last)] != last):
        return text
    # A child may go on: "one, two, three, there are three".
    return " ".join(last if set(last) <= set(said) else (*last, *said))


def _counts(said: tuple[str, ...], value: int) -> int:
    """How many words at the start are this number."""
    return next((length for length in (1, 2) if read_number(said[:length]) == (Fraction(value), length)), 0)


def mentions(words: Sequence[str], known: Known) -> Iterator[Mention]:
    """Ways to read the words as an answer, likeliest first. `known` says whether any list has a phrase."""
    said = _spelt_out(_spoken(words), known)
    opened = _after("openers", _after_name(said, known))
    if _starts("that", opened) and known(" ".join(opened[1:2])) and _starts("verb", opened[2:]):
        opened = ("the", *opened[1:])  # "That animal is a lion".
    if any(_is_remark(each, known) for each in (said, opened, _after("frame", opened))):
        return
    framed = _after("frame", opened)
    # Longest first: "flying saucer" and "just dance" only look like the lead-up to something else.
    for start in dict.fromkeys((said, opened, framed)):
        if start == framed or (_term_length(start, known) > 1 or len(start) == 1):
            for mention in _read(start, known, framed=len(start) < len(opened)):
                yield replace(mention, in_sentence=True) if _may_be_talk(mention, said, known) else mention


def _is_remark(said: tuple[str, ...], known: Known) -> bool:
    return len(said) > 1 and is_talk(" ".join(said)) and not known(" ".join(said))


def _spelt_out(said: tuple[str, ...], known: Known) -> tuple[str, ...]:
    """ "The lion's riding" is "the lion is riding"."""
    for at, word in enumerate(said):
        if word.endswith("'s") and known(word[:-2]) and _starts("after_is", said[at + 1 :]):
            return (*said[:at], word[:-2], "is", *said[at + 1 :])
    return said


def _after_name(said: tuple[str, ...], known: Known) -> tuple[str, ...]:
    """Without the name in "Simone, it's a lion"."""
    is_name = len(said) > 2 and kind_of(said[0]) == "name" and not known(said[0])
    return said[1:] if is_name and _starts("frames", said[1:]) and not _starts("verb", said[1:]) else said


def _may_be_talk(mention: Mention, said: tuple[str, ...], known: Known) -> bool:
    """As "and the price" and "look at his hat" may, though not "a price" or "it's a hat"."""
    terms = mention.terms
    first = terms[0].split()[0]
    lead = said[: said.index(first)] if first in said else ()
    if len(terms) > 2 and all(map(is_number_word, terms)):
        return True
    if any(_starts("pointing", lead[at:]) for at in range(len(lead))):
        return True
    head = entry(terms[-1])
    if len(terms) == 2 and is_number_word(first):  # An amount: "three pounds".
        return False
    if head is None or known(terms[-1]) or (len(terms) == 1 and lead in ((), ("a",), ("an",))):
        return False
    is_named = lead[-1:] in (("a",), ("an",)) and len(terms) == 1
    is_abstract = Trait.USUALLY_ABSTRACT in look_up(terms[-1])
    return (is_abstract and is_everyday(terms[-1])) or (head.zipf >= _COMMON_ZIPF and not is_named)


def _read(words: tuple[str, ...], known: Known, framed: bool, in_sentence: bool = False) -> Iterator[Mention]:
    start = words if _term_length(words, known) > 1 else _after("determiners", words) or words[-1:]
    article = bool({"a", "an", "the"} & set(words[: len(words) - len(start)]))
    terms, rest = _take_terms(start, known)
    taken = start[: len(start) - len(rest)]
    if not terms:
        if start and _is_ending(_without(start[:1], start)):  # Perhaps a homophone: "for".
            yield Mention(start[:1], framed, article, in_sentence)
    elif _hides_verb(terms, known):
        return
    elif _is_ending(rest) or _is_ending(_without(taken, rest)):
        yield Mention(terms, framed, article, in_sentence or ("of" in taken and not known(" ".join(taken))))
    elif _is_link(rest) or (
        _starts("comparing", rest) and (article or framed or kind_of(terms[-1]) == "adjective")
    ):
        yield Mention(terms, framed, article, in_sentence=True)
    elif not in_sentence and (known(terms[-1]) or article):
        yield from _read_sentence(Mention(terms, framed, article, in_sentence=True), rest, known)


def _hides_verb(terms: tuple[str, ...], known: Known) -> bool:
    """Many verbs look like plurals: "Andy loves cats"."""
    after_name = kind_of(terms[0]) == "name" and not known(terms[0])
    inflected = (term for term in terms[:-1] if term.endswith("s") and kind_of(term) in ("plural", "verb"))
    return any(after_name or not known(term) for term in inflected)


def _read_sentence(subject: Mention, rest: tuple[str, ...], known: Known) -> Iterator[Mention]:
    """In "the cat is wearing a hat" the answer is the hat, or else the cat."""
    after_verb = _after("verb", rest)
    if after_verb == rest:
        return
    things = list(_read(after_verb, known, framed=True, in_sentence=True))
    yield from things
    is_doing = _starts("doings", rest) or _starts("doings", rest[1:])
    if is_doing and (things or not after_verb):
        yield subject


def _take_terms(words: tuple[str, ...], known: Known) -> tuple[tuple[str, ...], tuple[str, ...]]:
    terms: list[str] = []
    while words and len(terms) < _MOST_TERMS:
        length = _term_length(words, known)
        term = " ".join(words[:length])
        if terms and term == "of" and not _is_ending(words):  # "A slice of pizza" is about the pizza.
            terms = terms if read_number(terms[-1].split()) else terms[:-1]
            words = _after("determiners", words[1:])
            continue
        if length == 1 and not _can_name(words, known, first=not terms):
            break
        if term not in terms and not (terms and term in ("one", "ones")):
            terms.append(term)
        words = words[length:]
    return tuple(terms), words


def _can_name(words: tuple[str, ...], known: Known, first: bool) -> bool:
    """Whether the first of these words may be part of a thing's name."""
    word = words[0]
    if is_small(word):
        return False
    if known(word) or (first and word.endswith(("ing", "ed"))):
        return True
    if not first and (_is_ending(words) or _starts("doings", words)):
        return False
    return kind_of(word) not in _NEVER_NAMES or not is_everyday(word)


def _term_length(words: tuple[str, ...], known: Known) -> int:
    number = read_number(words)
    shortest = number[1] if number else 1
    for length in range(min(_LONGEST_PHRASE, len(words)), shortest, -1):
        if known(" ".join(words[:length])):
            return length
    return shortest


def _is_ending(words: tuple[str, ...]) -> bool:
    return _patterns()["ending"].fullmatch(_text(words)) is not None


def _is_link(words: tuple[str, ...]) -> bool:
    has_verb = any(_starts("verb", words[index:]) for index in range(len(words)))
    return _starts("links", words) and len(words) <= _LONGEST_LINK and not has_verb


def _without(said: tuple[str, ...], words: tuple[str, ...]) -> tuple[str, ...]:
    """An answer said over again is still one answer."""
    return tuple(word for word in words if word not in said)


def _starts(pattern: str, words: tuple[str, ...]) -> bool:
    return _patterns()[pattern].match(_text(words)) is not None


def _after(pattern: str, words: tuple[str, ...]) -> tuple[str, ...]:
    match = _patterns()[pattern].match(_text(words))
    return words[match[0].count(" ") :] if match else words


def _spoken(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(word for word in words if not is_filler(word))


def _text(words: Sequence[str]) -> str:
    return "".join(f"{word} " for word in words)
