"""Asks Whisper for the likeliest texts in which two adjacent words start with given letters."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from voicegm.hearing.samples import Samples, Scored
from voicegm.hearing.whisper import Reading, Tokens, Whisper
from voicegm.language.normalise import is_filler, words

DEPTH = 7.5
"""A text this far below the best, in log probability, was not said."""
BEAM = 3
"""Paths kept for each count of letters matched, lest those that have paid for a letter be crowded out."""
BRANCHES = 48
"""Tokens considered after each path."""
RIVALS = 2.0
"""Once a text is found, only others this near it are worth finishing."""
_MATCHED = 2


@dataclass(frozen=True, order=True)
class _Path:
    score: float
    tokens: Tokens
    matched: int


def search_initials(
    whisper: Whisper, reading: Reading, letters: str, free: Scored, lead: str
) -> list[Scored]:
    """`free` is the best text of all. The letters must be matched after `lead`, its first words."""
    start = whisper.tokens(f" {lead}") if lead else ()
    rows = reading.after([start[:length] for length in range(len(start))])
    live = [_Path(sum(float(row[token]) for row, token in zip(rows, start, strict=True)), start, 0)]
    done: list[_Path] = []
    floor = free.score - DEPTH
    longest = 2 * len(whisper.tokens(free.text)) + 4
    while live and len(live[0].tokens) < longest:
        rows = reading.after([path.tokens for path in live])
        steps = [
            step
            for path, row in zip(live, rows, strict=True)
            for step in _steps(whisper, path, row, letters.lower(), floor)
        ]
        steps.sort(reverse=True)
        done += [step for step in steps if step.tokens[-1] == whisper.end and step.matched == _MATCHED]
        floor = max([floor, *(path.score - RIVALS for path in done)])
        going = [step for step in steps if step.tokens[-1] != whisper.end and step.score > floor]
        live = [path for count in range(_MATCHED + 1) for path in _best(whisper, going, count)]
    return [Scored(whisper.text(path.tokens), path.score) for path in sorted(done, reverse=True)[: 2 * BEAM]]


def _best(whisper: Whisper, paths: list[_Path], matched: int) -> list[_Path]:
    """Paths that differ only in capitals or commas would fill the beam with one idea."""
    kept: dict[tuple[str, ...], _Path] = {}
    for path in paths:
        if path.matched == matched and len(kept) < BEAM:
            kept.setdefault(tuple(_piece(whisper, token).spelling for token in path.tokens), path)
    return list(kept.values())


def _steps(whisper: Whisper, path: _Path, row: Samples, letters: str, floor: float) -> list[_Path]:
    near = np.flatnonzero(row[: whisper.end + 1] > floor - path.score)
    if len(near) > BRANCHES:
        near = near[np.argpartition(-row[near], BRANCHES)[:BRANCHES]]
    return [
        _Path(
            path.score + score, (*path.tokens, token), _advance(path.matched, _piece(whisper, token), letters)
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


def _advance(matched: int, piece: _Piece, letters: str) -> int:
    if matched == _MATCHED or not piece.initial:
        return matched
    if matched and piece.initial == letters[1]:
        return _MATCHED
    return int(piece.initial == letters[0])
