"""Requests that change the rules."""

from collections.abc import Mapping
from dataclasses import replace

from voicegm.core.options import LITTLE, Value, personal
from voicegm.core.script import Line
from voicegm.host.dialogue import clarifying
from voicegm.host.lobby import options, regulars, table
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.phrasebook import OPTION

OLDEST_LITTLE_ONE = 7


def change(host: Host, changes: Mapping[str, Value | None]) -> None:
    with ledger.changing(host, "rules"):
        table.choose(host, changes)


def set_option(host: Host, request: TableRequest) -> None:
    box, order = host.box, request.order
    if box is None or order.value is None:
        speaking.say(host, "no_game")
        return
    key = order.name.removeprefix(OPTION)
    if order.player:
        if not (player := clarifying.player_for(host, request, "who_are_you")):
            return
        key = personal(key, player)
    option = next(each for each in box.options if each.name == key.partition(":")[0])
    if order.value in option.choices:
        speaking.say(host, "option_set", rule=options.describe_all(box, [key], {option.name: order.value}))
        change(host, {key: order.value})
    else:
        speaking.say(host, "no_such_value", label=option.label, choices=options.choices_of(option))


def easier(host: Host, request: TableRequest) -> None:
    if player := clarifying.player_for(host, request, "who_for"):
        age = request.order.value
        ease(host, player, age if isinstance(age, int) else None)


def ease(host: Host, player: str, age: int | None = None) -> None:
    """Make a player a little one, unless their age says otherwise."""
    if age is not None and age > OLDEST_LITTLE_ONE:
        speaking.say(host, "big_enough", name=player)
        change(host, {personal(LITTLE, player): None})
        return
    if host.box and LITTLE in host.box.lines:
        speaking.aside(host, [Line(LITTLE, {"name": player})])
    else:
        speaking.say(host, "easier", name=player)
    change(host, {personal(LITTLE, player): True})


def harder(host: Host, request: TableRequest) -> None:
    little = [p for p in host.table.players if table.setup(host).options.get(personal(LITTLE, p))]
    if player := clarifying.player_for(host, request, "who_for", little[0] if len(little) == 1 else None):
        speaking.say(host, "harder", name=player)
        change(host, {personal(LITTLE, player): False})


def usual_rules(host: Host, _: TableRequest) -> None:
    speaking.say(host, "usual_rules")
    with ledger.changing(host, "rules"):
        table.forget_rules(host)


def choose_deck(host: Host, request: TableRequest) -> None:
    table.choose_deck(host, endless=request.order.name == "endless")
    speaking.say(host, request.order.name)


def forget_rulings(host: Host, _: TableRequest) -> None:
    regulars.remember(host, replace(host.memory, rulings={}))
    speaking.say(host, "rulings_forgotten")
