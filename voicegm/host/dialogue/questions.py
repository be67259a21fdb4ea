"""Every question that the host can ask, as a record of what its reply will need.

`forms` says how each is put, and `listening.replies` what follows. mypy refuses one that either lacks.
"""

from dataclasses import dataclass

from voicegm.core.script import Ask
from voicegm.host.dialogue.said import PendingCommand, Said


@dataclass(frozen=True)
class AboutAttempt:
    """These hold the floor, so the player keeps their place in the race."""

    said: Said


class WhoSaid(AboutAttempt):
    """Whose was this winning answer?"""


class ConfirmWord(AboutAttempt):
    """Was that camel?"""


class RuleOnWord(AboutAttempt):
    """Is a quokka an animal?"""


class SayAgain(AboutAttempt):
    """The reply is a fresh attempt: the same word more clearly, or a narrower one."""


@dataclass(frozen=True)
class WhoWasFirst:
    """No winner could be made out in a crowd. Those in `asked` have already repeated their words."""

    asked: tuple[str, ...] = ()


@dataclass(frozen=True)
class RepeatWord(SayAgain):
    """Only the player who was named says their word again."""

    asked: tuple[str, ...]


@dataclass(frozen=True)
class GameAsks:
    ask: Ask


@dataclass(frozen=True)
class AboutCommand:
    """The reply completes the command, which is then taken up again."""

    about: PendingCommand


class DidYouMean(AboutCommand):
    """The command was not heard clearly."""


@dataclass(frozen=True)
class AreYouSure(AboutCommand):
    """The command would lose something. `key` names the line that says what."""

    key: str


class WhichPlayer(AboutCommand):
    """The command needs the name of a player."""


class WhichName(AboutCommand):
    """The command needs a name, which may be new."""


@dataclass(frozen=True)
class AskGrownUp:
    """Does the grown-up agree to a command, or to the reply that the ruling beneath this question has had?"""

    about: PendingCommand | Said
    insisting: bool = False
    """Somebody has said yes, and the host could not tell who."""


@dataclass(frozen=True)
class OfferResume:
    game: str


@dataclass(frozen=True)
class SamePlayers:
    offered: tuple[str, ...]
    """The players as they were first offered. Anyone added since stays, whatever the reply."""


@dataclass(frozen=True)
class NextName:
    """The roll call."""

    spoken: int = 0
    """How many of the replies so far were spoken. Voices are not worth learning at a table that types."""


@dataclass(frozen=True)
class VoiceCheck:
    players: tuple[str, ...]
    """Those who have still to shout, the current one first."""


@dataclass(frozen=True)
class Simple:
    """These need nothing but their reply."""


class Attention(Simple):
    """Someone said "game master", and everything waits for their command."""


class ChooseGame(Simple):
    """Which game shall we play?"""


class OfferShouts(Simple):
    """Shall the host learn everyone's voice between two rounds?"""


class OfferLesson(Simple):
    """Would the table like the game's practice round or story?"""


class CanEveryoneSee(Simple):
    """The only pages that show the game may be lying face down."""


class DeleteClips(Simple):
    """Shall the kept clips that name nobody go too?"""


class PlayAgain(Simple):
    """One more game?"""


class Paused(Simple):
    """Listens for the end of a pause. The pause itself is `Host.pause`."""


class NotSaved(Paused):
    """The table may also play on without saving."""


class StillThere(Simple):
    """A host on the shelf asks this before it goes to sleep."""


InRound = AboutAttempt | WhoWasFirst | GameAsks
"""These go when the round does."""

Question = (
    WhoSaid | ConfirmWord | RuleOnWord | SayAgain | WhoWasFirst | GameAsks
    | DidYouMean | AreYouSure | WhichPlayer | WhichName | AskGrownUp | Attention | DeleteClips
    | OfferResume | ChooseGame | SamePlayers | NextName | VoiceCheck | OfferShouts | OfferLesson
    | CanEveryoneSee | PlayAgain | Paused | StillThere
)  # fmt: skip
