"""What the host listens for, and what hearing makes of the sound."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from voicegm.core.verdict import Verdict

SAMPLE_RATE = 16_000
"""Of all audio that reaches hearing."""


@dataclass(frozen=True)
class Expectation:
    """What could be said now. It is pickled on its way to the recognisers' process."""

    kind: Literal["answer", "reply", "name", "sentence", "wake"]
    """`answer`: a word or two in a race. `reply`: one of `phrases`, to the host's question. `name`: a name
    that may be new. `sentence`: anything at all. `wake`: one of `phrases`, after hours of other talk."""
    phrases: Mapping[str, float] = field(default_factory=dict)
    """Likely words, normalised, each with how readily people say it: above 0, at most 1."""
    favoured: tuple[str, ...] = ()
    """The phrases that the situation itself suggests: the right answers, on either face."""
    commands: tuple[str, ...] = ()
    """Wordings of table commands, which may also follow "game master"."""
    names: tuple[str, ...] = ()
    """The players, whose names may stand alone or beside an answer."""
    initials: str = ""
    """Letters that two adjacent words of a sentence probably start with."""
    context: tuple[str, ...] = ()
    """Earlier parts of a sentence, which the speaker may say again."""
    pause: float = 0.2
    """Seconds of silence that end an utterance whose words settle the matter."""
    patience: float = 0.6
    """Seconds of silence that end any other."""
    primer: str = ""
    """A text in the manner of the requests that may come, for a recogniser that can be prompted."""
    rule: Callable[[str], Verdict] | None = None
    """How a text would be judged, so that hearing can spend time only where it changes the verdict."""
    asked: bool = False
    """The host has just asked one player for their word, so what comes next is very likely that word."""
    favoured_share: float = 0.6
    """Of all answers, the share that is expected to be one of `favoured`."""


@dataclass(frozen=True)
class Hypothesis:
    text: str
    probability: float
    """The chance that a player said this as a turn of their own: no scrap of a conversation, and no echo."""


@dataclass(frozen=True)
class Voice:
    """What an utterance shows of who spoke."""

    embedding: tuple[float, ...] = ()
    direction: tuple[float, ...] = ()
    """Describes the seat, where the microphone has two channels or more."""
    seconds: float = 0.0
    timbre: tuple[float, ...] = ()
    """The shape of its spectrum, which shows the voice and how its seat colours it."""


@dataclass(frozen=True)
class Heard:
    hypotheses: tuple[Hypothesis, ...] = ()
    """Likeliest first. What they and `unclear` lack of 1 is the chance of talk, noise or nothing."""
    overlapped: bool = False
    """Much of it was said while the host was speaking."""
    voice: Voice | None = None
    after_answer: bool = False
    """It came hard on the heels of an answer."""
    crowd: int = 1
    """How many people spoke in its stretch of sound. Each has an utterance, unless the first has won."""
    place: int = 0
    """How many of them began earlier."""
    unclear: float = 0.0
    """The chance that a player did answer, in words that no hypothesis matches."""

    @classmethod
    def exactly(cls, text: str) -> "Heard":
        return cls((Hypothesis(text, 1.0),))
