"""Asks Whisper for the likeliest texts in which adjacent words start with one or two given letters."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np

from voicegm.hearing.engines.whisper import Reading, Tokens, Whisper
from voicegm.hearing.samples import Samples, Scored
from voicegm.language.normalise import is_filler, words

DEPTH = 7.5
"""A text this far below the best, in log probability, was not said."""
NARROWEST, WIDEST, EFFORT = 3, 10, 60
"""Paths kept at each stage of a match, lest those that have paid for a letter be crowded out. An odd word
starts badly and ends well, so the beam is as wide as `EFFORT`, its width times the text's length, allows."""
BRANCHES = 48
"""Tokens considered after each path."""
RIVALS = 2.0
"""Once a text is found, only others this near it are worth finishing."""


class _Stage(IntEnum):
    NOTHING = 0
    FIRST = 1
    """The last word has the first letter."""
    APART = 2
    """An earlier word has it, which a token could still make good."""
    BOTH = 3


@dataclass(frozen=True, order=True)
class _Path:
    score: float
    tokens: Tokens
    stage: _Stage


def search_initials(
    whisper: Whisper, reading: Reading, letters: str, free: Scored, lead: str
) -> list[Scored]:
    """`free` is the best text of all. The letters must be matched after `lead`, its first words.

    The best texts that do not match are returned too: a wider search finds better rivals as well.
    """
    start = whisper.tokens(f" {lead}") if lead else ()
    rows = reading.after([start[:length] for length in range(len(start))])
    live = [
        _Path(sum(float(row[token]) for row, token in zip(rows, start, strict=True)), start, _Stage.NOTHING)
    ]
    done: list[_Path] = []
    floor = free.score - DEPTH
    length = len(whisper.tokens(free.text))
    longest = 2 * length + 4
    width = min(max(EFFORT // max(length - len(start), 1), NARROWEST), WIDEST)
    while live and len(live[0].tokens) < longest:
        rows = reading.after([path.tokens for path in live])
        steps = [
            step
            for path, row in zip(live, rows, strict=True)
            for step in _steps(whisper, path, row, letters.lower(), floor)
        ]
        steps.sort(reverse=True)
        done += [step for step in steps if step.tokens[-1] == whisper.end]
        floor = max([floor, *(path.score - RIVALS for path in done if path.stage == _Stage.BOTH)])
        going = [step for step in steps if step.tokens[-1] != whisper.end and step.score > floor]
        live = _best(whisper, going, width)
    kept = _best(whisper, sorted(done, reverse=True), NARROWEST)
    return [Scored(whisper.text(path.tokens), path.score) for path in kept]


def _best(whisper: Whisper, paths: list[_Path], width: int) -> list[_Path]:
    """Paths that differ only in capitals or commas would fill the beam with one idea."""
    kept: dict[_Stage, dict[tuple[str, ...], _Path]] = {stage: {} for stage in _Stage}
    for path in paths:
        if len(kept[path.stage]) < (width if path.stage in (_Stage.FIRST, _Stage.BOTH) else NARROWEST):
            kept[path.stage].setdefault(tuple(_piece(whisper, token).spelling for token in path.tokens), path)
    return [path for stage in kept.values() for path in stage.values()]


def _steps(whisper: Whisper, path: _Path, row: Samples, letters: str, floor: float) -> list[_Path]:
    near = np.flatnonzero(row[: whisper.end + 1] > floor - path.score)
    if len(near) > BRANCHES:
        near = near[np.argpartition(-row[near], BRANCHES)[:BRANCHES]]
    return [
        _Path(
            path.score + score, (*path.tokens, token), _advance(path.stage, _piece(whisper, token), letters)
        )
        for token, score in zip(near.tolist(), row[near].tolist(), strict=True)
    ]


@dataclass(frozen=True)
class _Piece:
    spelling: str
    initial: str
    """Of the word that this token starts; empty when it starts none that counts."""


@cache
def _piece(whisper: Whisper, token: int) -> _Piece:
    said = words(whisper.text([token]))
    # Text is stripped, so a space shows only between two tokens.
    starts_word = " " in whisper.text([token, token])
    counts = said and starts_word and not is_filler(said[0])
    return _Piece(" " * starts_word + "".join(said), said[0][0] if counts else "")


def _advance(stage: _Stage, piece: _Piece, letters: str) -> _Stage:
    if stage == _Stage.BOTH or not piece.initial:
        return stage
    if piece.initial == letters[-1] and (stage == _Stage.FIRST or len(letters) == 1):
        return _Stage.BOTH
    if piece.initial == letters[0]:
        return _Stage.FIRST
    return stage if stage == _Stage.NOTHING else _Stage.APART
