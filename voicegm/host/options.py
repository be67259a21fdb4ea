"""The options in force: defaults, then the settings, then what the table has chosen."""

from collections.abc import Sequence

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.core.options import Option, Options, Value, personal
from voicegm.core.wordings import listed
from voicegm.host.state import HostState
from voicegm.interpret.names import find_player

_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def is_personal(option: Option) -> bool:
    return any("{name}" in phrase for phrase in option.phrases)


def in_force(state: HostState, box: GameBox) -> Options:
    """A player's own option counts only while they are at the table."""
    values: dict[str, Value] = {option.name: option.default for option in box.options}
    offered = {option.name: option for option in box.options}
    for chosen in (state.venue.settings.get(box.name, {}), state.options.get(box.name, {})):
        for key, value in chosen.items():
            name, _, owner = key.partition(":")
            if name not in offered or value not in offered[name].choices:
                continue
            if not owner:
                values[name] = value
            elif player := find_player(owner, state.players):
                values[personal(name, player)] = value
    return values


def _spoken(value: Value) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value).replace("_", " ")


def describe(box: GameBox, key: str, value: Value) -> str:
    """An option as it is read back: "Cards to win for Mia: 3"."""
    name, _, owner = key.partition(":")
    label = next(option.label for option in box.options if option.name == name)
    return f"{label}{f' for {owner}' if owner else ''}: {_spoken(value)}"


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
    choices = listed([_spoken(c) if isinstance(c, bool) else str(c) for c in option.choices], "or")
    raise UserError(f"The option {name} can be {choices}, not {given!r}.")
