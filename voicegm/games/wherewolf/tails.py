"""The rest of a part, said after a pause: "bakes scones ... for the vicar"."""

from dataclasses import replace

from voicegm.core.draft import Draft
from voicegm.core.moves import Continued
from voicegm.core.verdict import Clues
from voicegm.games.wherewolf.kinds import Fit, fit, head
from voicegm.games.wherewolf.referee import LONGEST_TEXT, PARTS, says_nothing
from voicegm.games.wherewolf.state import HOST, State, Turn
from voicegm.interpret.intent import is_likely_meant
from voicegm.language.initials import SMALL_WORDS, Phrase, pairs, read_phrase
from voicegm.language.phrases import CLASSES, without_asides, word_class
from voicegm.language.traits import Trait, look_up

_ONLY_LINKS = frozenset(
    "for with without but of who whose which called named wearing using made because".split()  # noqa: SIM905
)
"""The rest of a part may start with one of these, and no new part does."""
_LINKS = _ONLY_LINKS | CLASSES["preposition"] | {"and", "next"}


def join(game: Draft[State], move: Continued) -> None:
    state = game.state
    at = max((at for at in range(len(state.parts)) if state.author(at) != HOST), default=None)
    if at is None or state.turn != Turn() or move.player not in (None, state.author(at)):
        return
    part, tail = state.parts[at], read_phrase(without_asides(move.text))
    text = f"{part.text} {_lowered(tail)}"
    if len(text) <= LONGEST_TEXT and _follows(state, read_phrase(part.text), tail, move):
        game.set(parts=(*state.parts[:at], replace(part, text=text), *state.parts[at + 1 :]))
        if move.typed:
            game.say("joined", part=PARTS[at])


def clues(tail: Phrase) -> Clues:
    return Clues("tail", head(tail.plain))


def _follows(state: State, part: Phrase, tail: Phrase, move: Continued) -> bool:
    words = tail.plain
    if says_nothing(tail) or set(words) <= SMALL_WORDS or not is_likely_meant(move.text, clues(tail)):
        return False
    if words[0] in _ONLY_LINKS:
        return True
    if any(not pair.gap for letters in (state.letters, state.letters[::-1]) for pair in pairs(tail, letters)):
        return False
    if words[0] not in _LINKS and not _wants_a_noun(part, words):
        return False
    if move.player not in (None, state.player):
        return True
    # It may be the next player, with the wrong letters. A typed line has no timing to tell by.
    return not move.typed and (state.part == "recital" or fit(state.part, words) < Fit.CLEARLY)


def _wants_a_noun(part: Phrase, words: tuple[str, ...]) -> bool:
    """Whether the part is waiting for a noun, as "borrowed seventeen" is, and these words supply one."""
    last = "".join(part.plain[-1:])
    entry = look_up(last)
    unfinished = word_class(last) in ("article", "determiner", "preposition", "conjunction") or (
        Trait.ADJECTIVE in entry and Trait.USUALLY_BEING not in entry
    )
    return unfinished and words[0] not in SMALL_WORDS and Trait.NOUN in look_up(words[-1])


def _lowered(tail: Phrase) -> str:
    """The words without the capital that a recogniser starts every utterance with, unless it is a name."""
    first = "".join(tail.plain[:1])
    common = first in _LINKS or Trait.COMMON in look_up(first)
    return tail.text[:1].lower() + tail.text[1:] if common else tail.text
