"""A table of text that never changes, in a fifth of the memory that a dict takes."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate


class PackedRows:
    """Each row is a key, a tab and the rest."""

    def __init__(self, rows: Iterable[str]) -> None:
        ordered = sorted(rows, key=lambda row: row[: row.index("\t")])
        self._text = "".join(ordered)
        self._starts = array("I", accumulate(map(len, ordered), initial=0))

    def find(self, key: str) -> list[str]:
        """The rest of each row with this key, in the order in which they were given."""
        starts, count = self._starts, len(self._starts) - 1
        first = bisect_left(starts, key, 0, count, key=self._key_at)
        last = bisect_right(starts, key, first, count, key=self._key_at)
        return [self._text[starts[row] + len(key) + 1 : starts[row + 1]] for row in range(first, last)]

    def _key_at(self, start: int) -> str:
        return self._text[start : self._text.index("\t", start)]
