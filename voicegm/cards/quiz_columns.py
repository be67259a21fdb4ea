"""Finds what each column of a plain quiz table holds, as quiz sites and flash-card apps name them."""

import re
from collections.abc import Sequence

from voicegm.cards.columns import MAX_COLUMNS, Cell, Header, Row, heading, is_blank

_PLACE = "(?: [a-h])?"
_ROLES = {
    "question": "questions?(?: text)?|q|prompt|clue|front(?: side| text)?",
    "term": "terms?|words?",
    "key": "(?:correct|right)(?: (?:answer|option|choice|response)s?)?(?: (?:number|letter|index))?"
    "|(?:answer )?key",
    "answers": "answers?(?: text)?|ans|solution|response|back(?: side| text)?"
    "|definitions?|meaning|translation",
    "wrong": f"(?:wrong|incorrect|false|fake|other) (?:answer|option|choice)s?{_PLACE}"
    f"|(?:wrong|incorrect|distract[oe]rs?){_PLACE}",
    "options": f"(?:answer )?(?:option|choice)s?{_PLACE}|answer [a-h]|[a-h]",
    "topic": "topics?|category|categories|subject|theme|round|deck",
    "picture": "picture|image|photo",
}
_ANKI_COLUMN = re.compile(r"#(guid|notetype|deck|tags) column:(\d{1,2})")
_ANKI_MARK = re.compile(r"#(?:separator|html):")
_MOSTLY = 0.8


def named(number: int, cells: Sequence[Cell]) -> Header | None:
    """The header that this row is, if it names a question and an answer."""
    roles = [_role(cell) for cell in cells[:MAX_COLUMNS]]
    headings = [heading(cell) for cell in cells[:MAX_COLUMNS]]
    if "a" in headings and "b" not in headings:  # "Q" and "A".
        roles[headings.index("a")] = "answers"
    if "question" in roles:
        roles = ["" if role == "term" else role for role in roles]
    # Beside a column for the correct one, "Answer 1" to "Answer 4" are the options.
    roles = [
        {"answers": "options", "key": "answers"}.get(role, role) if "key" in roles else role for role in roles
    ]
    is_quiz = "answers" in roles and ("question" in roles or "term" in roles)
    return Header(number, cells, tuple(roles), quiz=True) if is_quiz else None


def unnamed(rows: Sequence[Row]) -> Header | None:
    """Flash-card apps export a front and a back with no header. Anki says where its other columns are."""
    marks = [str(cells[0]) for _, cells in rows if is_note(cells)]
    others = {int(found[2]) - 1: found[1] for mark in marks if (found := _ANKI_COLUMN.fullmatch(mark))}
    filled = [row for row in rows if not is_note(row[1])]
    while filled and is_blank(filled[0][1][1:]):  # A title.
        del filled[0]
    width = min(max((len(cells) for _, cells in filled), default=0), MAX_COLUMNS)
    used = [place for place in range(width) if place not in others and _is_used(filled, place)]
    from_anki = any(map(_ANKI_MARK.match, marks))
    if len(used) < 2 or (not from_anki and (len(used) > 2 or not _are_pairs(filled, used))):
        return None
    roles = {place: "topic" for place, name in others.items() if name == "deck"}
    asking = [sum(str(cells[place]).endswith("?") for _, cells in filled if cells[place:]) for place in used]
    front, back = used[1::-1] if asking[1] > asking[0] else used[:2]
    roles |= {front: "question", back: "answers"}
    # Any further cell in a row is then a slip, such as a comma in a question.
    fields = tuple(roles.get(place, "") for place in range(width if from_anki else used[1] + 1))
    return Header(filled[0][0] - 1, ("",) * len(fields), fields, quiz=True, guessed=not from_anki)


def label(cell: Cell) -> str:
    """The number or letter of an option's column, by which the right one may be named."""
    found = re.search(r"\d|(?<![a-z])[a-h]\b|[A-H]\b", str(cell))
    return found[0].lower() if found else ""


def is_note(cells: Sequence[Cell]) -> bool:
    """ "# To do" is one, but not the question "# of legs on a spider?" beside its answer."""
    return str(cells[0]).lstrip().startswith(("#", "```")) and is_blank(cells[1:])


def _role(cell: Cell) -> str:
    if str(cell).rstrip().endswith("#"):
        return ""
    # Kahoot writes "Question - max 120 characters".
    name = heading(re.split(r" [-\u2013] |\n", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(cell)[:200]))[0])
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, name)), "")


def _is_used(rows: Sequence[Row], place: int) -> bool:
    return sum(not is_blank(cells[place : place + 1]) for _, cells in rows) > len(rows) * (1 - _MOSTLY)


def _are_pairs(rows: Sequence[Row], used: Sequence[int]) -> bool:
    pairs = [cells for _, cells in rows if not any(is_blank(cells[place : place + 1]) for place in used)]
    return len(pairs) >= len(rows) * _MOSTLY and (len(pairs) > 1 or str(pairs[0][used[0]]).endswith("?"))
