"""One game, from its start to its end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from voicegm.core.game import Game, Opening
from voicegm.core.memory import LedgerEntry, Opened
from voicegm.core.moves import Changed, Move, Setup
from voicegm.core.script import Item, StartClock, StopClock
from voicegm.host.match.clock import Clock, restored

_QUIET_ROUNDS = 3


@dataclass(frozen=True)
class Match:
    rules: Game[Any] = field(compare=False)
    opened: Opened
    setup: Setup
    state: Any
    clock: Clock | None = None
    quiet_rounds: int = 0
    """How many rounds in a row have ended with nobody taking part."""
    round_stage: Literal["quiet", "joined", "over"] = "quiet"
    """A round is `joined` once someone has taken part in it."""

    @property
    def opening(self) -> Opening | None:
        return self.rules.opening(self.state)

    @property
    def score(self) -> Mapping[str, object]:
        return self.rules.score(self.state)

    @property
    def round(self) -> int:
        return self.rules.round(self.state)

    @property
    def deserted(self) -> bool:
        return self.quiet_rounds >= _QUIET_ROUNDS

    def barred(self, player: str | None) -> str:
        return self.rules.barred(self.state, player) if player else ""

    def after(self, move: Move) -> tuple["Match", tuple[Item, ...]]:
        state, script = self.rules.step(self.state, move)
        return replace(
            self, state=state, setup=move.setup if isinstance(move, Changed) else self.setup
        ), script

    def before(self, entry: LedgerEntry) -> "Match":
        state, clock = self.rules.rewind(entry.state, self.state), restored(entry.seconds_left, entry.warning)
        return replace(self, state=state, setup=entry.setup or self.setup, clock=clock)

    def caught_up(self, setup: Setup) -> "Match":
        """Gives a rewound game today's seats and rules in silence, unless that would close what is open."""
        if setup == self.setup:
            return self
        changed = self.after(Changed(setup))[0]
        then, now = self.opening, changed.opening
        return changed if then and now and then.key == now.key else self

    def joined(self) -> "Match":
        return replace(
            self, quiet_rounds=0, round_stage="joined" if self.round_stage == "quiet" else self.round_stage
        )

    def round_ended(self) -> "Match":
        quiet = self.quiet_rounds + 1 if self.round_stage == "quiet" else 0
        return replace(self, quiet_rounds=quiet, round_stage="over")

    def clock_reading(self, script: Sequence[Item], now: float) -> tuple[float | None, float]:
        """Seconds left and the warning, as they will be once the script has caught up with the state."""
        for item in reversed(script):
            if isinstance(item, StartClock):
                return item.seconds, item.warning
            if isinstance(item, StopClock):
                return None, 0.0
        return (self.clock.shown(now), self.clock.warning) if self.clock else (None, 0.0)
