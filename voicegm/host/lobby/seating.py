"""Giving a player a seat, a corrected name, or the easier game of a little one."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.core.memory import Regular
from voicegm.core.options import LITTLE, personal
from voicegm.core.script import Line
from voicegm.core.wordings import listed
from voicegm.host.dialogue.questions import SamePlayers
from voicegm.host.dialogue.said import Said
from voicegm.host.play import playing
from voicegm.host.state import Host, Lobby
from voicegm.host.table import regulars
from voicegm.host.table.renaming import renamed
from voicegm.interpret.introductions import newcomers_in
from voicegm.interpret.names import find_player, player_called, usable
from voicegm.language.rude import is_rude_name

OLDEST_LITTLE_ONE = 7


def introduce(host: Host, said: Said) -> list[str]:
    """Seat those who were introduced, and return their names."""
    newcomers, seated = newcomers_in(said.verdict.heard), []
    for newcomer in newcomers:
        if player := seat(host, newcomer.name):
            seated.append(player)
            if newcomer.age and newcomer.age <= OLDEST_LITTLE_ONE:
                set_trait(host, LITTLE, player)
    if seated and len(newcomers) == 1:
        host.memory = regulars.with_voice(host.memory, seated[0], said.voice)
    return seated


def seat(host: Host, name: str) -> str | None:
    """Return the new player, spelt as the regular is. The host says why if there is no seat for them."""
    players = host.table.players
    most = max(box.seats[-1] for box in host.venue.games.values() if host.box in (None, box))
    if refusal := _refusal(name, players) or ("no_seat" if len(players) >= most else ""):
        host.say(refusal, name=name)
        return None
    regular = player_called(name, tuple(host.memory.regulars))
    player = regular if regular and regular not in players else name
    host.table = replace(host.table, players=(*players, player))
    if isinstance(host.phase, Lobby):
        host.phase = Lobby((*host.phase.arrived, player))
    return player


def _refusal(name: str, others: Sequence[str]) -> str:
    if not usable(name) or is_rude_name(name):
        return "name_unfit"
    return "name_taken" if find_player(name, others) else ""


def offer_players(host: Host, offered: tuple[str, ...]) -> None:
    players = host.table.players
    same = players == offered and set(players) <= set(host.memory.last_players)
    host.ask(SamePlayers(offered), "same_players" if same else "these_players", players=listed(players))


def seats_changed(host: Host) -> None:
    """An offer of the same players is made again, with the players as they are now."""
    if isinstance(question := host.question, SamePlayers):
        host.dialogue = host.dialogue.without(SamePlayers)
        offer_players(host, question.offered)


def set_trait(host: Host, trait: str, player: str) -> None:
    """Turn on an option that follows a player into every game. A game may have its own line for it."""
    if host.box and trait in host.box.lines:
        host.aside([Line(trait, {"name": player})], host.box.lines)
    else:
        host.say(trait, name=player)
    playing.change_rules(host, {personal(trait, player): True})


def rename(host: Host, old: str, new: str) -> None:
    """The new name takes over the seat, the score and the rules."""
    if refusal := _refusal(new, [player for player in host.table.players if player != old]):
        host.say(refusal, name=new)
        return
    record, table = regulars.record(host.memory, old), host.table
    # A regular who has not finished a game today may have been taken for someone else, and loses nothing.
    moves = not find_player(old, table.known) or old in table.series
    if moves:
        host.memory = regulars.without(host.memory, [old])
    if moves and regulars.record(host.memory, new) == Regular():
        host.memory = regulars.updated(host.memory, new, **vars(record))
    for game in host.venue.games:
        own = table.own_options(game, old)
        copied = {personal(key.partition(":")[0], new): value for key, value in own.items()}
        playing.choose(host, {**dict.fromkeys(own if moves else ()), **copied}, game)
    players, series, seen, grown_up = renamed(
        (table.players, table.series, table.seen, table.overruler), old, new
    )
    host.table = replace(host.table, players=players, series=series, seen=seen, grown_up=grown_up)
    host.phase, host.ledger, host.dialogue = renamed((host.phase, host.ledger, host.dialogue), old, new)
    if host.match:
        host.memory = regulars.with_players(host.memory, host.table.players)
    host.say("renamed", name=new)
    playing.update_setup(host)
    playing.report_score(host)
    seats_changed(host)
