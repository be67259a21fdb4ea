"""Commands that change the rules, or how the host speaks. All of them are remembered."""

from dataclasses import replace

from voicegm.core.effects import Volume
from voicegm.core.options import BLIND, LITTLE, owner_of, personal
from voicegm.host.commands import clarifying
from voicegm.host.dialogue.said import PendingCommand
from voicegm.host.lobby import options, seating
from voicegm.host.play import playing
from voicegm.host.state import Host
from voicegm.interpret.names import find_player
from voicegm.interpret.phrasebook import OPTION

_RATE_STEP = 0.15
_SLOWEST, _FASTEST = 0.7, 1.6
_VOLUMES = (0.25, 0.4, 0.65, 1.0, 1.4, 2.0)


def set_option(host: Host, pending: PendingCommand) -> None:
    box, value, key = host.box, pending.command.value, pending.command.name.removeprefix(OPTION)
    option = next((each for each in box.options if each.name == key), None) if box else None
    if box is None or option is None or value is None:
        host.say("no_game")
        return
    if pending.command.player:
        if not (player := clarifying.player_for(host, pending, "who_are_you")):
            return
        key = personal(key, player)
    if value in option.choices:
        host.say("option_set", rule=options.describe_all(box, [key], {option.name: value}))
        playing.change_rules(host, {key: value})
    else:
        host.say("no_such_value", label=option.label, choices=options.choices_of(option))


def easier(host: Host, pending: PendingCommand) -> None:
    """Make a player a little one, unless their age says otherwise."""
    age = pending.command.value
    if not (player := clarifying.anyone_for(host, pending, "who_for")):
        return
    if isinstance(age, int) and age > seating.OLDEST_LITTLE_ONE:
        host.say("big_enough", name=player)
        playing.change_rules(host, {personal(LITTLE, player): None})
    else:
        seating.set_trait(host, LITTLE, player)


def blind(host: Host, pending: PendingCommand) -> None:
    alone = host.table.players[0] if host.match and len(host.table.players) == 1 else None
    if player := clarifying.anyone_for(host, pending, "who_are_you", pending.asker or alone):
        seating.set_trait(host, BLIND, player)


def clear_trait(host: Host, pending: PendingCommand, trait: str) -> None:
    """Where only one player has the trait, nobody need be named."""
    owners = [owner_of(key) for key, on in host.table.traits.items() if on and key.startswith(f"{trait}:")]
    having = [player for player in host.table.players if find_player(player, owners)]
    if player := clarifying.player_for(host, pending, "who_for", having[0] if len(having) == 1 else None):
        host.say(f"not_{trait}", name=player)
        playing.change_rules(host, {personal(trait, player): False})


def usual_rules(host: Host, _: PendingCommand) -> None:
    """Reset this game's options, or every game's while none is chosen.

    Players who are away keep their own, and a blind player keeps the descriptions.
    """
    players = host.table.players
    host.say("usual_rules")
    with playing.changing(host, "rules"):
        for game in [host.table.game] if host.table.game else host.venue.games:
            keys = {**host.memory.options.get(game, {}), **host.table.chosen(game)}
            here = (
                key for key in keys if not (players and owner_of(key)) or find_player(owner_of(key), players)
            )
            playing.choose(host, {key: None for key in here if not key.startswith(f"{BLIND}:")}, game)


def name_grown_up(host: Host, pending: PendingCommand) -> None:
    if player := clarifying.player_for(host, pending, "who_are_you"):
        host.table = replace(host.table, grown_up=player)
        host.say("grown_up", name=player)


def no_grown_up(host: Host, _: PendingCommand) -> None:
    host.table = replace(host.table, grown_up=None)
    host.say("no_grown_up")


def change_rate(host: Host, _: PendingCommand, steps: int) -> None:
    rate = round(host.memory.rate + steps * _RATE_STEP, 2)
    if possible := _SLOWEST <= rate <= _FASTEST:
        host.memory = replace(host.memory, rate=rate)
    host.say("rate" if possible else "rate_limit")


def change_volume(host: Host, _: PendingCommand, steps: int) -> None:
    now = host.memory.volume
    if volume := next((level for level in _VOLUMES[::steps] if (level - now) * steps > 0), None):
        host.memory = replace(host.memory, volume=volume)
        host.emit(Volume(volume))
    host.say("rate" if volume else "rate_limit")
