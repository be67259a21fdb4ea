"""One spelling for typed, written and recognised text, so that they can be compared."""

import re
import unicodedata

from voicegm.language.numbers import ordinal, spell, spell_each

FILLERS = frozenset(
    {"ah", "aha", "eh", "er", "erm", "ha", "haha", "hm", "hmm", "huh", "mhm", "mm", "oh", "ooh", "uh", "um"}
)
"""Sounds of hesitation and laughter, as recognisers spell them."""

_DRAWN_OUT = re.compile(
    r"u+h*m+|u+h+|e+r+m*|e+h+|h+m+|m+h*m+|a+h+|a{2,}|o+h+|o{2,}|a?(?:h+[aeo]+){2,}h*|ha+h*|heh"
)
_UNFOLDED = str.maketrans(
    {"\u2019": "'", "\u2018": "'", "\u02bc": "'", "`": "'", "\u00b4": "'", "\u2212": "-", "&": " and "}
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
)
_TOKEN = re.compile(
    r"(?P<minus>(?<!\S)-)?(?P<whole>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
    r"(?:\.(?P<decimals>[0-9]+)|(?P<suffix>st|nd|rd|th|'?s)\b)?"
    r"|(?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)"
)


def words(text: str) -> tuple[str, ...]:
    """Lower case, with no accents or punctuation but inner apostrophes, and with digits as words."""
    found: list[str] = []
    for token in _TOKEN.finditer(fold(text)):
        found += [token["word"]] if token["word"] else _number_words(token)
    return tuple(found)


def normalise(text: str) -> str:
    return " ".join(words(text))


def fold(text: str) -> str:
    """Lower case and without accents, but otherwise as written."""
    if text.isascii():
        return text.lower().translate(_UNFOLDED)
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNFOLDED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()


def is_filler(word: str) -> bool:
    """Also for drawn-out spellings: "ummm", "hahaha"."""
    return word in FILLERS or _DRAWN_OUT.fullmatch(word) is not None


def _number_words(token: re.Match[str]) -> list[str]:
    spoken = spell(token["whole"].replace(",", ""))
    last = spoken[-1]
    if token["decimals"]:
        spoken += ["point", *spell_each(token["decimals"])]
    elif token["suffix"] in ("s", "'s"):
        spoken[-1] = re.sub("y$", "ie", re.sub("x$", "xe", last)) + "s"
    elif token["suffix"]:
        spoken[-1] = ordinal(last)
    return ["minus", *spoken] if token["minus"] else spoken
