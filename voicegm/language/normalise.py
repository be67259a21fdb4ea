"""One spelling for typed, written and recognised text, so that they can be compared."""

import re
import unicodedata

from voicegm.language.numbers import spell, spell_each, spell_fraction

FILLERS = frozenset(
    {"ah", "aha", "eh", "er", "erm", "ha", "haha", "hm", "hmm", "huh", "mhm", "mm", "oh", "ooh", "uh", "um"}
)
"""Sounds of hesitation and laughter, as recognisers spell them."""

CURRENCIES = {
    "$": ("dollar", "dollars", "cent", "cents"),
    "£": ("pound", "pounds", "penny", "pence"),
    "€": ("euro", "euros", "cent", "cents"),
}
NUMBER = (
    r"(?P<minus>(?<!\S)-)?(?:(?<![0-9/.,])(?:(?P<units>[0-9]{1,3}) )?"
    r"(?!9/11)(?P<top>[1-9][0-9]?)[/\u2044](?P<bottom>[1-9][0-9]?|1000?)(?:ths?|rds?)?(?![0-9/])"
    r"|(?:(?P<currency>[$£€]) ?)?"
    r"(?P<whole>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+|(?<![\w.!?])(?=\.[0-9]))"
    r"(?:\.(?P<decimals>[0-9]+)|(?P<suffix>st|nd|rd|th|'?s)\b)?"
    r"(?(currency)(?P<scale> (?:thousand|[mb]illion|trillion)\b)?))(?P<sign> ?%|[$£€](?![0-9]))?"
)
"""A number in digits, with its signs. `number_words` reads a match."""

_DRAWN_OUT = re.compile(
    r"u+h*m+|u+h+|e+r+m*|e+h+|h+m+|m+h*m+|a+h+|a{2,}|o+h+|o{2,}|a?(?:h+[aeo]+){2,}h*|ha+h*|heh"
)
_UNFOLDED = str.maketrans(
    {"\u2019": "'", "\u2018": "'", "\u02bc": "'", "`": "'", "\u00b4": "'", "\u2212": "-", "&": " and "}
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
)
_TOKEN = re.compile(rf"(?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)|{NUMBER}")
_ONE_SIGN_FRACTION = re.compile(r"(?<=[0-9])(?=[¼-¾⅐-⅞])")


def words(text: str) -> tuple[str, ...]:
    """Lower case, with no accents or punctuation but inner apostrophes, and with digits as words."""
    found: list[str] = []
    for token in _TOKEN.finditer(fold(apart(text))):
        found += [token["word"]] if token["word"] else number_words(token)
    return tuple(found)


def apart(text: str) -> str:
    """Puts a space into "1½", which Unicode's own folding would turn into eleven halves."""
    return text if text.isascii() else _ONE_SIGN_FRACTION.sub(" ", text)


def normalise(text: str) -> str:
    return " ".join(words(text))


def fold(text: str) -> str:
    """Lower case and without accents, but otherwise as written."""
    if text.isascii():
        return text.lower().translate(_UNFOLDED)
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNFOLDED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()


def is_filler(word: str) -> bool:
    """Whether a word is hesitation or laughter, however drawn out: "um", "ummm", "hahaha"."""
    return word in FILLERS or _DRAWN_OUT.fullmatch(word) is not None


def number_words(token: re.Match[str]) -> list[str]:
    sign = token["currency"] or (token["sign"] or "").strip()
    if token["top"]:
        spoken = _fraction(token)
    elif sign in CURRENCIES:
        spoken = _money(token, *CURRENCIES[sign])
    else:
        spoken = _plain(token)
    return [*(["minus"] if token["minus"] else []), *spoken, *(["percent"] if sign == "%" else [])]


def _plain(token: re.Match[str]) -> list[str]:
    digits, suffix = token["whole"].replace(",", ""), token["suffix"]
    spoken = spell(digits, "ordinal" if suffix in ("st", "nd", "rd", "th") else "cardinal") if digits else []
    if token["decimals"]:
        spoken += ["point", *spell_each(token["decimals"])]
    elif suffix in ("s", "'s"):
        spoken[-1] = re.sub("y$", "ie", re.sub("x$", "xe", spoken[-1])) + "s"
    return spoken


def _fraction(token: re.Match[str]) -> list[str]:
    """Reads a fraction. One that is a whole or more is read as two numbers, as "24/7" and "50/50" are."""
    top, bottom = int(token["top"]), int(token["bottom"])
    units = spell(token["units"]) if token["units"] else []
    if top >= bottom:
        return [*units, *spell(token["top"]), *spell(token["bottom"])]
    count, *name = spell_fraction(top, bottom)
    return [*units, "and", "a" if top == 1 else count, *name] if units else [count, *name]


def _money(token: re.Match[str], one: str, many: str, coin: str, coins: str) -> list[str]:
    whole, decimals = token["whole"].replace(",", ""), token["decimals"] or ""
    if token["scale"] or len(decimals) not in (0, 2):
        return [*_plain(token), *(token["scale"] or "").split(), many]
    change = str(int(decimals or 0))
    if change != "0" and not whole.strip("0"):
        return [*spell(change), coin if change == "1" else coins]
    return [*spell(whole or "0"), one if whole == "1" else many, *(spell(change) if change != "0" else [])]
