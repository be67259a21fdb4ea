"""The rest of a part, said after a pause: "bakes scones ... for the vicar"."""

from dataclasses import replace
from pathlib import Path

from voicegm.core.draft import Draft
from voicegm.core.moves import Continued
from voicegm.core.wordings import load_wordings
from voicegm.games.wherewolf.kinds import Fit, fit
from voicegm.games.wherewolf.musings import says_nothing, without_musings
from voicegm.games.wherewolf.referee import LONGEST_TEXT, PARTS
from voicegm.games.wherewolf.state import HOST, State, Turn
from voicegm.language.initials import SMALL_WORDS, Phrase, pairs, read_phrase
from voicegm.language.traits import Trait, look_up

_LONGEST_TAIL = 8
"""Words."""
_WORDS = {
    kind: frozenset(words.split())
    for kind, (words,) in load_wordings(Path(__file__).with_name("tails.toml")).items()
}
_LINKS = _WORDS["only_links"] | _WORDS["links"]


def join(game: Draft[State], move: Continued) -> None:
    state = game.state
    at = max((at for at in range(len(state.parts)) if state.player_of(at) != HOST), default=None)
    if at is None or state.turn != Turn() or move.player not in (None, state.player_of(at)):
        return
    part, tail = state.parts[at], read_phrase(without_musings(move.text))
    text = f"{part.text} {_lowered(tail)}"
    if len(text) <= LONGEST_TEXT and _follows(state, read_phrase(part.text), tail, move):
        game.set(parts=(*state.parts[:at], replace(part, text=text), *state.parts[at + 1 :]))
        if move.typed:
            game.say("joined", part=PARTS[at])


def _follows(state: State, part: Phrase, tail: Phrase, move: Continued) -> bool:
    words = tail.plain
    if (
        says_nothing(tail)
        or len(words) > _LONGEST_TAIL
        or set(words) <= SMALL_WORDS
        or _WORDS["talk"] & set(words[1:])
    ):
        return False
    if words[0] in _WORDS["only_links"]:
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
    """As "borrowed seventeen" and "in the big spooky" do, and the words are one."""
    last = "".join(part.plain[-1:])
    entry = look_up(last)
    unfinished = last in _WORDS["unfinished"] or (
        Trait.ADJECTIVE in entry and Trait.USUALLY_BEING not in entry
    )
    return unfinished and words[0] not in SMALL_WORDS and Trait.NOUN in look_up(words[-1])


def _lowered(tail: Phrase) -> str:
    """A recogniser starts every utterance with a capital."""
    first = "".join(tail.plain[:1])
    common = first in _LINKS or Trait.COMMON in look_up(first)
    return tail.text[:1].lower() + tail.text[1:] if common else tail.text
