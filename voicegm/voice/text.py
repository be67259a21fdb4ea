"""Turns a line into text that any synthesiser reads as meant, and as nothing but text."""

import re
import unicodedata

from voicegm.language.normalise import NUMBER, apart, number_words
from voicegm.language.rewordings import as_years
from voicegm.language.written import SHORT_MONTHS, TITLES, without_emphasis, write_out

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
_OPERATOR = "(?:plus|minus|times|divided by|equals)"
_SUM = re.compile(rf"\d\)? {_OPERATOR} (?:\(?\d|what|blank)|(?:half|root|double) (?:of )?\d|\d squared")
_BRACKETED_SUM = re.compile(rf"\((\w{{1,9}} (?:{_OPERATOR}|over) [^()]{{1,40}})\)")
_SIGN_NAMES = {
    "@": "at", "#": "hash", "*": "asterisk", "/": "slash", "\\": "backslash", "~": "tilde", "^": "caret",
    "_": "underscore", "|": "bar", "<": "less than", ">": "greater than", "=": "equals", "%": "percent",
    "&": "ampersand", "$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "°": "degree", "©": "copyright",
    "®": "registered", "™": "trade mark", "§": "section",
}  # fmt: skip
_SIGN = f"['\"\u2018\u201c(]?([{re.escape(''.join(_SIGN_NAMES))}])['\"\u2019\u201d)]?"
_NAMED_SIGN = re.compile(
    rf"(?:(?<=\bthe )|(?<=\ba )|(?<=\ban )|(?<=\bdoes )|(?<=\bis )|(?<=sign )|(?<=symbol )|(?<=: ))"
    rf"{_SIGN}(?=[?.,]|$| [a-z])|(?<!\S)([@©®¥§])|(?<=\w)(@)(?=\w)"
)
"""A sign that is the very thing spoken of, as in "What is the @ sign for?"."""
_EMOJI = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|[\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001f3fa\U0001f400-\U0001faff]"
)
_ABOUT_EMOJI = re.compile(r"\b(?:this|these|emojis?|symbols?)\b|: ?[^\w\s]", re.IGNORECASE)
_TOP_HEAVY = re.compile(r"(?<![\d/])(?!24/7|9/11|50/50)(\d{1,3})[/\u2044](\d{1,3})(?![\d/])")
_NO_ABBREVIATION = (
    "".join(rf"(?<!\b{short}\.)" for short in (*map(str.title, TITLES), "vs", "approx", r"e\.g", r"i\.e"))
    + "".join(rf"(?!(?<=\b{short}\.) [\da-z])" for short in (*SHORT_MONTHS, "c", "etc", r"[ap]\.m"))
    + r"(?!(?<=\b[A-Z]\.) (?:[a-z]|[A-Z]\.))(?<!\b[A-Z]\. [A-Z]\.)(?!(?<=\bNo\.) \d)(?<! \?)"
)
_SENTENCE_END = re.compile(rf"(?<=[.!?]){_NO_ABBREVIATION} ")
_CLAUSE_END = re.compile(rf"(?<=[.!?,;:]){_NO_ABBREVIATION} ")
_CALL = re.compile(r"(\w{1,12} )?\w{1,12}! \w{1,6}!|\w{1,12}!")


def speakable(text: str) -> str:
    """Drop all that a synthesiser could take for markup or a command, and respell what it would misread."""
    plain = without_emphasis(_with_emoji_named(text[:LONGEST_LINE]))
    plain = _NAMED_SIGN.sub(lambda sign: f" {_SIGN_NAMES[sign[sign.lastindex or 0]]} ", plain)
    plain = _numbers_in_words(unicodedata.normalize("NFKC", apart(write_out(plain))))
    plain = _BRACKETED_SUM.sub(r" open bracket, \1, close bracket, ", plain)
    plain = plain.translate(_PLAIN)
    plain = "".join(char if char.isalnum() or char in _PUNCTUATION else " " for char in plain)
    plain = re.sub(r",? (?=[.,!?;:](?!\d))", "", " ".join(plain.split()))
    for pattern, respelling in _RESPELLINGS:
        plain = pattern.sub(respelling, plain)
    return plain


def _with_emoji_named(text: str) -> str:
    """An emoji that only adorns a question is left unsaid, because it may show the answer."""

    def name(emoji: re.Match[str]) -> str:
        is_inside = re.search(r"\w[^\w.?!]*$", text[: emoji.start()]) and re.search(
            r"[\w?]", text[emoji.end() :]
        )
        is_meant = is_inside or _ABOUT_EMOJI.search(text)
        words = unicodedata.name(emoji[0], "").lower() if len(emoji[0]) == 1 else "a flag"
        return f" {re.sub('^heavy (?:black )?| face$', '', words)} " if is_meant else " "

    return _EMOJI.sub(name, text)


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
    whole = _SENTENCE_END.split(" ".join(_with_emoji_named(text[:LONGEST_LINE]).split()))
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
