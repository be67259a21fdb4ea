"""Something that the table has asked for, and how far the host has got with it."""

from dataclasses import dataclass

from voicegm.core.moves import Command


@dataclass(frozen=True)
class TableRequest:
    order: Command
    speaker: str | None = None
    """Who asked, as far as the host can tell."""
    certain: bool = False
    entry: int | None = None
    """The ledger's entry that it names, if it came from a button or has been resolved."""
    allowed: bool = False
    """The grown-up has agreed."""
    confirmed: bool = False
