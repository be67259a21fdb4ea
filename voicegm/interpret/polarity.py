"""Yes, no and don't know, by the grammar."""

import re
from functools import cache
from pathlib import Path

from voicegm.core.wordings import load_wordings
from voicegm.interpret.templates import after, clauses, expression, fits, holds, pattern, plain
from voicegm.language.initials import SMALL_WORDS
from voicegm.language.normalise import is_filler

WORDINGS = load_wordings(Path(__file__).with_name("replies.toml"))
YES, NO, UNSURE = "yes", "no", "unsure"
LONGEST_REPLY = 16
"""A text of more words than this is never a reply."""

_PADDING = ""


@cache
def stock_pattern(name: str) -> re.Pattern[str]:
    return re.compile(expression(WORDINGS[name]))


def polarity(text: str) -> str | None:
    """Reads a reply that is nothing else, such as "of course not" or "okay, no, it isn't"."""
    said = plain(text, fillers=True)
    if len(said.split()) > LONGEST_REPLY or fits("<exclamation>", said):
        return None
    found: list[tuple[str, str]] = []
    # "No, I do" is not "no idea", and "sure, not" no "surely not": nothing is read across a pause.
    for clause in clauses(text):
        if (units := _units(plain(clause, fillers=True).split())) is None:
            return _settled(_units(said.split()) or []) or _judgement(text)
        found += units
    is_question = text.rstrip().endswith("?") and len(said.split()) > 1 and _asks(said)
    return None if is_question else _settled(found) or _judgement(text)


def _judgement(text: str) -> str | None:
    """Reads a reply that calls something true or false: "I'd say that is not a true statement"."""
    said = plain(text)
    spoken = [f"{word} " for word in said.split()]
    if _asks(said) or holds("<doubting>", said):
        return None
    if not all(fits("(<judging>|<true>|<untrue>|not)", word) for word in spoken):
        return None
    true, untrue, denied = (holds(each, said) for each in ("<true>", "<untrue>", "not"))
    if true == untrue or (untrue and denied):
        return None
    return NO if untrue or denied else YES


def _asks(said: str) -> bool:
    opens = pattern("<question_word>").match(said) and not pattern("<question_word> not").match(said)
    return bool(opens) and not stock_pattern(UNSURE).fullmatch(said)


def _units(spoken: list[str]) -> list[tuple[str, str]] | None:
    """The words as a row of stock replies and padding, taking the longest each time."""
    if not spoken:
        return []
    for length in range(len(spoken), 0, -1):
        said = "".join(f"{word} " for word in spoken[:length])
        kind = next((kind for kind in (UNSURE, NO, YES) if stock_pattern(kind).fullmatch(said)), None)
        if kind or fits("(<padding>|<correction>)", said) or (length == 1 and is_filler(spoken[0])):
            rest = _units(spoken[length:])
            return None if rest is None else [(kind or _PADDING, said), *rest]
    return None


def _settled(units: list[tuple[str, str]]) -> str | None:
    """A second thought replaces the first. Replies that contradict each other are none."""
    kinds: list[str] = []
    weak = corrected = False
    for kind, said in units:
        if kind == _PADDING:
            corrected |= fits("<correction>", said)
        elif kinds and fits("<weak_yes>", said) and not corrected:
            continue
        else:
            kinds = [kind] if corrected or weak else [*kinds, kind]
            weak, corrected = len(kinds) == 1 and fits("<weak_yes>", said), False
    if UNSURE in kinds:
        return UNSURE
    return kinds[0] if len(set(kinds)) == 1 else None


def leading_polarity(text: str) -> str | None:
    """Reads a reply that goes on without taking itself back: "yes, but not too scary"."""
    said = plain(text, fillers=True)
    if len(said.split()) > LONGEST_REPLY or pattern("<exclamation>").match(said):
        return None
    if yes := pattern("[oh] [<padding>] <plain_yes>").match(said) or pattern("<plain_yes>").match(
        plain(text)
    ):
        rest = yes.string[yes.end() :]
        condition = after("<condition>", rest)
        if condition and polarity(condition) is None and not holds("but <subject> [is|was] not", rest):
            rest = rest.removesuffix(condition).removesuffix("but ")
        return None if holds("(<negation>|<untrue>|<doubting>)", rest) else YES
    said = plain(text)
    if holds("<doubting>", said):
        return None
    first = plain(next(iter(clauses(text)), ""))
    is_no = fits("[<padding>] <plain_no>", first) or pattern("[<padding>] <plain_no> <subject>").match(said)
    return NO if is_no and not (holds("<agreeing>", said) and not holds("not", said)) else None


def echo_polarity(text: str, question: str) -> str | None:
    """Reads a reply in the question's own words: "it's not an animal", "spend it", "trade"."""
    said = plain(text)
    asked, own = _content(plain(question)), _content(said)
    # An offer starts with its verb, and any other question ends with its point.
    point = {*asked[-1:], *plain("".join(clauses(question)[-1:])).split()[:1]}.intersection(own)
    if not point or text.rstrip().endswith("?") or _asks(said):
        return None
    if holds("<doubting>", said):
        return None
    if set(own) <= set(asked):
        return NO if holds("<negation>", said) else YES
    before = said[: f" {said}".index(f" {min(point)} ")]
    return NO if fits("[*] <subject> [is|was] not [a|an]", before) else None


def _content(said: str) -> list[str]:
    return [word for word in said.split() if word not in SMALL_WORDS and not fits("<echo_word>", f"{word} ")]
