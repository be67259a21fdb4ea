"""What an utterance can mean."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicegm.core.moves import Command as Command
from voicegm.core.verdict import Verdict

Embedder = Callable[[str], Sequence[float]]
"""Gives a sentence's embedding, which is empty where the machine has no encoder."""

ME = "(me)"
"""Stands for the speaker, wherever a player is named."""


@dataclass(frozen=True)
class Answer:
    """An attempt at the open question or part, as its referee rules on it."""

    verdict: Verdict
    question: str = ""
    """What the host asks when the words may as well be talk: "Is that your where?"."""


@dataclass(frozen=True)
class Choice:
    """One of the replies that the host's question offers: "yes", "no", a game."""

    name: str


@dataclass(frozen=True)
class Unsure:
    """The speaker cannot say: neither a yes nor a no."""


@dataclass(frozen=True)
class Players:
    """Who is meant, out of those at the table."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Newcomer:
    name: str
    age: int | None = None


@dataclass(frozen=True)
class Introduction:
    newcomers: tuple[Newcomer, ...]


@dataclass(frozen=True)
class Talk:
    addressed: bool = False
    """It is said to the host by name, and asks for nothing: "game master, don't skip"."""


Meaning = Answer | Command | Choice | Unsure | Players | Introduction | Talk
