"""Undoes what spreadsheets, word processors and exports do to a deck's text."""

import re
from collections.abc import Sequence

from voicegm.cards.files.tables import split_list
from voicegm.language.written import MONTHS, without_emphasis, write_out

_TAG = re.compile(r"(?i)</?(?:b|i|u|em|strong|span|font|a|sub|img)(?:\s[^<>]*)?/?>|\[sound:[^\]]*\]")
_WORD = re.compile(r"[^\W_]")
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
    """Flash-card apps export their formatting as HTML, and chat programs write Markdown."""
    text = _RAISED.sub(lambda raised: f"^{raised[1]}" if raised[1] else "", cell)
    return without_emphasis(_BREAK.sub(" ", _TAG.sub("", text)))


def without_note(text: str) -> str:
    """ "cow # or was it a bull?" is "cow". "C#" and "room #4" have no note."""
    return _NOTE.sub("", text).strip()


def unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return (quoted[1] or quoted[2] or "").strip() if quoted else text


def mended(items: str, question: str) -> tuple[tuple[str, ...], dict[str, None]]:
    """A list of answers or options as its author meant it, and a warning for each guess."""
    is_date = bool(_ASKS_A_DATE.search(question))
    written = split_list(without_note(unquoted(items)))
    found = [_item(unquoted(without_note(each)), is_date) for each in written]
    return split_list("|".join(item for item, _ in found)), {cause: None for _, cause in found if cause}


def unspeakable(answers: Sequence[str], advice: str) -> str:
    signs = (each for each in answers if not (_WORD.search(each) or _WORD.search(write_out(each))))
    return next((f'the answer "{each}" is not a word. {advice}' for each in signs), "")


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
