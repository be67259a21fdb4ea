"""Scratch space for one step of a game, so that rules read top to bottom and still return frozen data."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Generic, TypeVar

from voicegm.core.script import Item, Line, Speaker

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

S = TypeVar("S", bound="DataclassInstance")


class Draft(Generic[S]):
    def __init__(self, state: S) -> None:
        self.state = state
        self._script: list[Item] = []

    def set(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def add(self, *items: Item) -> None:
        self._script.extend(items)

    def say(self, key: str, /, speaker: Speaker = "host", **slots: object) -> None:
        self.add(Line(key, {name: str(value) for name, value in slots.items()}, speaker))

    def done(self) -> tuple[S, tuple[Item, ...]]:
        return self.state, tuple(self._script)
