"""Changes a player's name in frozen data, such as a game's state, without knowing its shape."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from voicegm.core.options import owner_of

T = TypeVar("T")


def renamed(data: T, old: str, new: str, *, erase: bool = False) -> T:
    """The name may stand alone, or be the owner of a personal option.

    With `erase`, personal options are dropped, and the name is taken out of sentences too.
    """
    word = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE)

    def kept(key: object) -> bool:
        return not (erase and isinstance(key, str) and owner_of(key) == old)

    def walk(value: Any, alone: bool) -> Any:
        if isinstance(value, str):
            if owner_of(value) == old or (alone and value == old):
                return value.removesuffix(old) + new
            return word.sub("someone", value) if erase and " " in value else value
        if isinstance(value, tuple):
            return tuple(walk(each, alone) for each in value if kept(each))
        if isinstance(value, Mapping):
            return {walk(key, alone): walk(each, alone) for key, each in value.items() if kept(key)}
        if is_dataclass(value) and not isinstance(value, type):
            names = _free_fields(type(value))
            return replace(value, **{name: walk(getattr(value, name), name != "options") for name in names})
        return value

    result: T = walk(data, True)
    return result


@cache
def _free_fields(kind: type) -> tuple[str, ...]:
    """Leaves out the deck, and fields with fixed values, since a player may be called `x` or `open`."""

    def fixed(hint: object) -> bool:
        return get_origin(hint) is Literal or any(map(fixed, get_args(hint)))

    hints = get_type_hints(kind)
    return tuple(each.name for each in fields(kind) if each.name != "opened" and not fixed(hints[each.name]))
