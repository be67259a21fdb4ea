"""What an utterance is doing, by two fitted models: whether it is an attempt, and otherwise what it asks for.

Each model comes with a second set of weights, for use without the sentence encoder.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import mul
from typing import TYPE_CHECKING

from voicegm.core.verdict import Clues
from voicegm.interpret.features import attempt_features, command_features, command_words
from voicegm.interpret.meaning import Embedder
from voicegm.interpret.phrasebook import Phrasebook
from voicegm.interpret.templates import PLAYER, plain

if TYPE_CHECKING:
    from voicegm.interpret.classifier import Classifier

ATTEMPT, TALK = "attempt", "talk"
_ANY_PLAYER = "sam"
_STEPS_OF_LIKENESS = 12


@dataclass(frozen=True)
class Input:
    """What a model is given about one text."""

    features: Sequence[str]
    embedding: Sequence[float] = ()


def attempt_input(
    text: str,
    clues: Clues,
    players: tuple[str, ...] = (),
    turn: str = "",
    embedder: Embedder | None = None,
) -> Input:
    features = attempt_features(text, clues, players, turn)
    embedding = embedder(plain(text).strip()) if embedder else ()
    if embedder and embedding and clues.topic:
        likeness = sum(map(mul, embedding, embedder(clues.topic)))
        features += [f"likeness over {step}" for step in range(int(likeness * _STEPS_OF_LIKENESS))]
    return Input(features, embedding)


def command_input(text: str, book: Phrasebook, embedder: Embedder | None = None, *, asked: bool) -> Input:
    sentence = command_words(text, book).replace(PLAYER, _ANY_PLAYER).strip()
    return Input(command_features(text, book, asked=asked), embedder(sentence) if embedder else ())


def chances(model: str, given: Input) -> dict[str, float]:
    """The model is "attempts" or "commands"."""
    return _classifier(weights_name(model, embedded=bool(given.embedding))).chances(
        given.features, given.embedding
    )


@lru_cache(maxsize=4096)
def is_likely_meant(text: str, clues: Clues, players: tuple[str, ...] = ()) -> bool:
    """Whether words are more likely an attempt than not. It is quick, and needs no encoder."""
    found = chances("attempts", attempt_input(text, clues, players))
    return found[ATTEMPT] > found[TALK]


def weights_name(model: str, *, embedded: bool) -> str:
    return model if embedded else f"{model}-words-only"


@cache
def _classifier(name: str) -> Classifier:
    # numpy is imported only now, so that typed play starts without waiting for it.
    from voicegm.interpret.classifier import Classifier

    return Classifier.load(name)
