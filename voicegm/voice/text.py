"""Turns a line into text that any synthesiser reads as meant, and as nothing but text."""

import re
import unicodedata

from voicegm.language.normalise import NUMBER, apart, number_words
from voicegm.language.rewordings import as_years
from voicegm.language.written import TITLES, write_out

LONGEST_LINE = 2000
"""Characters. The rest is not spoken."""
LONG_PIECE = 100
"""Characters. A longer sentence is split, since a neural voice's memory grows with its length."""
SHORT_PIECE = 25

_PUNCTUATION = frozenset(".,!?;:'-&%+$£€")
_PLAIN = str.maketrans({"\u2019": "'", "\u2013": ", ", "\u2014": ", ", "(": ", ", ")": ", "})
_RESPELLINGS = (
    (re.compile(r"\bwherewol(f|ves)", re.IGNORECASE), r"wearwol\1"),
    (re.compile(r"\bvoicegm\b", re.IGNORECASE), "voice G M"),
    (re.compile(r"\blightbulb", re.IGNORECASE), "light bulb"),
    # Of the capitals, only A is also a word that sounds unlike the letter's name.
    (re.compile(r"\bA(?= as in\b| (?:and|or|then|is|for) | [A-Z]\b(?!-|\. rex)| ?[.,!?;:]| ?$)"), "eigh"),
    (
        re.compile(r"(?:(?<=\b[A-Z] and )|(?<=\b[A-Z] then )|(?<=\bletter )|(?<=\bwith ))A\b(?! [A-Z])"),
        "eigh",
    ),
)
_NUMBER = re.compile(NUMBER)
_SUM = re.compile(r"\b(?:plus|minus|times|divided|equals|half of|square|squared)\b")
_TOP_HEAVY = re.compile(r"(?<![\d/])(?!24/7|9/11|50/50)(\d{1,3})[/\u2044](\d{1,3})(?![\d/])")
_NO_ABBREVIATION = (
    "".join(rf"(?<!\b{short}\.)" for short in (*map(str.title, TITLES), "vs", r"e\.g"))
    + r"(?!(?<=\b[A-Z]\.) (?:[a-z]|[A-Z]\.))(?<!\b[A-Z]\. [A-Z]\.)(?!(?<=\bNo\.) \d)(?<! \?)"
)
_SENTENCE_END = re.compile(rf"(?<=[.!?]){_NO_ABBREVIATION} ")
_CLAUSE_END = re.compile(rf"(?<=[.!?,;:]){_NO_ABBREVIATION} ")
_CALL = re.compile(r"(\w{1,12} )?\w{1,12}! \w{1,6}!|\w{1,12}!")


def speakable(text: str) -> str:
    """Drop all that a synthesiser could take for markup or a command, and respell what it would misread."""
    plain = _numbers_in_words(unicodedata.normalize("NFKC", apart(write_out(text[:LONGEST_LINE]))))
    plain = plain.translate(_PLAIN)
    plain = "".join(char if char.isalnum() or char in _PUNCTUATION else " " for char in plain)
    plain = re.sub(r" (?=[.,!?;:](?!\d))", "", " ".join(plain.split()))
    for pattern, respelling in _RESPELLINGS:
        plain = pattern.sub(respelling, plain)
    return plain


def _numbers_in_words(text: str) -> str:
    """Synthesisers read plain numbers well, but not money, fractions and years."""

    def signed(number: re.Match[str]) -> str:
        is_fraction = number["top"] and int(number["top"]) < int(number["bottom"])
        has_sign = is_fraction or number["currency"] or (number["sign"] and not number["top"])
        return " ".join(number_words(number)) if has_sign else number[0]

    text = _TOP_HEAVY.sub(r"\1 over \2", _NUMBER.sub(signed, text))
    return text if _SUM.search(text) else as_years(text)


def pieces(text: str) -> list[str]:
    """What is rendered and cached at a time, so that a line can start while its rest is being rendered."""
    return [text] if is_call(text) else sentences(text)


def sentences(text: str) -> list[str]:
    """A neural voice runs sentences together unless it gets them one by one."""
    whole = _SENTENCE_END.split(" ".join(text[:LONGEST_LINE].split()))
    return [part for sentence in whole for part in _bounded(sentence) if any(map(str.isalnum, part))]


def _bounded(sentence: str) -> list[str]:
    if len(sentence) <= LONG_PIECE:
        return [sentence]
    head = sentence[:LONG_PIECE]
    cut = head.rfind(", ", SHORT_PIECE) + 1 or head.rfind(" ", SHORT_PIECE) + 1 or LONG_PIECE
    return [sentence[:cut].strip(), *_bounded(sentence[cut:].strip())]


def clauses(text: str) -> list[str]:
    """Each keeps its closing punctuation."""
    return _CLAUSE_END.split(text)


def is_call(text: str) -> bool:
    """Whether this is a signal to race on, such as "Skull! Wrong!", and no sentence."""
    return _CALL.fullmatch(text) is not None
