"""Keeps rude words and slurs out of everything that the host speaks or shows."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

from voicegm.language.inflect import singulars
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
_INNOCENT_PHRASES = (
    "(?:blue|great|coal|marsh|willow|crested|bearded|tailed|tufted|penduline) tit|tit for tat|footed boobie",
    "pussy (?:cat|willow)|maine coon|(?:wild|african|asiatic) ass(?:e(?=s))?|horny (?:toad|lizard)",
    "cock (?:a doodle|robin|sparrow|pheasant|of the rock)|(?:european|common) shag|shag (?:pile|carpet|rug)",
    "homo (?:sapien|erectu|habili|neanderthalensi|floresiensi)|honky tonk|cum laude|oilseed rape|rape seed",
    r"(?:moby|spotted|uncle|grandpa|philip k\.?) dick|tom,? dick|(?:dick )?van dyke|offa's dyke",
    "dick (?:whittington|turpin|tracy|grayson|dastardly|bruna|king smith|cheney|francis|fosbury)",
    "prick(?:s|ed)? (?:his|her|my|your|their|a) (?:finger|thumb|balloon)|chink (?:in the|of light)",
)
_INNOCENT = re.compile(
    # A referee names the two words of a pair with "and" between them.
    rf"\b(?:{'|'.join(_INNOCENT_PHRASES).replace(' ', '(?:[ -]| and )')})s?\b",
    re.IGNORECASE,
)
_REAL_NAMES = frozenset(
    {"anal", "cumming", "dick", "dicks", "dyke", "dykes", "fok", "hooker", "kike", "koon", "nigar", "semen"}
    | {"boner", "hore", "hymie", "kuntz", "lez", "mong", "poon", "slutsky", "titty", "twatt", "wankhede"}
)
"""Rude as words, and what some people are called."""
_WITH_A_PLAIN_SENSE = (
    "anal anus ass bastard bondage boner booby boobies brothel chink cock condom coon craps cripple cum "
    "damn dick dyke erection faggot fecal foreskin genital grope homo honky hooker horny humping incest "
    "intercourse jackass kaffir labia midget negro nipple nude nudity penis pervert pimp playboy prick "
    "prostitute pubic pussy rape rectum retard scrotum semen sex sexual sexuality sexually sexy shag smut "
    "spunk swastika swinger testes testicle testis threesome tit topless tosser vagina vaginal viagra "
    "vulva xxx"
)
"""A question on nature, history, names or the body may need these words."""
_TOKEN = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+(?:[*@$!]+[^\W_]+)*(?:\*\*+|\$\$+)?")
_BOLD = re.compile(r"(?<![\w*])\*\*(\w[^*]*)\*\*")
_DISGUISES = str.maketrans("013457@$!", "oieastasi")
_ENDING = re.compile(r"(?:e?s|z|ed|ing?|ers?|y|head|face|hole)$")
LONGEST_PHRASE = 3


def is_rude(text: str) -> bool:
    return next(_rude_spans(text), None) is not None


def is_rude_name(name: str) -> bool:
    """False for a real name that only looks rude, such as Dick."""
    return any(fold(name[start:end]) not in _REAL_NAMES for start, end in _rude_spans(name))


def clean(text: str, keep: Sequence[str] = (), *, written: bool = False) -> str:
    """The text with a bleep for each rude word or phrase. `keep` holds the players' names.

    In what a deck's owner has `written`, only the words that are rude in any context are bleeped.
    """
    pieces, done = [], 0
    for start, end in _rude_spans(text):
        word = fold(text[start:end])
        is_name = word in _REAL_NAMES and any(word in _TOKEN.findall(fold(name)) for name in keep)
        if not is_name and not (written and _has_a_plain_sense(word)):
            pieces += [text[done:start], BLEEP]
            done = end
    return "".join(pieces) + text[done:]


def _has_a_plain_sense(word: str) -> bool:
    return not {word, word.removesuffix("ed"), *singulars(word)}.isdisjoint(_WITH_A_PLAIN_SENSE.split())


@cache
def _listed() -> frozenset[str]:
    lines = PATH.read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))


def _rude_spans(text: str) -> Iterator[tuple[int, int]]:
    if any(_listed_spans(text)):  # Most texts have none, and the search for innocent phrases is slow.
        yield from _listed_spans(_INNOCENT.sub(lambda match: "." * len(match[0]), text))


def _listed_spans(text: str) -> Iterator[tuple[int, int]]:
    tokens = list(_TOKEN.finditer(_BOLD.sub(r"  \1  ", text)))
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


@lru_cache(maxsize=8192)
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
