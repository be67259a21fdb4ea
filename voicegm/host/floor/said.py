"""Something understood, and what is known of who said it."""

from dataclasses import dataclass

from voicegm.core.speech import Voice
from voicegm.core.verdict import Verdict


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

    @classmethod
    def unheard(cls, player: str) -> "Said":
        """Holds a player's place while they are asked for their word."""
        return cls(Verdict("ignore", "", "it was not made out"), player, certain=True)

    @property
    def speaker(self) -> str | None:
        return self.player if self.certain else None
