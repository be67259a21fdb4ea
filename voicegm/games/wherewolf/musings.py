"""Thinking aloud, which is free: it is no attempt, and no part of one."""

import re

from voicegm.language.initials import SMALL_WORDS, Phrase

_LETTER = r"(?:the letter |an? )?[a-z]"
_ANYWHERE = (
    r"(?:let me|let'?s|lemme) (?:think|see)(?: here| now| about (?:it|this|that)| for a (?:second|moment))?",
    r"i (?:don'?t|do not) know",
    r"i (?:can'?t|cannot) think(?: of (?:anything|one|any|a thing))?",
    r"i(?:'?m| am) (?:still )?(?:thinking|stuck|not sure|blanking|drawing a blank)",
    r"i(?:'?ve| have)? (?:got|have) (?:it|one|nothing|no idea)",
    r"(?:give me|gimme|just|wait|hang on|hold on) (?:a|one) (?:sec|second|moment|minute)",
    r"(?:this|that|it)(?: one)?(?: is|'s) (?:so |too |really |a )?(?:hard|tough|tricky|difficult)(?: one)?",
    r"(?:is it|it'?s) my (?:turn|go)",
    r"(?:what|something|anything|an? \w+|words?) (?:that )?(?:start|begin|beginn)(?:s|ing)? with .*?"
    rf"\b{_LETTER}(?: and(?: then)? {_LETTER})?",
    rf"(?:something|i need(?: something)?|an? \w+ word) with {_LETTER}(?: and {_LETTER})?(?!\s*\w)",
    r"[a-z] as in \w+",
    r"i mean",
    r"(?<=,)\s*(?:like|you know)(?=\s*,)",
)
_OPENING = (
    r"ok(?:ay)?|all ?right|yeah|yes|yep|gosh|jeez|geez|oops|sorry|maybe|perhaps|dunno|wait",
    r"so(?! (?:many|much))",
    r"(?:well|right|no|god|man|boy|dear|great|good|nice|thinking|like)(?=\s*(?:[,.!?]|$))",
    r"hang on|hold on|come on|hurry up|no idea|my turn|your turn|one sec(?:ond)?(?=\s*(?:[,.!?]|$))",
    r"(?:how|what) about|i (?:know|think|guess)|i'?ll (?:say|go with)|let'?s (?:say|go with|try)",
    r"oh(?: no| my(?: god| gosh| goodness)?| dear)?|u+[hm]+|e+r+m*|h+m+|a+h+|o+h+",
    r"(?:good|nice) one|well done|that'?s (?:good|great|funny)|i love (?:it|that)|thank you|thanks",
)


def _either(patterns: tuple[str, ...]) -> str:
    return "|".join(patterns).replace("(?: ", r"(?:\s+")


_MUSING = re.compile(rf"(?<![\w'-])(?:{_either(_ANYWHERE)})(?![\w'-])", re.IGNORECASE)
_PREAMBLE = re.compile(rf"^(?:\W*(?:{_either(_OPENING)})(?![\w'-]))+", re.IGNORECASE)


def without_musings(text: str) -> str:
    return _PREAMBLE.sub("", _MUSING.sub(" ", text.replace("\u2019", "'")))


def says_nothing(phrase: Phrase) -> bool:
    """Silence, a false start such as "the", or the letters being turned over: "B... B and S"."""
    plain = phrase.plain
    if len(plain) == 1 and plain[0] in SMALL_WORDS:
        return True
    return all(len(word) == 1 or word in ("and", "then", "something") for word in plain)
