"""Who is at the table, and the rules that they have chosen."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from voicegm.core.game import GameBox
from voicegm.core.memory import Snapshot
from voicegm.core.moves import Setup
from voicegm.core.options import LITTLE, Options, Value
from voicegm.host.lobby import options, regulars
from voicegm.host.state import Host


def in_force(host: Host, box: GameBox) -> Options:
    layers = (host.venue.settings.get(box.name, {}), host.table.options.get(box.name, {}))
    return options.in_force(box, host.table.players, *layers)


def setup(host: Host) -> Setup:
    """As the game should have it now."""
    table = host.table
    return replace(
        host.match.setup if host.match else Setup((), {}, table.seed),
        players=table.players,
        options=in_force(host, host.box) if host.box else {},
        screen=table.screen and (bool(table.can_see) or not table.only_microphones),
    )


def seat(host: Host, players: Iterable[str]) -> None:
    host.table = replace(host.table, players=tuple(players))


def rename(host: Host, player: str, name: str) -> None:
    chosen = host.table.options.get(host.table.game or "", {})
    own = {key: value for key, value in chosen.items() if key.endswith(f":{player}")}
    seat(host, (name if each == player else each for each in host.table.players))
    choose(host, {key.removesuffix(player) + name: value for key, value in own.items()} | dict.fromkeys(own))


def choose(host: Host, changes: Mapping[str, Value | None]) -> None:
    """Set options for now and for another day. None takes one away. A little one is little in every game."""

    def changed(by_game: Mapping[str, Options]) -> Mapping[str, Options]:
        result = dict(by_game)
        for game in host.venue.games:
            mine = {k: v for k, v in changes.items() if game == host.table.game or is_little(k)}
            if mine:
                result[game] = {k: v for k, v in {**result.get(game, {}), **mine}.items() if v is not None}
        return result

    host.table = replace(host.table, options=changed(host.table.options))
    regulars.remember(host, replace(host.memory, options=changed(host.memory.options)))


def is_little(key: str) -> bool:
    return key.startswith(f"{LITTLE}:")


def forget_rules(host: Host) -> None:
    """Of this game, or of all while none is chosen."""

    def others(by_game: Mapping[str, Options]) -> Mapping[str, Options]:
        return {game: chosen for game, chosen in by_game.items() if host.table.game not in (None, game)}

    host.table = replace(host.table, options=others(host.table.options))
    regulars.remember(host, replace(host.memory, options=others(host.memory.options)))


def recall_rules(host: Host, box: GameBox, *, only_little: bool = False) -> list[str]:
    """Apply again what the table chose another day, and give the options that this changes."""
    before, remembered = in_force(host, box), host.memory.options.get(box.name, {})
    chosen = {key: value for key, value in remembered.items() if is_little(key) or not only_little}
    chosen.update(host.table.options.get(box.name, {}))
    host.table = replace(host.table, options={**host.table.options, box.name: chosen})
    return [key for key, value in in_force(host, box).items() if value != options.value_of(before, key)]


def take_up(host: Host, game: str, snapshot: Snapshot) -> None:
    """The table as a saved game had it."""
    chosen = {**host.table.options, game: snapshot.setup.options}
    host.table = replace(
        host.table, game=game, players=snapshot.setup.players, options=chosen, series=snapshot.series
    )


def name_grown_up(host: Host, player: str | None) -> None:
    host.table = replace(host.table, grown_up=player)


def choose_deck(host: Host, *, endless: bool) -> None:
    host.table = replace(host.table, endless=endless)
