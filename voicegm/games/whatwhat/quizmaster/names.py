"""What a quizmaster knows about names: which words make a person, and which names mean the same."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from voicegm.games.whatwhat.quizmaster.terms import vocabulary
from voicegm.language import wordlists
from voicegm.language.categories import canonical, category, home
from voicegm.language.lexicon import kind_of
from voicegm.language.traits import Trait, look_up
from voicegm.language.wordlists import key

if TYPE_CHECKING:
    from nicknames import NickNamer

_LONGEST_NAME = 4


def is_person(name: Sequence[str]) -> bool:
    """A known forename may have any surname. After another name, a word like Tower makes a place."""
    if not 1 < len(name) <= _LONGEST_NAME or home(" ".join(name)) in ("place", "country"):
        return False
    first, last = name[0], name[-1]
    if other_forenames(first) and kind_of(first) != "adjective":
        return True
    is_name = kind_of(first) in ("name", "") and Trait.USUALLY_PLACE not in look_up(first)
    is_thing = kind_of(last) != "name" and home(last) in ("place", "building", "room")
    return (is_name or len(first) == 1) and not is_thing


def is_surname(name: Sequence[str]) -> bool:
    """Whether the last word of a short name is only ever a name, and so may stand for the whole."""
    is_place = {home(name[-1]), home(" ".join(name))} & {"place", "country"}
    return len(name) == 2 and kind_of(name[-1]) in ("name", "") and not is_place


def other_forenames(forename: str) -> set[str]:
    """Bill for William, and William for Bill."""
    return {*_nicknames().nicknames_of(forename), *_nicknames().canonicals_of(forename)}


def are_synonyms(first: str, second: str) -> bool:
    """What a picture card takes loosely, such as crocodile for alligator, is no synonym."""
    return not _meanings(first).isdisjoint(_meanings(second))


def is_kind_of(narrow: str, broad: str) -> bool:
    """As an oak is of a tree, and blue of a colour."""
    kind = home(narrow)
    return kind is not None and (
        canonical(broad) == kind or category(kind).relation(narrow, broad) == "narrower"
    )


@lru_cache(maxsize=4096)
def _meanings(phrase: str) -> frozenset[str]:
    found = {group for group in vocabulary().synonyms if key(phrase) in key(group).split("|")}
    if (kind := home(phrase)) and kind != "number" and (member := category(kind).find(phrase)):
        found.add(wordlists.load(kind).meanings.get(key(member), member))
    return frozenset(found)


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
