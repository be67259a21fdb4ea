"""Keeps rude words and slurs out of everything that the host speaks or shows."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from voicegm.language.normalise import fold
from voicegm.language.sounds import is_word

PATH = Path(__file__).parent / "data" / "rude.txt"
BLEEP = "bleep"

STEMS = re.compile(
    "fuck|(?<!s)cunt|(?<!s)nigg(?:er|a(?!rd))|bitch|whore(?!hound)|slut|faggot|asshole|arsehole|dickhead"
    "|cocksuck|jizz|bollock|^wank|^twat|^porno"
    # These letters are also inside many names: Harshit, Yoshita.
    "|^shit(?![aiou]|su|zu)|(?:ape|bat|bull|chicken|dip|dog|dumb|gob|holy|horse|jack)shit"
)
"""Rude inside any made-up word. The list itself has every dictionary word that they make rude."""
_INNOCENT = re.compile(
    r"\b(?:pussy[ -](?:cat|willow)|(?:blue|great|coal)[ -]tit|moby[ -]dick|spotted dick|maine coon"
    r"|cock[ -]a[ -]doodle|honky[ -]tonk|homo (?:sapien|erectu))s?\b",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+(?:[*@$!]+[^\W_]+)*(?:\*\*+|\$\$+)?")
_DISGUISES = str.maketrans("013457@$!", "oieastasi")
_ENDING = re.compile(r"(?:e?s|z|ed|ing?|ers?|y|head|face|hole)$")
LONGEST_PHRASE = 3


def is_rude(text: str) -> bool:
    return next(_rude_spans(text), None) is not None


def clean(text: str) -> str:
    """The text as it was, with a bleep for each rude word or phrase."""
    pieces, done = [], 0
    for start, end in _rude_spans(text):
        pieces += [text[done:start], BLEEP]
        done = end
    return "".join(pieces) + text[done:]


@cache
def _listed() -> frozenset[str]:
    lines = PATH.read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))


def _rude_spans(text: str) -> Iterator[tuple[int, int]]:
    text = _INNOCENT.sub(lambda match: "." * len(match[0]), text)
    tokens = list(_TOKEN.finditer(text))
    folded = [fold(token[0]) for token in tokens]
    done = 0
    for index, token in enumerate(tokens):
        if token.start() < done:
            continue
        for last in reversed(range(index, min(index + LONGEST_PHRASE, len(tokens)))):
            if last == index:
                rude = _is_rude_word(folded[index])
            else:
                phrase = fold(text[token.start() : tokens[last].end()]).replace("-", " ")
                rude = phrase in _listed()
            if rude:
                done = tokens[last].end()
                yield token.start(), done
                break


def _is_rude_word(word: str) -> bool:
    if word in _listed():
        return True
    if "*" in word:  # Whisper masks some swearing itself, and a mask is no better to show.
        return not any(letter.isdigit() for letter in word)
    if not any(letter.isalpha() for letter in word) or (word[0].isdigit() and len(word) < 5):
        return False
    plain = word.translate(_DISGUISES)
    forms = {plain, re.sub(r"(.)\1{2,}", r"\1", plain), re.sub(r"(.)\1{2,}", r"\1\1", plain)}
    stems = {stem for form in forms if len(stem := _ENDING.sub("", form)) > 3}
    suspect = any(form in _listed() or STEMS.search(form) for form in forms | stems)
    return suspect and not is_word(word)
