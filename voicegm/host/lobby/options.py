"""A game's options: how they are read back, and what may be typed."""

from collections.abc import Iterable, Sequence

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.core.options import EVERY_GAME, Option, Options, Value
from voicegm.core.wordings import listed

_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def is_personal(option: Option) -> bool:
    return option.name in EVERY_GAME or any("{name}" in phrase for phrase in option.phrases)


def _spoken(value: Value) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value).replace("_", " ")


def value_of(values: Options, key: str) -> Value:
    """A player with no value of their own has everyone's."""
    return values.get(key, values[key.partition(":")[0]])


def describe_all(box: GameBox, keys: Iterable[str], values: Options) -> str:
    """Options as they are read back: "Cards to win for Mia: 3"."""
    labels = {option.name: option.label for option in box.options}
    named = ((key, *key.partition(":")) for key in keys)
    return ". ".join(
        f"{labels[name]}{f' for {owner}' if owner else ''}: {_spoken(value_of(values, key))}"
        for key, name, _, owner in named
    )


def examples(box: GameBox, players: Sequence[str]) -> list[str]:
    """For each option, one thing to say that changes it."""
    phrases = []
    for option in box.options:
        other = next((choice for choice in option.choices[::-1] if choice != option.default), option.default)
        changing = [phrase for phrase, value in option.phrases.items() if value != option.default]
        name = players[0] if players else "someone"
        phrases += [phrase.format(number=other, name=name) for phrase in changing[:1]]
    return phrases


def check(box: GameBox, key: str, given: Value) -> Value:
    """The value that is meant by what was typed or sent."""
    name, _, owner = key.partition(":")
    option = next((option for option in box.options if option.name == name), None)
    if option is None:
        raise UserError(
            f"{box.title} has no option {name!r}. It has {listed([o.name for o in box.options])}."
        )
    if owner and not is_personal(option):
        raise UserError(f"The option {name} is the same for every player.")
    text = str(given).lower()
    for choice in option.choices:
        if _SWITCHES.get(text) is choice if isinstance(choice, bool) else text == str(choice).lower():
            return choice
    raise UserError(f"The option {name} can be {choices_of(option)}, not {given!r}.")


def choices_of(option: Option) -> str:
    return listed([_spoken(c) if isinstance(c, bool) else str(c) for c in option.choices], "or")
