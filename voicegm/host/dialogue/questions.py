"""Every question that the host can ask, as a record of what its reply will need.

`forms` says how each is put, and `replies` says what follows. mypy refuses one that is missing from either.
"""

from dataclasses import dataclass

from voicegm.core.script import Ask
from voicegm.host.floor.said import Said
from voicegm.host.requests.request import TableRequest


@dataclass(frozen=True)
class AboutAttempt:
    """These hold the floor, so the player keeps their place in the race."""

    said: Said


@dataclass(frozen=True)
class WhoSaid(AboutAttempt):
    """Whose was this winning answer?"""


@dataclass(frozen=True)
class ConfirmWord(AboutAttempt):
    """Was that camel?"""


@dataclass(frozen=True)
class RuleOnWord(AboutAttempt):
    """Is a quokka an animal?"""

    topic: str


@dataclass(frozen=True)
class SayAgain(AboutAttempt):
    """The reply is a fresh attempt: the same word more clearly, or a narrower one."""


@dataclass(frozen=True)
class WhoWasFirst:
    """Of a crowd in which no winner could be made out. Then: who was next?"""

    asked: tuple[str, ...] = ()


@dataclass(frozen=True)
class RepeatWord(SayAgain):
    """Only the player who was named says their word again."""

    asked: tuple[str, ...]
    second: bool = False


@dataclass(frozen=True)
class GameAsks:
    ask: Ask


@dataclass(frozen=True)
class AboutRequest:
    """The reply completes the request, which is then taken up again."""

    request: TableRequest


@dataclass(frozen=True)
class DidYouMean(AboutRequest):
    """The request was not heard clearly."""


@dataclass(frozen=True)
class AskGrownUp(AboutRequest):
    grown_up: str


@dataclass(frozen=True)
class AreYouSure(AboutRequest):
    """The request would lose something."""


@dataclass(frozen=True)
class WhichPlayer(AboutRequest):
    pass


@dataclass(frozen=True)
class Attention:
    """Someone said "game master", and everything waits for their request."""


@dataclass(frozen=True)
class OfferResume:
    pass


@dataclass(frozen=True)
class ChooseGame:
    pass


@dataclass(frozen=True)
class SamePlayers:
    offered: tuple[str, ...]
    """As first offered. Anyone added since stays, whatever the reply."""


@dataclass(frozen=True)
class NextName:
    """The roll call."""

    voiced: bool = False
    """A name has been spoken, not typed, so voices are worth learning."""


@dataclass(frozen=True)
class NewName:
    """Of a player who joins later."""


@dataclass(frozen=True)
class VoiceCheck:
    players: tuple[str, ...]
    """Still to shout, the current one first."""


@dataclass(frozen=True)
class OfferShouts:
    pass


@dataclass(frozen=True)
class Shout(VoiceCheck):
    """The same between two rounds."""


@dataclass(frozen=True)
class OfferLesson:
    pass


@dataclass(frozen=True)
class CanEveryoneSee:
    pass


@dataclass(frozen=True)
class PlayAgain:
    pass


@dataclass(frozen=True)
class Paused:
    """How a pause is heard and ended. The pause itself is `HostState.pause`."""


@dataclass(frozen=True)
class StillThere:
    pass


Question = (
    WhoSaid
    | ConfirmWord
    | RuleOnWord
    | SayAgain
    | WhoWasFirst
    | GameAsks
    | DidYouMean
    | AskGrownUp
    | AreYouSure
    | WhichPlayer
    | Attention
    | OfferResume
    | ChooseGame
    | SamePlayers
    | NextName
    | NewName
    | VoiceCheck
    | OfferShouts
    | OfferLesson
    | CanEveryoneSee
    | PlayAgain
    | Paused
    | StillThere
)

InRound = AboutAttempt | WhoWasFirst | GameAsks
"""These go when the round does."""
