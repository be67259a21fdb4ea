"""What hearing asks of any recogniser."""

from collections.abc import Sequence
from typing import Protocol

from voicegm.hearing.samples import Samples, Scored

UNKNOWN = "[unk]"
"""Stands in a text for speech that is none of the words listened for."""


class Recogniser(Protocol):
    def knows(self, word: str) -> bool:
        """Whether it could ever write this word."""

    def dictate(self, samples: Samples) -> list[Scored]:
        """The likeliest texts out of the whole language, best first."""

    def choose(self, samples: Samples, phrases: Sequence[str]) -> list[Scored]:
        """The likeliest texts made of these phrases, best first."""

    def anticipate(self, samples: Samples, phrases: Sequence[str] | None = None) -> None:
        """May start on sound that `choose`, or without phrases `dictate`, will be given the rest of."""
