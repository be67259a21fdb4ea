"""Who started speaking when, so that attempts are judged in the order in which they began."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from voicegm.core.events import Onset, Utterance
from voicegm.core.game import Opening
from voicegm.host.dialogue.questions import Question
from voicegm.interpret.meanings import Situation

_MOST_WAITING = 32
_BUZZ_BEFORE, _BUZZ_AFTER = 2.0, 0.7
"""Seconds before and after an onset in which a player's key claims it."""


@dataclass(frozen=True)
class Focus:
    """What the host was listening for under one expectation id. When the rest changes, a new id is due."""

    id: int = field(compare=False)
    situation: Situation
    opening: Opening | None = None
    prompt: int | None = None
    question: Question | None = None


@dataclass(frozen=True)
class Listening:
    focuses: tuple[Focus, ...] = ()
    """The latest last."""
    accepted_until: float | None = None
    """When the last words ended, if they were accepted."""

    def focus(self, expectation: int | None) -> Focus | None:
        return next((focus for focus in self.focuses if focus.id == expectation), None)


@dataclass(frozen=True)
class Turn:
    """A place on the floor, held from the moment that someone starts to speak."""

    onset: Onset
    focus: Focus
    over: str = ""
    """The host's latest line at the time, which an echo would repeat."""
    result: Utterance | None = None
    typed: bool = False


@dataclass(frozen=True)
class Floor:
    turns: tuple[Turn, ...] = ()
    buzzes: tuple[tuple[str, float], ...] = ()
    """When each player last pressed their key."""

    def joined(self, turn: Turn) -> "Floor":
        if len(self.turns) >= _MOST_WAITING and not turn.typed:
            return self
        return replace(self, turns=tuple(sorted((*self.turns, turn), key=lambda each: each.onset.began)))

    def heard(self, result: Utterance) -> "Floor":
        turns = (
            replace(t, result=result) if t.onset.id == result.id and not t.typed else t for t in self.turns
        )
        return replace(self, turns=tuple(turns))

    def without(self, turns: Collection[Turn]) -> "Floor":
        return replace(self, turns=tuple(t for t in self.turns if not any(t is gone for gone in turns)))

    def followers(self, ended: float) -> list[Turn]:
        """Those who began later in the stretch of sound that ended then. Hearing reports them first."""
        return [t for t in self.turns if t.result and t.result.heard.place and t.result.ended == ended]

    def buzzed(self, player: str, at: float) -> "Floor":
        return replace(self, buzzes=(*(each for each in self.buzzes if each[0] != player), (player, at)))

    def owned(self, turn: Turn) -> tuple["Floor", str | None]:
        """Who certainly spoke, going by their own microphone or line, or by their key, which is used up."""
        pressed = [each for each in self.buzzes if -_BUZZ_BEFORE <= each[1] - turn.onset.began <= _BUZZ_AFTER]
        if turn.onset.player or not pressed or turn.focus.opening is None:
            return self, turn.onset.player
        first = min(pressed, key=lambda each: each[1])
        return replace(self, buzzes=tuple(each for each in self.buzzes if each != first)), first[0]
