"""Undoes what spreadsheets, word processors and exports do to a deck's text."""

import re
from dataclasses import replace

from voicegm.cards.entries import Entry, Problem, split_list
from voicegm.language.written import MONTHS

_TAG = re.compile(
    r"</?(?:b|i|u|em|strong|span|font|a|sub|img)(?:\s[^<>]*)?/?>|\[sound:[^\]]*\]", re.IGNORECASE
)
_BREAK = re.compile(r"</?(?:br|div|p)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_RAISED = re.compile(r"<sup>(-?\d+)</sup>|</?sup>", re.IGNORECASE)
_NOTE = re.compile(r"(?:^|\s)#\s+[^\d\s].*|\s#[^\W\d].*")
_QUOTED = re.compile('[\u201c\u201e"]([^\u201c\u201d"]*)[\u201d\u201c"]|\u2018([^\u2018]*)\u2019')
_MONTH = "|".join(month[:3] for month in MONTHS)
_DAY_AND_MONTH = re.compile(rf"(\d\d?)-({_MONTH})|({_MONTH})-(\d\d?)", re.IGNORECASE)
_WHOLE_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d(?: 00:00:00)?|\d\d?[-/.](?:\d\d?|{_MONTH})[-/.](?:\d\d)?\d\d")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d\d")
_ASKS_A_DATE = re.compile(r"\b(?:when|date|day|birthday|holiday)s?\b", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(-?\d+),(\d\d? ?%?)")
_RETYPE = "Format the column as text, and type it again"


def without_markup(cell: str) -> str:
    """Flash-card apps export their formatting as HTML."""
    text = _RAISED.sub(lambda raised: f"^{raised[1]}" if raised[1] else "", cell)
    return _BREAK.sub(" ", _TAG.sub("", text))


def without_note(text: str) -> str:
    """ "cow # or was it a bull?" is "cow". "C#" and "room #4" have no note."""
    return _NOTE.sub("", text).strip()


def unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return (quoted[1] or quoted[2] or "").strip() if quoted else text


def mended(entry: Entry) -> tuple[Entry, list[Problem]]:
    """The entry as its author meant it, with a warning for each guess."""
    causes: dict[str, None] = {}
    is_date = bool(_ASKS_A_DATE.search(f"{entry.question} {entry.category}"))

    def items(text: str) -> str:
        found = [_item(unquoted(without_note(item)), is_date) for item in split_list(text)]
        causes.update({cause: None for _, cause in found if cause})
        return "|".join(item for item, _ in found if item)

    whole = replace(
        entry,
        card=unquoted(entry.card),
        description=unquoted(entry.description),
        picture=unquoted(entry.picture),
        answers=items(without_note(unquoted(entry.answers))),
        options=items(entry.options),
        members=without_note(entry.members),
    )
    return whole, [Problem(entry.place, cause, "warning") for cause in causes]


def _item(text: str, is_date: bool) -> tuple[str, str]:
    if decimal := _DECIMAL_COMMA.fullmatch(text):
        return f"{decimal[1]}.{decimal[2]}", ""
    if found := _DAY_AND_MONTH.fullmatch(text):
        day, month = int(found[1] or found[4]), _MONTH.split("|").index((found[2] or found[3]).title()) + 1
        if is_date and 0 < day <= 31:
            return f"{day} {MONTHS[month - 1]}", ""
        guess = f"{min(day, month)}/{max(day, month)}"
        cause = f'"{text}" looks like a fraction that a spreadsheet took for a date'
        return guess, f'{cause}, and is played as "{guess}". {_RETYPE}'
    if _ROUNDED.fullmatch(text) or (_WHOLE_DATE.fullmatch(text) and not is_date):
        return text, f'"{text}" looks like something that a spreadsheet has rewritten. {_RETYPE}'
    return text, ""
