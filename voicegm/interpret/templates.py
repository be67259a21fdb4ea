"""The notation of wordings, and the plain form of a text that they are matched against.

`(a|b)` is a choice, `[a|b]` may be left out, and `<piece>` is a list from `pieces.toml`. `*` is one to three
words of any kind, `{name}` a player and `{number}` a number. The open slots are checked after the match:
`{new}` is a name that the host has yet to learn, `{proper}` one that could hardly be anything else,
`{renamed}` a player's new name, `{thing}` a member of any category and `{answer}` a short phrase. A wording
that starts with `@` counts only when the host is addressed by name.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from voicegm.core.wordings import load_wordings
from voicegm.language.normalise import is_filler, words
from voicegm.language.numbers import read_number, spell

PIECES = load_wordings(Path(__file__).with_name("pieces.toml"))
PLAYER = "§"
"""Stands for a player's name in a plain text."""
TO_THE_HOST = "@"
OPEN_SLOTS = ("{new}", "{proper}", "{renamed}", "{thing}", "{answer}")

_TOKEN = re.compile(r"[()\[\]|*@]|<\w+>|\{\w+\}|[^\s()\[\]|*@<{]+")
_SPELT_OUT = dict(entry.split(" = ") for entry in PIECES["spelt_out"])
_ENDINGS = dict(entry.split(" = ") for entry in PIECES["spelt_out_endings"])
_NUMBER_WORDS = sorted({word for number in range(101) for word in spell(str(number))})
_NOTATION = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "|": "|",
    "*": r"(?:\S+ ){1,3}",
    TO_THE_HOST: "",
    "{name}": f"{PLAYER} ",
    "{number}": f"(?:(?:{'|'.join(_NUMBER_WORDS)}) ){{1,2}}",
    **dict.fromkeys(OPEN_SLOTS, r"((?:\S+ ){1,3}?)"),
}


@lru_cache(maxsize=4096)
def plain(text: str, *, fillers: bool = False) -> str:
    """Normalised words with a space after each, contractions spelt out, and no hesitations unless asked."""
    return "".join(f"{_spelt_out(word)} " for word in words(text) if fillers or not is_filler(word))


def _spelt_out(word: str) -> str:
    if word in _SPELT_OUT:
        return _SPELT_OUT[word]
    ending = next((ending for ending in _ENDINGS if word.endswith(ending)), None)
    return f"{word.removesuffix(ending)} {_ENDINGS[ending]}".strip() if ending else word


def number_in(said: str) -> int | None:
    """The last number in a plain text, as a whole number."""
    spoken, found, at = said.split(), None, 0
    while at < len(spoken):
        number = read_number(spoken[at:])
        found, at = (int(number[0]), at + number[1]) if number else (found, at + 1)
    return found


def is_literal(template: str) -> bool:
    """Whether it is one wording, once a player and a number are put in."""
    return not re.search(r"[(\[<*@]", template) and not any(slot in template for slot in OPEN_SLOTS)


def tokens(template: str) -> list[str]:
    return _TOKEN.findall(template)


def expression(templates: Iterable[str]) -> str:
    """A regular expression for plain texts that fit any of these. Its groups are the open slots."""
    return f"(?:{'|'.join(''.join(map(_translated, tokens(each))) for each in templates) or '(?!)'})"


def _translated(token: str) -> str:
    if token in _NOTATION:
        return _NOTATION[token]
    if token.startswith("<"):
        return piece(token[1:-1])
    if token.startswith("'"):  # As in "{name}'s".
        return f"{_spelt_out(token)} "
    return plain(token, fillers=True)


@cache
def piece(name: str) -> str:
    return expression(PIECES[name])


@cache
def pattern(template: str) -> re.Pattern[str]:
    return re.compile(expression([template]))


def fits(template: str, said: str) -> bool:
    """Whether a plain text is the template and nothing else."""
    return pattern(template).fullmatch(said) is not None


def holds(template: str, said: str) -> bool:
    """Whether the template is anywhere in a plain text."""
    return _anywhere(template).search(said) is not None


def after(template: str, said: str) -> str:
    """What follows the template's first place in a plain text, if it has one."""
    found = _anywhere(template).search(said)
    return said[found.end() :] if found else ""


@cache
def _anywhere(template: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S){expression([template])}")


def cores(said: str) -> list[str]:
    """A plain text, and what is left of it without each lead-up and each closing word. Longest first."""
    spoken = [f"{word} " for word in said.split()]
    before, after = _any_number_of("(<opener>|<asking>)"), _any_number_of("<closer>")
    starts = [at for at in range(len(spoken)) if before.fullmatch("".join(spoken[:at]))]
    ends = [at + 1 for at in range(len(spoken)) if after.fullmatch("".join(spoken[at + 1 :]))]
    spans = sorted(
        ((start, end) for start in starts for end in ends if start < end), key=lambda s: s[0] - s[1]
    )
    return ["".join(spoken[start:end]) for start, end in spans]


@cache
def _any_number_of(template: str) -> re.Pattern[str]:
    return re.compile(f"{expression([template])}*")


def clauses(text: str) -> list[str]:
    return [clause for clause in re.split(r"[,.;:!?…]", text) if clause.strip()]
