"""Something understood, and what is known of who said it."""

from dataclasses import dataclass, replace

from voicegm.core.moves import Attempt, Command
from voicegm.core.speech import Voice
from voicegm.core.verdict import Verdict
from voicegm.interpret.meaning import ME
from voicegm.interpret.replies import SEPARATOR


@dataclass(frozen=True)
class Said:
    verdict: Verdict
    player: str | None = None
    certain: bool = False
    voice: Voice | None = None
    ruling: int = 0
    """Its id in the ledger, once it has one."""
    seconds: float | None = None
    """How long the game's clock had run when it began."""
    mixed: bool = False
    """Others spoke over it, so its voice must not be learnt."""
    asked: int = 0
    """How often its speaker has had to say it again."""
    denied: tuple[str, ...] = ()
    """What its speaker has said that it was not."""
    utterance: int | None = None
    """The id under which hearing reported it."""

    @classmethod
    def unheard(cls, player: str) -> "Said":
        """Holds a player's place while they are asked for their word."""
        return cls(Verdict("ignore", "", "it was not made out"), player, certain=True)

    @classmethod
    def choosing(cls, choice: str, player: str | None = None) -> "Said":
        """A reply that nobody spoke, as when a button is pressed."""
        return cls(Verdict("accept", choice, "a reply", choice), player, player is not None)

    @property
    def speaker(self) -> str | None:
        return self.player if self.certain else None

    @property
    def clean_voice(self) -> Voice | None:
        return None if self.mixed else self.voice

    @property
    def named(self) -> tuple[str, ...]:
        """The players in a reply to a question that takes a name."""
        if self.verdict.answer == ME:
            return (self.player,) if self.player else ()
        return tuple(self.verdict.answer.split(SEPARATOR))

    @property
    def attempt(self) -> Attempt:
        """The game is told of a doubt only if it is the game's to ask about."""
        doubt = self.verdict.doubt if self.verdict.doubt and self.verdict.doubt.deferred else None
        verdict = replace(self.verdict, doubt=doubt, player=None, clues=None)
        return Attempt(verdict, self.player, self.certain, seconds=self.seconds)


@dataclass(frozen=True)
class PendingCommand:
    """A command that the host has yet to carry out, with what its questions about it have settled."""

    command: Command
    asker: str | None = None
    """Who asked, which may be a guess from the voice. `command.speaker` is set only when it is certain."""
    entry: int | None = None
    """The ledger's entry that it is about, if it came from a button or has been resolved."""
    agreed: tuple[str, ...] = ()
    """The keys of the questions about it that have had a yes."""

    def with_yes(self, *keys: str) -> "PendingCommand":
        return replace(self, agreed=(*self.agreed, *keys))

    def about(self, player: str) -> "PendingCommand":
        return replace(self, command=replace(self.command, player=player))
