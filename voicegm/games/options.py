"""A short way to write the commonest kind of option."""

from collections.abc import Sequence

from voicegm.core.options import Option, Value


def switch(
    name: str,
    label: str,
    about: str,
    on: Sequence[str] = (),
    off: Sequence[str] = (),
    *,
    default: bool = False,
) -> Option:
    """An option that is on or off, with the phrases that turn it each way."""
    phrases: dict[str, Value | None] = {**dict.fromkeys(on, True), **dict.fromkeys(off, False)}
    return Option(name, label, default, (False, True), phrases, about)
