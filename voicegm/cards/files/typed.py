"""Yields the rows of a file that was typed: picture cards under "Card:", or a list of questions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from voicegm.cards.files import tables
from voicegm.cards.files.mending import without_markup, without_note
from voicegm.cards.files.tables import ROUND, Cell, Row, Table, Unreadable, format_mark, tidy, within

CARD = re.compile(r"^[^\S\n]*card(?:[^\S\n]+#?\d+)?[^\S\n]*:", re.IGNORECASE | re.MULTILINE)

_CARD_COLUMNS = ("card", "description", "picture", "question", "category", "answers", "members")
_LABELLED = re.compile(r"(card(?: #?\d+)?|description|picture|category [^:]{1,100}?) ?: ?(.*)", re.IGNORECASE)
_BULLET = re.compile(r"(?i)(?:[-*\u2022\u2013]|\d{1,2}[.)]|q(?:uestion)? ?\d* ?:) ")
_CATEGORY = re.compile(r"[(\[]([^()\[\]]{1,100})[)\]]")
_NOT_UNDERSTOOD = Unreadable(
    'this line is not understood: write a question as "What is it? (animal) cat | kitten", '
    'or start the line with "Card:", "Description:", "Picture:" or "Category NAME:"'
)
_ANSWER = r"(?:(?:correct |right )?ans(?:wer)?|correct|solution) ?\d* ?(?:[:=]|[.)\u2013-] ) ?"
_LINE_KINDS = {
    "key": r"\W*(?:the )?answers?(?: key| sheet)?\W*$",
    "topic": rf"#{{2,}} (?=[^?]+$)|(?:category|topic|subject) ?: ?|#* ?(?={ROUND.pattern[4:]}$)",
    "aside": r"(?:explanation|note|hint|source|fact|points?|difficulty) ?:|#(?!q )[^?]*$",
    "answer": rf"(?:[-*>] )?(?:{_ANSWER}|a ?(?:\d+ ?[:.)-]|[=-]) |\^ |(?:-?>|=>?|\u2192) )",
    "question": r"(?:#+ |- )?(?:#q |q(?:uestion)? ?\d* ?[:.)-] ?|q\d+ |\d{1,4}[.):](?!\d) ?)",
    "option": r"(?:[-*] )?(?:\*?\(?[a-h](?:\) ?|[.:] )|\[[ x]\] )|(?:[-*\u2022] |(?-i:[A-H]) )(?![^?]+\?)",
    "text": r"(?:[-*\u2022]|#+) |",
}
"""What a line of a list is, by the label that it starts with."""
_MARKED = re.compile(r"(?i)^\*(?! )|\[x\] | ?(?:[*\u2713\u2714\u2705]+|\((?:correct|right)(?: answer)?\))$")
_ONE_LINERS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(.+?)[ (\[\u2013-]+(?:{_ANSWER}|(?<=\? )a: (?!.* b: ))([^?]+?)(?:(?<=[^(]{{2}})[\])])?",
        r"(.+[?.] \(?a[.)] .+ \(?b[.)] .+) (?:[-\u2013\u2014=]+>?|\u2192) (.+)",
        r"(?!true or false\? )(.+\?)(?: ?(?:-+>? |[\u2013\u2014\u2192=:|]+>?) ?"
        r"| (?!\(?a[.)] .+ \(?b[.)] ))(.*[^?])",
        *(rf"(.+?){mark}(.*[^?])" for mark in (" (?:=>?|->|\u2192) ", " [-\u2013\u2014]+ ", ": ")),
        r"((?:name|give|list|spell|finish|complete)\b.+?\w\w\w\.) (.*[^?])",
        r"(.+[._]) [(\[]([^()]+)[)\]]",
    )
)
"""The ways to put a question and its answer on one line, the surest first."""


def card_table(path: Path, text: str) -> Table:
    rows: list[Row] = [(0, _CARD_COLUMNS)]
    started = False
    for number, line in _lines(text):
        cells = _card_line(f"{path}, line {number}", line)
        started = started or "card" in cells
        # Above the first card, a line that is not understood is a title.
        is_title = not started and (not cells or "?" not in str(cells.get("question", "?")))
        if not format_mark(str(path), line) and not line.startswith("#") and not is_title:
            rows.append((number, [cells.get(at, "" if cells else _NOT_UNDERSTOOD) for at in _CARD_COLUMNS]))
    return Table(str(path), rows, "line")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those with something to read. A line of dashes is only a divider."""
    return ((number, tidy(line)) for number, line in enumerate(text.split("\n"), 1) if re.search(r"\w", line))


def _card_line(place: str, line: str) -> dict[str, Cell]:
    if labelled := _LABELLED.fullmatch(line):
        label, value = labelled[1], without_note(labelled[2])
        match label.lower().split()[0]:
            case "card":
                return {"card": value or (label if " " in label else place)}
            case "category":
                return {"category": label.partition(" ")[2], "members": value}
            case name:
                return {name: labelled[2] if name == "picture" and value and "." not in value else value}
    line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    # The category is the first bracket after the question mark, so a question may have brackets too.
    if not (category := _CATEGORY.search(line, line.find("?") + 1)):
        return {}
    answers = line[category.end() :].lstrip(" :=")
    return {"question": line[: category.start()], "category": category[1], "answers": answers}


@dataclass
class _Item:
    """A question in a list, with the lines below it. A single line below is its answer."""

    line: int
    label: str
    topic: str
    question: str
    answer: str = ""
    below: list[tuple[str, str]] = field(default_factory=list)

    def split(self) -> tuple[str, str]:
        found = next(filter(None, (each.fullmatch(self.question[:2000]) for each in _ONE_LINERS)), None)
        return (found[1], re.sub(r"^[(\[]([^()]*)[)\]]$", r"\1", found[2])) if found else (self.question, "")

    def takes(self, kind: str, label: str, rest: str) -> bool:
        """Whether a line is one of its options, or an answer with no label, and not the next question."""
        if kind == "option" and re.search("[a-hA-Hx]", label):
            return bool(self.below) or not self.split()[1] or not label.strip().isalpha()
        is_open = (
            (self.label or self.question.endswith(("?", ":"))) and not self.answer and not self.split()[1]
        )
        if not is_open or "?" in rest or (kind == "question" and (self.label or not label[0].isdigit())):
            return False
        return kind != "text" or not self.below

    def cells(self) -> list[Cell]:
        lines = ["".join(line) for line in self.below]
        if len(lines) > 1:
            marked = (key for key, line in zip("abcdefgh", lines, strict=False) if _MARKED.search(line))
            options = (_MARKED.sub("", rest) for _, rest in self.below)
            return [self.topic, self.question, self.answer or ",".join(marked), *options]
        if self.answer:
            return [self.topic, " ".join((self.question, *lines)), self.answer]
        for label, rest in self.below:
            return [self.topic, self.question, lines[0] if label.strip().isalpha() else rest]
        return [self.topic, *self.split()]


def list_table(path: Path, text: str) -> Table:
    items: list[_Item] = []
    topic, unanswered = "", dict[str, list[_Item]]()
    for number, written in _lines(text):
        line, last = without_markup(written).strip(), items[-1] if items else None
        kind, found = next((k, at) for k, way in _LINE_KINDS.items() if (at := re.match(way, line, re.I)))
        within(path, len(items), tables.MAX_CARDS, "cards")
        label, rest = found[0], line[found.end() :]
        if kind == "key":  # The answers follow, under their questions' numbers.
            for item in reversed([each for each in items if not each.answer]):
                unanswered.setdefault(re.sub(r"\D", "", item.label), []).append(item)
        elif kind in ("question", "answer") and unanswered.get(count := re.sub(r"\D", "", label)):
            unanswered[count].pop().answer = rest
        elif kind in ("topic", "aside"):
            topic = rest if kind == "topic" else topic
        elif last and not last.answer and (kind == "answer" or (label.upper() == "A: " and last.below)):
            last.answer = rest
        elif last and last.takes(kind, label, rest):
            last.below.append((label, rest))
        else:
            question = line if label.strip().isalpha() else rest
            items.append(_Item(number, label if kind == "question" else "", topic, question))
    header = ["topic", "question", "answer", *(f"option {place}" for place in range(1, 9))]
    return Table(str(path), [(0, header), *((item.line, item.cells()) for item in items)], "line")
