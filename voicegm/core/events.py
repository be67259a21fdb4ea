"""What the world tells the host. Times are seconds on the runtime's one clock."""

from dataclasses import dataclass

from voicegm.core.memory import Memory, Saved
from voicegm.core.options import Options
from voicegm.core.speech import Heard


@dataclass(frozen=True)
class Onset:
    """Someone began to speak. Exactly one `Utterance` with the same id follows, empty if need be."""

    id: int
    began: float
    expectation: int
    """The id of the expectation in force at `began`."""
    player: str | None = None
    """Whose own microphone or channel it came from."""


@dataclass(frozen=True)
class Utterance:
    id: int
    ended: float
    heard: Heard


@dataclass(frozen=True)
class Typed:
    text: str
    player: str | None = None
    listening: int | None = None
    """`TableView.listening` when the typing began. An answer to a question that has gone is dropped."""
    ahead: bool = False
    """It was already waiting when the host last wrote, so it may be a script's line or a runner-up's."""


@dataclass(frozen=True)
class Pressed:
    """A button: a table command's name, `claim` ("that was me"), or `buzz` (a player's own key)."""

    command: str
    player: str | None = None
    entry: int | None = None
    """For a correction, the id of the ruling on show. For undo, `TableView.undo`."""
    at: float | None = None
    """When it was pressed, if it came over a network."""
    about: str | None = None
    """The player to whom `credit` gives the card, or the game that `resume` takes up."""


@dataclass(frozen=True)
class Arranged:
    """A game set up on the screen."""

    game: str
    players: tuple[str, ...]
    options: Options
    deck: str | None = None
    """The name of a deck. None keeps the present one."""


@dataclass(frozen=True)
class QuizzesChanged:
    """A quiz has been saved or deleted, so the list of decks is out of date."""


@dataclass(frozen=True)
class Watched:
    """Whether any screen is showing the game."""

    screen: bool
    listening: bool = False
    """The only pages that show it are microphones, which may lie where nobody sees them."""


@dataclass(frozen=True)
class Seated:
    """A phone has taken a player's seat, or lost it. The name may be new."""

    player: str
    connected: bool
    animal: int | None = None


@dataclass(frozen=True)
class Renamed:
    """A phone has corrected its player's name."""

    player: str
    name: str


@dataclass(frozen=True)
class LeftSeat:
    """A player has given up their phone's seat on purpose, and may be leaving the game too."""

    player: str


@dataclass(frozen=True)
class Finished:
    """The `Speak` or `Play` with this id has been heard to its end, or could not be played."""

    id: int


@dataclass(frozen=True)
class Stored:
    """The outcome of a `Save`."""

    error: str = ""


@dataclass(frozen=True)
class Forgot:
    """The outcome of a `Forget`."""

    player: str | None
    error: str = ""
    """What could not be erased and why, in words fit to be spoken."""
    unnamed_clips: int = 0
    """How many kept clips name nobody, and so may be this player's."""


@dataclass(frozen=True)
class Reloaded:
    """What is on the disk now. A sleeping host takes it in place of all that it holds of earlier players."""

    memory: Memory
    unfinished: tuple[Saved, ...]


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True)
class Trouble:
    """Something broke, and `message` says what in words fit to be spoken."""

    message: str
    deaf: bool = False
    """Nobody can be heard, so play waits for `Recovered`."""


@dataclass(frozen=True)
class Recovered:
    pass


@dataclass(frozen=True)
class Closed:
    """Input ended, or the process was told to stop."""


Event = (
    Onset
    | Utterance
    | Typed
    | Pressed
    | Arranged
    | Watched
    | QuizzesChanged
    | Seated
    | Renamed
    | LeftSeat
    | Finished
    | Stored
    | Forgot
    | Reloaded
    | Tick
    | Trouble
    | Recovered
    | Closed
)
