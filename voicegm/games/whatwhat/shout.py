"""Tells the shout "What? What!" from a question that starts with "what"."""

import re
from collections.abc import Sequence

from voicegm.language.normalise import is_filler
from voicegm.language.phrases import CORRECTIONS, is_grammar, without_asides, word_class

_SHOUT = re.compile(r"\b(?:wh?[aou]+h?t+ ?){2,}\b")
_ABOUT_THE_QUESTION = re.compile(r"\b(?:no|not|isn't|aren't|nonsense|silly|trick|question|card|one|sense)\b")


def is_shout(words: Sequence[str]) -> bool:
    """The shout may come with its reason, as in "there's no hippo, what what", but not after an answer."""
    said = " ".join(word for word in words if not is_filler(word))
    if not (found := _SHOUT.search(said)):
        return False
    before, after = said[: found.start()], said[found.end() :]
    if any(word_class(word) in ("auxiliary", "preposition") for word in after.split()[:1]):
        return False
    is_correction = CORRECTIONS.intersection(before.split()[-1:]) and not _is_padding(
        before.rsplit(" ", 2)[0]
    )
    return not is_correction and _is_padding(before) and _is_padding(after)


def _is_padding(said: str) -> bool:
    rest = without_asides(said).split()
    return bool(_ABOUT_THE_QUESTION.search(said)) or all(
        is_grammar(word) or word_class(word) in ("vocative", "adverb", "name") for word in rest
    )
