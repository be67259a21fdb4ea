"""Reads a written answer into the alternatives that win, without what only explains them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from voicegm.games.whatwhat.quizmaster.terms import terms, vocabulary
from voicegm.language.categories import bare, home
from voicegm.language.forms import bracket_readings
from voicegm.language.normalise import words
from voicegm.language.written import unescape

_LABEL = re.compile(r"(?i:answer): *|\(?([a-hA-H])(?:\) *|: +)(?=\S)|([a-h])\. +")
_EXPLANATION = re.compile(
    r"(?<!\d) [-\u2013\u2014]+ | [-\u2013\u2014]+ (?![\d$£€])|\u2014|: (?=[a-z])"
    r"|,? because |, (?=(?:it|they|which|who|as)\b)"
    r"|(?<=\w{4})(?<!Prof|Capt|Sept|prox)[.!] |(?<=\d)\. "
)
_TRUTH = re.compile(r"(true|false|yes|no)\b(?:\W*$|\s*[-\u2013\u2014,.:;!(]\s*\w)", re.IGNORECASE)
_COPULA = re.compile(r"(.+?) (?:is|are|was|were) (?:called |known as )?(.+)", re.IGNORECASE)
_DESCRIPTION = re.compile(r"(?:the|an?|its|his|her|their|it|they|he|she) ?\b[^A-Z\d]*")
_BETWEEN_ALTERNATIVES = re.compile(r"(?<=[^\W\d]{2})/(?=[^\W\d]{2})| / |; ?|,? or ", re.IGNORECASE)
_BOUNDED = re.compile(r"(?:just )?(?:over|under|more than|up to|at least) ([$£€]?\d.*)", re.IGNORECASE)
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
    letter = (label[1] or label[2] or "").lower() if label else ""
    return Key(text.rstrip("."), tuple(dict.fromkeys(each.strip() for each in found if terms(each))), letter)


def main_part(text: str, question: str) -> str:
    """Finds Ottawa in "Ottawa - not Toronto", "The capital is Ottawa" and "Ottawa is the capital"."""
    text = _EXPLANATION.split(text, maxsplit=1)[0]
    if _WHERE.search(question) and (place := _PLACE_IN_REGION.fullmatch(text)):
        return place[1]
    sentence = _COPULA.fullmatch(text[:1].lower() + text[1:])
    if not sentence:
        return text
    subject, complement = text[: sentence.end(1)], sentence[2]
    if _DESCRIPTION.fullmatch(sentence[1]):
        return complement
    return subject if _DESCRIPTION.match(complement) else text


def _alternatives(text: str, question: str) -> Iterator[str]:
    parts = _BETWEEN_ALTERNATIVES.split(re.sub("^either ", "", text, flags=re.IGNORECASE))
    if _ANY_ONE.search(question) and _COMMA.search(text):
        parts = [each for part in parts for each in re.split(",? and ", part)]
    if len(parts) > 1:
        items = [item for part in parts for item in _COMMA.split(part)]
        # "AC/DC" and "To be or not to be" are one answer each.
        is_one = re.fullmatch("[A-Z]{2}/[A-Z]{2}", text) or any(
            set(words(item)) <= vocabulary().little for item in items
        )
        yield from [text] if is_one else items
        return
    items = _COMMA.split(text)
    kinds = {home(bare(item)) for item in items}
    is_set = (
        len(items) > 2 or re.search(r" and |&", text) or (len(kinds) == 1 and not kinds & {None, "place"})
    )
    if len(items) == 1 or (is_set and not _ANY_ONE.search(question)):
        yield text
    else:
        # A capital shows that the second only places the first, as in "Paris, France".
        yield from items[:1] if items[1][0].isupper() and not is_set else items
