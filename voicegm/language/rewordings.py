"""What else people say for a written number, date, time or name. Digits may stay in what it gives."""

import re
from collections.abc import Iterator

from voicegm.language.numbers import spell
from voicegm.language.written import MONTHS, RULERS, SHORT_MONTHS

_MONTH = "|".join(MONTHS)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_IN_YEAR = r"(?P<year>(?:,? \d{3,4})?)"
_DATES = (
    r"\g<day>th of \g<month>\g<year>",
    r"\g<month> \g<day>th\g<year>",
    r"\g<month> the \g<day>th\g<year>",
    r"\g<day>th \g<month>\g<year>",
    r"\g<day> \g<month>\g<year>",
    r"\g<month> \g<day>\g<year>",
)
_WARS = ("World War {0}", "{1} World War", "WW{0}", "WW{2}")
_WHOLES: dict[str, tuple[str, ...]] = {
    rf"(?:the )?{_DAY} (?:of )?(?P<month>{_MONTH}){_IN_YEAR}": _DATES,
    rf"(?P<month>{_MONTH}) {_DAY}{_IN_YEAR}": _DATES,
    **{rf"{short}\.?": (month,) for short, month in SHORT_MONTHS.items() if short not in ("Jan", "Mar")},
    r"(\d\d?):00(?: ?[ap]\.?m\.?)?": (r"\1 o'clock", r"\1"),
    r"(\d\d?):30(?: ?[ap]\.?m\.?)?": (r"\1 30", r"half past \1"),
    r"(\d\d?):15(?: ?[ap]\.?m\.?)?": (r"\1 15", r"quarter past \1"),
    r"(\d{1,3})/(\d{1,3})": (r"\1 over \2", r"\1 out of \2"),
    r"([1-9])([1-9]\d)": (r"\1 \2",),
    r"([1-9])0([1-9])": (r"\1 oh \2",),
    r"(?:A\.?D\.? ?)?(\d{1,4}) ?(?:A\.?D|C\.?E)\.?|A\.?D\.? ?(\d{1,4})": (r"\1\2",),
    r"19([2-9]0)'?s": (r"\1s",),
    r"\$(\d+)\.([1-9]\d)": (r"\1 \2", r"\1 dollars and \2 cents", r"\1 dollar and \2 cents"),
    r"£(\d+)\.([1-9]\d)": (r"\1 \2", r"\1 pounds and \2 pence", r"\1 pound and \2 pence"),
    r"€(\d+)\.([1-9]\d)": (r"\1 \2", r"\1 euros and \2 cents", r"\1 euro and \2 cents"),
    r"\$1\.([1-9]\d)": (r"a dollar \1",),
    rf"(?:king|queen|pope|emperor|tsar) ((?:{'|'.join(RULERS)})\b.*)": (r"\1",),
    r"(\w+) [a-z]\. (\w+)": (r"\1 \2",),
    r"(.+?),? Jr\.?": (r"\1",),
    r"to (\w+)": (r"\1",),
    r"(?:the )?(?:first world war|(?:world war |ww ?)(?:1|i|one))": tuple(
        way.format(1, "First", "I") for way in _WARS
    ),
    r"(?:the )?(?:second world war|(?:world war |ww ?)(?:2|ii|two))": tuple(
        way.format(2, "Second", "II") for way in _WARS
    ),
}
"""For a whole answer that fits the pattern, the other ways to put it."""
_YEAR = re.compile(r"(?<![\d.,$£€])\b(1\d|20)(\d\d)(?:('?s)\b|\b(?![.,]\d|%))")
_SPACED_THOUSANDS = re.compile(r"\d{1,3}(?: \d{3})+")


def rewordings(text: str) -> Iterator[str]:
    """The text itself is among them, after its reading as a year."""
    text = text.strip()
    if _SPACED_THOUSANDS.fullmatch(text):
        yield text.replace(" ", "")
    ways = [text]
    for pattern, templates in _WHOLES.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            ways += map(found.expand, templates)
    for way in ways:
        yield from (as_years(way), way)


def as_years(text: str) -> str:
    """With each number from 1000 to 2099 read in pairs: "ten sixty six", "nineteen 60s"."""
    return _YEAR.sub(_year, text)


def _year(found: re.Match[str]) -> str:
    if not found[3]:
        return " ".join(spell(found[0], "numbering-year"))
    if found[2] == "00":
        return " ".join(spell(found[1] + found[2], "numbering-year")) + "s"
    return f"{' '.join(spell(found[1]))} {found[2]}s"
