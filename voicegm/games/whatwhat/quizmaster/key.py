"""Reads a written answer into the alternatives that win, without what only explains them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from voicegm.games.whatwhat.quizmaster.names import are_synonyms
from voicegm.games.whatwhat.quizmaster.terms import content, terms, vocabulary
from voicegm.language.categories import bare, home
from voicegm.language.forms import bracket_readings
from voicegm.language.lexicon import kind_of
from voicegm.language.normalise import words
from voicegm.language.written import unescape

_LABEL = re.compile(
    r"(?i:answer): *|\(?([a-hA-H])(?:\) *|: +)(?=\S)|([a-hA-D])(?:\.| [-\u2013]) +(?![A-Z]\.)"
)
_EXPLANATION = re.compile(
    r"(?<!\d) [-\u2013\u2014]+ | [-\u2013\u2014]+ (?![\d$£€])|\u2014|: (?=[a-z]|The |It )"
    r"|(?<=\w{4})(?<!Prof|Capt|Sept|prox)[.!] |(?<=\d)\. |,? (?:because|aka|a\.k\.a\.) |(?<=[a-z]) at (?=\d)"
    r"|[,;] (?=(?:it|they|he|she|which|who|as|at|in|with|from|of|not|also|or so)\b)"
)
_TRUTH = re.compile(r"(true|false|yes|no)\b(?:\W*$|\s*[-\u2013\u2014,.:;!(/]\s*\w)", re.IGNORECASE)
_SENTENCE = re.compile(
    r"(.+?) (?:is|are|was|were|has|have|had) (?:called |named |known as |(?:born|\w+ed) (?:in|by|on) )?(.+)"
    r"|((?i:it|they|he|she)) (?!not\b|can)\w+ (.+)"
)
_ARTICLE = re.compile(r"(?i)(?:the|an?|its|his|her|their|it|they|he|she|there|that)\b")
_BETWEEN_ALTERNATIVES = re.compile(
    r"(?<=\w)/(?=[^\W\d]{3})|(?<=[^\W\d]{2})/(?=\w\w|\d)| / |; ?|,? or ", re.IGNORECASE
)
_BOUNDED = re.compile(r"(?:just )?(?:over|under|more than|up to|at least) ([$£€]?\d.*)", re.IGNORECASE)
_SUMS_UP = re.compile(
    r"(?i)^(all|none|both|neither) (?:of )?(?:the above|these|them|[a-h] (?:and|nor|&) [a-h])\W*$"
)
_WHERE = re.compile(r"\bwhere\b", re.IGNORECASE)
_PLACE_IN_REGION = re.compile(r"(.*\b[A-Z]\w+)(?: ?,| in) [A-Z][\w .]*")
_COMMA = re.compile(r", (?!\d{3,4}\b)")
_ANY_ONE = re.compile(
    r"\b(?:name|give|list) (?:me )?(?:an?|one|any)\b|\b(?:any )?one of the\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Key:
    text: str
    """As it is written, without a label."""
    alternatives: tuple[str, ...]
    """Any one of them wins. The first is the main one."""
    letter: str = ""
    """The "b" of "b) Mercury"."""
    truth: bool | None = None


@lru_cache(maxsize=1024)
def read_key(written: str, question: str = "", *, whole: bool = False) -> Key:
    """An option is read `whole`, because its parts are not alternatives."""
    text = unescape(written).strip()
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text
    if truth := _TRUTH.match(text):
        return Key(text.rstrip("."), (truth[1],), truth=truth[1].lower() in ("true", "yes"))
    found = [*bracket_readings(text)]
    if not whole:
        found = [each for reading in found for each in _alternatives(main_part(reading, question), question)]
        found += [amount[1] for each in found if (amount := _BOUNDED.fullmatch(each))]
    found += _SUMS_UP.findall(text)
    letter = (label[1] or label[2] or "").lower() if label else ""
    return Key(text.rstrip("."), tuple(dict.fromkeys(each.strip() for each in found if terms(each))), letter)


def without_explanation(text: str) -> str:
    return _EXPLANATION.split(text, maxsplit=1)[0]


def main_part(text: str, question: str) -> str:
    """Finds Ottawa in "Ottawa - not Toronto", "The capital is Ottawa" and "Ottawa is the capital"."""
    text = without_explanation(text)
    if _WHERE.search(question) and (place := _PLACE_IN_REGION.fullmatch(text)):
        return place[1]
    if not (sentence := _SENTENCE.fullmatch(text)):
        return text
    subject, rest = filter(None, sentence.groups())
    if unasked := [side for side in (subject, rest) if not {*content(terms(side))} <= {*terms(question)}]:
        is_described = _ARTICLE.match(rest) and not _ARTICLE.match(subject)
        return unasked[0] if is_described else unasked[-1]
    return text


def _alternatives(text: str, question: str) -> Sequence[str]:
    wants_one, text = _ANY_ONE.search(question), re.sub("(?i)^either ", "", text)
    parts = _BETWEEN_ALTERNATIVES.split(text)
    items = [item for part in parts for item in _COMMA.split(part)]
    if wants_one and len(items) > 1:
        return [each for item in items for each in re.split("(?:^| )and ", item)]
    if len(parts) > 1:
        # "AC/DC", "60 miles/hour" and "To be or not to be" are one answer each.
        is_one = re.fullmatch(r"[A-Z]{2}/[A-Z]{2}|[\d.,]+ \w+/\w+", text)
        return [text] if is_one or any(set(words(item)) <= vocabulary().little for item in items) else items
    if len(items) != 2 or re.search(r" and |&", text):
        return [text]
    first, second = map(bare, items)
    if home(first) == home(second) not in (None, "place") and not are_synonyms(first, second):
        return [text]
    # A name after the comma only places the answer, as in "Paris, France", and a description explains it.
    is_name = (
        items[1][0].isupper()
        and kind_of(second) not in ("adjective", "verb")
        and not are_synonyms(first, second)
    )
    return items[:1] if is_name or _ARTICLE.match(items[1]) else items
