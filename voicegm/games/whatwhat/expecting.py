"""What hearing should listen for while a question is open."""

from collections.abc import Sequence
from functools import lru_cache

from voicegm.core.speech import Expectation
from voicegm.language.categories import Category
from voicegm.language.forms import all_forms, rivals
from voicegm.language.inflect import plural
from voicegm.language.numbers import is_number_word
from voicegm.language.sounds import is_word

SHOUT = "what what"

_RAREST_EXPECTED = 0.005
_RAREST_PLURAL = 0.05
_PLURAL_SHARE = 0.25
_RIVAL_PRIOR = 0.3
_BLURTED_SHARE = 0.2
"""Of answers, the share that is the right one although the die asked for a wrong one."""
_BREATH = 0.5
"""Seconds. "Two... and a half" must not be cut off at two."""


def expecting(
    written: Sequence[str], asked: Category | None, also: Sequence[str] = (), *, wanted: bool = True
) -> Expectation:
    """Leans to the `written` answers or options, among the members of `asked` and the phrases in `also`.

    They are not `wanted` when the die asks for a wrong answer, and fewer people then say them.
    """
    favoured = all_forms(written)
    phrases = {rival: _RIVAL_PRIOR for answer in written for rival in rivals(answer)} if asked else {}
    phrases |= _members(asked) if asked else {}
    phrases |= dict.fromkeys((*favoured, *also, SHOUT), 1.0)
    is_long = any(" " in form and any(map(is_number_word, form.split())) for form in favoured)
    pause = _BREATH if is_long else Expectation.pause
    share = Expectation.favoured_share if wanted or not favoured else _BLURTED_SHARE
    return Expectation("answer", phrases, favoured or (SHOUT,), pause=pause, favoured_share=share)


@lru_cache(maxsize=32)
def _members(asked: Category) -> dict[str, float]:
    members = {phrase: prior for phrase, prior in asked.priors.items() if prior >= _RAREST_EXPECTED}
    if asked.style.articles == "never":
        return members
    plurals = {
        plural(phrase): prior * _PLURAL_SHARE for phrase, prior in members.items() if prior >= _RAREST_PLURAL
    }
    return {
        phrase: prior for phrase, prior in plurals.items() if is_word(phrase.rpartition(" ")[2])
    } | members
