"""What a referee makes of something said."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

VerdictKind = str
"""`accept`, `reject`, `ask`, `ignore` or `command`, or a kind of the game's own, which the host passes on."""


@dataclass(frozen=True)
class Doubt:
    """The question that the host must ask before an `ask` verdict can become a ruling.

    `confirm`: were the verdict's `heard` words really said? `ruling`: is its `answer` in the category
    `topic`? The table's reply to that is remembered. `narrow`: the player says more, and is judged afresh.
    `repeat`: the words were not made out, so the player says them again.
    """

    kind: Literal["confirm", "ruling", "narrow", "repeat"]
    question: str
    topic: str = ""
    if_yes: Verdict | None = None
    if_no: Verdict | None = None
    deferred: bool = False
    """The question gives the answer away, so it is put to the table only once everyone has had their go."""


@dataclass(frozen=True)
class Clues:
    """What a referee noticed that shows whether words were meant as an attempt or were only talk."""

    kind: str
    """The kind of attempt, as the fitted model knows it."""
    key: str = ""
    """The words that the verdict rests on, normalised, as they were said."""
    facts: tuple[str, ...] = ()
    topic: str = ""
    """What a fitting attempt would be about."""
    question: str = "Is that your answer?"
    """What the host asks when it cannot tell."""


@dataclass(frozen=True)
class Verdict:
    kind: VerdictKind
    heard: str
    reason: str
    """A clause fit to be spoken, without a full stop: "a carrot is no animal"."""
    answer: str = ""
    """The part of `heard` that was judged: "chicken" in "it's a big chicken". A command's name."""
    doubt: Doubt | None = None
    player: str | None = None
    """The player named in the words themselves, as in "chicken, Ana"."""
    clues: Clues | None = field(default=None, compare=False)
    """Without them, the words were certainly meant as an attempt."""
