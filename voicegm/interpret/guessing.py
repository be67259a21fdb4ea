"""What a text asks or replies when the grammar has no wording for it: the fitted model, within limits.

The model knows what a sentence is about better than which way it points. So the grammar settles the direction
of a change, and rules out what must never happen: obeying a prohibition, or taking a doubt for a yes.
"""

from collections import defaultdict

from voicegm.core.moves import Command
from voicegm.interpret import intent
from voicegm.interpret.meaning import Embedder
from voicegm.interpret.phrasebook import (
    HOLD,
    LONGEST_COMMAND,
    Phrasebook,
    Phrasing,
    is_forbidding,
    without_address,
)
from voicegm.interpret.polarity import NO, UNSURE, YES
from voicegm.interpret.templates import PIECES, after, holds, pattern, plain

Guess = Command | str
"""A command, or one of yes, no and unsure."""

_MOST_GUESSES = 2
_ALIKE = [family.split() for family in PIECES["alike"]]
_OPPOSITES = dict(pair.split() for pair in PIECES["opposites"])


def guesses(
    text: str,
    book: Phrasebook,
    embedder: Embedder | None,
    *,
    polar: bool = False,
    thinks_aloud: bool = False,
) -> dict[Guess, float]:
    """The chance of each guess. With `polar`, the host waits for a yes or a no."""
    said, addressed = without_address(plain(text))
    if not 0 < len(said.split()) <= LONGEST_COMMAND:
        return {}
    chances = _pooled(
        intent.chances("commands", intent.command_input(text, book, embedder, asked=polar)), said
    )
    found: dict[Guess, float] = defaultdict(float)
    found.update({kind: chances[kind] for kind in (YES, NO, UNSURE) if polar and _could_mean(kind, text)})
    phrasings = [phrasing for phrasing in book.phrasings if phrasing.key in chances]
    for phrasing in sorted(phrasings, key=lambda phrasing: -chances[phrasing.key])[:_MOST_GUESSES]:
        is_for_the_host = addressed or not (
            phrasing.key in PIECES["only_addressed"] or (thinks_aloud and phrasing.key == HOLD)
        )
        if (
            is_for_the_host
            and _is_allowed(phrasing, text, book)
            and (command := book.command(phrasing, text))
        ):
            found[Command("pause") if command.name == HOLD else command] += chances[phrasing.key]
    return dict(found)


def _pooled(chances: dict[str, float], said: str) -> dict[str, float]:
    """Commands that are alike give their chances to the direction that is named, or else to the likeliest."""
    for family in _ALIKE:
        wanted = [key for key in family if f"wants_{key}" in PIECES and holds(f"<wants_{key}>", said)]
        best = wanted[0] if len(wanted) == 1 else max(family, key=chances.__getitem__)
        chances[best] = sum([chances.pop(key) for key in family])
    return chances


def _is_allowed(phrasing: Phrasing, text: str, book: Phrasebook) -> bool:
    """A prohibition can only ask for less of something, or for the opposite of what it forbids."""
    said = plain(text)
    if not is_forbidding(text) or (f"wants_{phrasing.key}" in PIECES and holds("<excess>", said)):
        return True
    opposite = phrasing.name if phrasing.value is False else _OPPOSITES.get(phrasing.name)
    if opposite is None or holds("<ending>", said):
        return False
    forbidden = book.match(after("(<prohibition>|<forbidding>)", said))
    return not forbidden or (forbidden.name == opposite and forbidden.value is not False)


def _could_mean(kind: str, text: str) -> bool:
    """An outcry or a question is no reply. A word of doubt rules out yes and no, and a negation yes."""
    said = plain(text, fillers=True)
    if pattern("(<exclamation>|<question_word> <subject_asked>)").match(said):
        return False
    if kind != UNSURE and holds("<doubting>", said):
        return False
    return kind != YES or not holds("(<negation>|<untrue>)", said)
