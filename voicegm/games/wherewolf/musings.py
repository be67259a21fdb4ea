"""Thinking aloud and chatter, which are free: they are no attempt, and no part of one."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from voicegm.core.wordings import load_wordings
from voicegm.language.initials import SMALL_WORDS, Phrase

_WORDINGS = load_wordings(Path(__file__).with_suffix(".toml"))


def _either(patterns: tuple[str, ...]) -> str:
    return "|".join(patterns).replace("(?: ", r"(?:\s+")


_MUSING = re.compile(rf"(?<![\w'-])(?:{_either(_WORDINGS['anywhere'])})(?![\w'-])", re.IGNORECASE)
_PREAMBLE = re.compile(rf"^(?:\W*(?:{_either(_WORDINGS['opening'])})(?![\w'-]))+", re.IGNORECASE)


def without_musings(text: str) -> str:
    return _PREAMBLE.sub("", _MUSING.sub(" ", text.replace("\u2019", "'")))


def says_nothing(phrase: Phrase) -> bool:
    """Silence, a false start such as "the", or the letters being turned over: "B... B and S"."""
    plain = phrase.plain
    if len(plain) == 1 and plain[0] in SMALL_WORDS:
        return True
    return all(len(word) == 1 or word in ("and", "then", "something") for word in plain)


def is_chatter(part: str, words: Sequence[str]) -> bool:
    """Whether normalised words are a remark or a sentence of their own, and so no part: "good point"."""
    return _chatter(part).match("".join(f"{word} " for word in words)) is not None


@cache
def _chatter(part: str) -> re.Pattern[str]:
    one = {name: f"(?:(?:{'|'.join(each)}) )" for name, each in _WORDINGS.items()}
    # A name may follow a set phrase: "hurry up, Ben".
    ways = [
        one["sentence_starts"],
        f"{one['degrees']}*{one['opinions']}(?:{one['opined']}(?:\\S+ )?)?$",
        f"{one['remarks']}(?:\\S+ )?$",
    ]
    if part != "what":
        clause = f"(?:(?!{one['relatives']})\\S+ )+(?:{one['second_verbs']}|{one['speakers']})"
        ways += [one["about_someone"], clause]
    return re.compile(f"{one['links']}*(?:{'|'.join(ways)})")
