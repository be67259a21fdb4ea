"""What each mistake and each question costs the table. Only the ratios matter."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Costs:
    wrong_card: float = 7.0
    """A win, or a change to the game, on words that nobody said or meant."""
    lost_answer: float = 7.0
    """A winning answer is refused or passed over."""
    wrong_player: float = 5.0
    """A card goes to the wrong player, and its owner has to claim it."""
    wrong_remark: float = 4.0
    """A refusal, a reply or a harmless command, on words that nobody said or meant."""
    giveaway: float = 4.0
    """The host says the right answer before any player has."""
    unheard: float = 3.0
    """A miss, a reply or a command is passed over."""
    interruption: float = 1.6
    """The host puts a question to people who were only talking. The question itself is counted too."""
    wrong_name: float = 2.0
    """A name that nobody gave is seated at the roll call, where it is read back and easily taken away."""
    repetition: float = 1.5
    """A player has to say their words again. This doubles each time that they are asked."""
    question: float = 1.0
    """The table has to reply with a yes, a no or a name."""
    wait: float = 0.6
    """The table waits for more evidence: for Whisper on a slow machine, or for a crowd to finish."""

    @property
    def sure_of_player(self) -> float:
        """The chance at which naming a winner costs less than asking who it was."""
        return 1 - self.question / self.wrong_player


COSTS = Costs()

UNCLEAR_WINS = 0.3
"""The share of answers that hearing cannot make out which would have won."""
HIDDEN_WINNER = 0.1
"""The chance that a winning answer began unnoticed between two voices of a crowd."""
