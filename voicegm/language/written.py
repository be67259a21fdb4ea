"""Writes out what a reader says and the page does not: signs, units, titles and Roman numerals."""

import html
import re

from roman_numerals import InvalidRomanNumeralError, RomanNumeral

from voicegm.language.numbers import spell

TITLES = {
    "mr": "Mister", "mrs": "Missus", "ms": "Miz", "dr": "Doctor", "prof": "Professor", "capt": "Captain",
    "gen": "General", "rev": "Reverend", "col": "Colonel", "pres": "President",
    "sgt": "Sergeant", "lt": "Lieutenant", "mt": "Mount", "ft": "Fort", "st": "Saint",
}  # fmt: skip
"""Short for these before a name."""
ENDINGS = {"st": "Street", "rd": "Road", "ave": "Avenue", "jr": "Junior", "sr": "Senior"}
"""Short for these after a name."""
UNITS = {
    "km/h": "kilometre per hour", "kph": "kilometre per hour", "mph": "mile per hour",
    "m/s": "metre per second", "km/s": "kilometre per second",
    "km": "kilometre", "cm": "centimetre", "mm": "millimetre", "m": "metre", "mi": "mile", "ft": "foot",
    "kg": "kilogram", "mg": "milligram", "g": "gram", "lb": "pound", "lbs": "pound", "oz": "ounce",
    "ml": "millilitre", "mL": "millilitre", "l": "litre", "L": "litre",
    "hr": "hour", "hrs": "hour", "min": "minute", "mins": "minute", "sec": "second",
    "°C": "degree Celsius", "°F": "degree Fahrenheit", "°": "degree", "¢": "cent", "p": "penny",
}  # fmt: skip
MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
    "November", "December",
)  # fmt: skip
SHORT_MONTHS = {month[:3]: month for month in MONTHS if month != "May"} | {"Sept": "September"}
_RULERS = (
    "Alexander Alfonso Amenhotep Baldwin Benedict Boniface Carlos Catherine Charles Christian Clement "
    "Cleopatra Constantine Darius David Edward Elizabeth Felipe Ferdinand Francis Frederick George Gregory "
    "Gustav Harald Harold Henri Henry Innocent Isabella Ivan James John Joseph Julius Leo Leopold Louis "
    "Ludwig Margrethe Mary Mehmed Napoleon Nicholas Otto Paul Peter Philip Pius Rameses Ramesses Ramses "
    "Richard Robert Thutmose Urban Victor Victoria Wilhelm William Xerxes"
)
RULERS = frozenset(_RULERS.lower().split())
"""Names after which a numeral is an ordinal: Henry the eighth, but Rocky two."""

_NUMBERED = frozenset({"war", "part", "chapter", "act", "book", "volume", "episode", "bowl", "saturn"})
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?![\s*])([^*]+)(?<! )\1(?![\w*])")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISED = str.maketrans(_SUPERSCRIPTS, "0123456789-")
_POWER = re.compile(rf"(?<=[\w)])(?:([{_SUPERSCRIPTS}]+)|\^(-?\d+))")
_TERM = r"(?:(?<=[\d)?_¼-¾⅐-⅞])|(?<=\b[a-z])|(?<=squared)|(?<=cubed))"
_NEXT = r"(?=[-\u2212]?[\d(?_$£€√¼-¾⅐-⅞]|[a-z]\b)"
_SIGNS = tuple(
    (re.compile(pattern), f" {word} ")
    for pattern, word in (
        (r"(?<!\w)[-\u2212\u2013](?=\.?\d)|\u2212", "minus"),
        (rf"{_TERM} [-\u2013] {_NEXT}", "minus"),
        (r"(?<=\))-(?=[\d(])|(?<=\d)-(?=\()", "minus"),
        (rf"\u00d7|(?<=[\d)]) ?[xX*\u00b7] ?(?=[\d(?_])|{_TERM} \* {_NEXT}|(?<=[?_]) [xX] (?=\d)", "times"),
        (rf"÷|{_TERM} / {_NEXT}|(?<=\))/(?=[\d(])|(?<=\d)/(?=\()", "divided by"),
        (r"\+", "plus"),
        (r"= ?(?:\?|_+)(?=\W*$)", "equals what?"),
        (r"(?:^|(?<= ))\?(?= (?:=|plus|minus|times|divided))", "what"),
        (r"(?<!\w)_{2,}(?!\w)", "blank"),
        (r"(?<!=)=(?!=)(?=.*\w)|=\s*$", "equals"),
        (rf"{_TERM} ?< ?{_NEXT}", "less than"),
        (rf"{_TERM} ?> ?{_NEXT}", "greater than"),
        ("≤", "is at most"),
        ("≥", "is at least"),
        ("≠", "is not"),
        ("≈", "is about"),
        ("±", "plus or minus"),
        ("√", "the square root of"),
        ("π", "pi"),
        ("∞", "infinity"),
        (r"#(?=\d)|\bNo\. ?(?=\d)", "number"),
        (r"(?<=\b[A-G])[#♯]", "sharp"),
        (r"(?<=\b[A-G])♭", "flat"),
        (r"\bvs\b\.?", "versus"),
        (r"\be\.g\.", "for example"),
        (r"\bi\.e\.", "that is"),
        (r"\b[Aa]pprox\b\.?|\bca?\. ?(?=\d)|~(?=\d)", "about"),
    )
)
_UNIT = re.compile(
    rf"(?<![\w.$£€])([\d.,]*\d) ?({'|'.join(sorted(UNITS, key=len, reverse=True))})([²³])?(?![\w/']|\.\w)"
)
_SHORT_MONTH = re.compile(
    rf"\b({'|'.join(SHORT_MONTHS)})\b\.?(?= ?\d)|(?:(?<=\d )|(?<=\d(?:st|nd|rd|th) )|(?<=[tdh] of ))"
    rf"({'|'.join(SHORT_MONTHS)})\b(?:\.(?=[,?]| [a-z]))?",
    re.IGNORECASE,
)
_LATE_DAY, _MONTH = r"(?P<day>1[3-9]|2\d|3[01])", r"(?P<month>0?[1-9]|1[0-2])"
_DATES = (
    re.compile(rf"\b(?P<year>\d{{4}})-{_MONTH}-(?P<day>[0-3]\d)\b"),
    re.compile(rf"\b{_LATE_DAY}[/.]{_MONTH}[/.](?P<year>\d{{4}})\b"),
    re.compile(rf"\b{_MONTH}/{_LATE_DAY}/(?P<year>\d{{4}})\b"),
)
"""The dates in digits that can be read in only one way."""
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "t": "trillion"}
_SHORT_MONEY = re.compile(r"([$£€] ?[\d.,]*\d)(?: ?(k|mn?|bn|tn|mil)|(b|t))\b", re.IGNORECASE)
_DASH = re.compile(r"(?<![\d.,])(\d[\d.,]*)( ?)[-\u2013] ?(?=(\d[\d.,]*\d|\d))")
_SUM = re.compile(
    r"[=+*\u00d7÷]|\d ?x ?\d|^[\d -]+\?$"
    r"|\b(?:what is|what's|what does|much is|calculate|work out|solve):? \(?\d",
    re.IGNORECASE,
)
_SCORE = re.compile(r"\b(?:w[io]ns?|lost|lose|beat|drew|draw|scored?|final|match)\b", re.IGNORECASE)
_TITLE = re.compile(rf"\b({'|'.join(map(str.title, TITLES))})\b\.? ?(?=[A-Z]|and\b|&)")
_ENDING = re.compile(rf"(\b[A-Z0-9]\w+,? )({'|'.join(map(str.title, ENDINGS))})\b(?!\.? [A-Z])(?:\.(?=.))?")
_NUMERAL = re.compile(r"(?:\b([A-Z][a-z]+) )?\b([IVXLCDM]+)\b(?!-|'[^s])")


def unescape(text: str) -> str:
    """Exports write & as "&amp;", some twice over. "R&D" and "cut&copy" hold no entity."""
    for _ in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def without_emphasis(text: str) -> str:
    """Takes Markdown's asterisks off "**largest**", and leaves those of "2*3*4"."""
    return _EMPHASIS.sub(r"\2", text) if "*" in text else text


def roman(word: str) -> int | None:
    try:
        return int(RomanNumeral.from_string(word.upper()))
    except InvalidRomanNumeralError:
        return None


def write_out(text: str) -> str:
    """ "Mt. Fuji" is "Mount Fuji", and "5² km" is not lost. Digits, money and fractions stay as they are."""
    text = _POWER.sub(_power, _UNIT.sub(_unit, _DASH.sub(_dash, in_full(unescape(text)))))
    for pattern, word in _SIGNS:
        text = pattern.sub(word, text)
    text = _ENDING.sub(lambda found: found[1] + ENDINGS[found[2].lower()], text)
    text = _TITLE.sub(lambda found: f"{TITLES[found[1].lower()]} ", text)
    return " ".join(_NUMERAL.sub(_numeral, text).split())


def in_full(text: str) -> str:
    """ "Dec. 7" is "December 7", "1969-07-20" is "20 July 1969", and "£5m" is "£5 million"."""
    text = _SHORT_MONEY.sub(lambda money: f"{money[1]} {_SCALES[(money[2] or money[3])[0].lower()]}", text)
    for pattern in _DATES:
        text = pattern.sub(lambda on: f"{int(on['day'])} {MONTHS[int(on['month']) - 1]} {on['year']}", text)
    return _SHORT_MONTH.sub(lambda short: SHORT_MONTHS[(short[1] or short[2]).title()], text)


def _dash(found: re.Match[str]) -> str:
    """A dash between two numbers makes a span of years, a subtraction, a range or a score."""
    first, is_spaced, second = found.groups()
    rises = (len(first), first) < (len(second), second)
    if re.fullmatch(r"(?:1\d|20)\d\d", first) and len(second) in (2, 4) and second > first[-len(second) :]:
        return f"{first} to "
    if _SUM.search(found.string) or (is_spaced and not rises and not _SCORE.search(found.string)):
        return f"{first} minus "
    return f"{first} to " if rises and not _SCORE.search(found.string) else f"{first}, "


def _unit(found: re.Match[str]) -> str:
    name, space, rest = UNITS[found[2]].partition(" ")
    if found[1] != "1":
        name = {"foot": "feet", "penny": "pence"}.get(name, f"{name}s")
    shape = {"²": "square ", "³": "cubic "}.get(found[3], "")
    return f"{found[1]} {shape}{name}{space}{rest}"


def _power(found: re.Match[str]) -> str:
    power = (found[1] or found[2]).translate(_RAISED)
    return {"2": " squared", "3": " cubed"}.get(power, f" to the power of {power}")


def _numeral(found: re.Match[str]) -> str:
    """One that follows no name is read by its letters, as its value may be the very question."""
    name, letters = found[1] or "", found[2]
    value = roman(letters)
    if value is None:
        return found[0]
    if name.lower() in RULERS and value < 40:
        return f"{name} the {' '.join(spell(str(value), 'ordinal'))}"
    opens_sentence = found.string[: found.start()].rstrip()[-1:] in ".?!"
    is_sequel = (
        name
        and len(letters) > 1
        and value < 40
        and not (opens_sentence and " " in found.string[found.end() :])
    )
    if (name.lower() in _NUMBERED and value < 100) or (is_sequel and name not in ("Roman", "Numeral")):
        return f"{name} {value}"
    return f"{name} {' '.join(letters)}".lstrip()
