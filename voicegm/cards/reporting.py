"""Lists a deck's problems so that one fault, made a thousand times, does not bury the others."""

import re
from collections.abc import Iterable, Iterator

from voicegm.cards.entries import Problem

SHOWN_OF_A_KIND = 5
_PARTICULARS = re.compile(r'".*"|\d[\d,]*')


def grouped(problems: Iterable[Problem]) -> Iterator[str]:
    """Problems are of a kind when they differ only in what they quote and count."""
    kinds: dict[tuple[str, str], list[Problem]] = {}
    for problem in problems:
        kinds.setdefault((problem.severity, _PARTICULARS.sub("", problem.cause)), []).append(problem)
    for alike in kinds.values():
        shown = len(alike) if len(alike) <= SHOWN_OF_A_KIND + 1 else SHOWN_OF_A_KIND
        yield from map(str, alike[:shown])
        if rest := alike[shown:]:
            more = f"{len(rest):,} more like this, up to {rest[-1].place.rpartition(', ')[2]}"
            yield f"  ... and {more}. `voicegm deck check --all` lists them"
