"""Finds who is introduced at the roll call, and how old they say they are."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from voicegm.interpret.meaning import Newcomer
from voicegm.interpret.templates import fits, holds, number_in, plain
from voicegm.language import lexicon
from voicegm.language.categories import home
from voicegm.language.normalise import is_filler, normalise
from voicegm.language.traits import Trait, look_up

_MOST_WORDS = 2
"""A name has at most this many words, apart from a title."""
_LONGEST_INTRODUCTION = 300
"""A text of more characters than this introduces nobody."""
_COMMON_WORD, _COMMON_NOUN = 4.5, 5.2
"""The Zipf frequencies above which a word is talk, unless it is known to be a name too."""
_NOUNS = ("noun", "mass")
_PUNCTUATION = re.compile(r"[,;!?&…]|(?<!\b[DM]r)(?<!\bMs)(?<!\bMrs)\.", re.IGNORECASE)
_LEADING = "[<before_a_name>] [<before_a_name>] [<before_a_name>]"


class _Lead(IntEnum):
    """How plainly the words before it say that a name follows."""

    NONE = 0
    PRESENTS = 1
    NAMES = 2


_LEADS = {
    _Lead.NAMES: f"{_LEADING} <naming_oneself>",
    _Lead.PRESENTS: f"{_LEADING} <presenting>",
    _Lead.NONE: _LEADING,
}


def newcomers_in(text: str) -> tuple[Newcomer, ...]:
    """The people in "I'm Mia and I'm five" or "Ana, Ben and Mia". Other sentences introduce nobody."""
    if len(text) > _LONGEST_INTRODUCTION:
        return ()
    found: list[Newcomer] = []
    presented, since_name = False, ""
    for piece in _pieces(text):
        piece, age = _without_age(piece)
        lead, name = _without_frame(piece)
        since_name += plain(" ".join(word for word in piece if word not in name))
        if name and _is_name(name, lead):
            spelt = " ".join(name)
            renames = found and holds("<renaming>", since_name) and not holds("<between_names>", since_name)
            found.append(
                Newcomer(spelt.title() if spelt.islower() else spelt, found.pop().age if renames else None)
            )
            since_name = ""
            presented |= lead > _Lead.NONE
        elif name and not presented and not fits("[and] <after_the_names>", plain(" ".join(piece))):
            return ()  # "Mia, sit down" introduces nobody, but "I'm Mia and I like cats" does.
        if age and found:
            found[-1] = replace(found[-1], age=age)
    return tuple(found)


def names_in(text: str) -> tuple[str, ...]:
    return tuple(newcomer.name for newcomer in newcomers_in(text))


def is_plainly_a_name(words: Sequence[str]) -> bool:
    """Whether words could hardly be anything but a person's name. "Maria" is one, and "salt" is not."""
    last = words[-1].lower()
    if fits("<kin>", plain(last)):
        return could_be_name(words)
    kind = lexicon.kind_of(last)
    is_a_place = kind == "name" and Trait.USUALLY_PLACE in look_up(last) and Trait.BEING not in look_up(last)
    is_proper = words[-1].istitle() or kind in ("", "name", "mass")
    return could_be_name(words) and is_proper and not is_a_place and not home(last)


def could_be_name(words: Sequence[str]) -> bool:
    return _is_name(words, _Lead.NONE)


def names_mentioned(text: str) -> list[str]:
    """Names anywhere in a sentence, going by their capitals, and words for family: "let Aunt May play"."""
    runs: list[list[str]] = [[]]
    for at, word in enumerate(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*|[,.;!?]", text)):
        is_proper = word[0].isupper() and (at > 0 or lexicon.kind_of(word.lower()) in ("", "name"))
        if (is_proper or fits("<kin>", plain(word))) and could_be_name([word]):
            runs[-1].append(word.title() if word.islower() else word)
        else:
            runs.append([])
    return [" ".join(run) for run in runs if run and could_be_name(run)]


def _pieces(text: str) -> list[list[str]]:
    pieces: list[list[str]] = []
    for clause in _PUNCTUATION.split(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
        pieces.append([])
        for word in clause.split():
            if fits("(<between_names>|but|or)", plain(word)):
                pieces.append([word])
            elif any(map(str.isalnum, word)) and not _is_mumble(word):
                pieces[-1].append(word.strip('"'))
    return [piece for piece in pieces if piece]


def _is_mumble(word: str) -> bool:
    parts = normalise(word).split()
    return bool(parts) and all(map(is_filler, parts))


def _without_age(piece: list[str]) -> tuple[list[str], int | None]:
    for start in range(len(piece)):
        said = plain(" ".join(piece[start:]))
        # The number in "Player 2" is part of the name.
        if fits("<stating_an_age>", said) and not (start and fits("{number}", said)):
            return piece[:start], number_in(said)
    return piece, None


def _without_frame(piece: list[str]) -> tuple[_Lead, list[str]]:
    lead, start = next(
        (lead, start)
        for start in range(len(piece), -1, -1)
        for lead, template in _LEADS.items()
        if fits(template, plain(" ".join(piece[:start])))
    )
    trailing = "[<after_a_name>] [<after_a_name>] [<after_a_name>]"
    end = next(end for end in range(start, len(piece) + 1) if fits(trailing, plain(" ".join(piece[end:]))))
    return lead, piece[start:end]


def _is_name(words: Sequence[str], lead: _Lead) -> bool:
    titled = len(words) > 1 and fits("<title>", plain(words[0]))
    own = words[1:] if titled else words
    if not 0 < len(own) <= _MOST_WORDS or fits("{number}", plain(words[0])):
        return False
    if titled and fits("the", plain(words[0])) and not own[0][0].isupper():
        return False
    return all(word.isdigit() or _is_name_word(word, lead) for word in own)


def _is_name_word(word: str, lead: _Lead) -> bool:
    said = plain(word)
    if fits("(<kin>|<also_a_name>)", said):
        return True
    if fits("<never_a_name>", said) or re.search(r"'(?:[smdt]|re|ve|ll)$", word.lower()):
        return False
    entry = lexicon.entry(said.strip()) or lexicon.entry(word.lower())
    if entry is None or entry.kind == "name":
        return not (word.isascii() and re.fullmatch("[b-df-hj-np-tv-xz]{3,}", word[0].lower() + word[1:]))
    if lead == _Lead.NAMES or (lead == _Lead.PRESENTS and word[0].isupper()):
        return entry.kind != "other" or entry.zipf < _COMMON_WORD
    if lead == _Lead.PRESENTS and (entry.kind == "adjective" or said.endswith(("ing ", "ed "))):
        return entry.kind in _NOUNS  # "I'm thirsty".
    return entry.zipf < (_COMMON_NOUN if entry.kind in _NOUNS else _COMMON_WORD)
