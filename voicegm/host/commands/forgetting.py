"""Commands that erase what is remembered. The store does the same on the disk, and reports how that went."""

from dataclasses import replace

from voicegm.core.effects import Forget
from voicegm.core.events import Forgot
from voicegm.host.commands import clarifying
from voicegm.host.dialogue.questions import DeleteClips, OfferResume, SamePlayers, WhichName
from voicegm.host.dialogue.said import PendingCommand
from voicegm.host.lobby import welcome
from voicegm.host.play import playing, saving
from voicegm.host.script.speech import phrase
from voicegm.host.state import Host
from voicegm.host.table import regulars
from voicegm.host.table.renaming import renamed
from voicegm.interpret.meaning import ME
from voicegm.interpret.names import find_player, player_called


def forget(host: Host, pending: PendingCommand) -> None:
    """Anyone may be forgotten at their own wish. For someone else, the grown-up is asked."""
    named = pending.command.player
    name = pending.asker if named in (None, ME) else named
    if name is None:
        host.ask(WhichName(pending), "who_are_you")
        return
    saved = (player for _, snapshot in host.saves.unfinished for player in snapshot.setup.players)
    known = player_called(
        name, tuple(dict.fromkeys((*host.table.players, *sorted(host.memory.names), *saved)))
    )
    player, pending = known or name, pending.about(known or name)
    if player != pending.asker and not clarifying.allowed(host, pending):
        return
    line = "confirm_forget" if known else "confirm_forget_unknown"
    if clarifying.confirmed(host, pending.with_yes(clarifying.ALLOWED), line, name=player):
        _erase(host, player)


def _erase(host: Host, player: str) -> None:
    """The reducer keeps everyone who is `forgotten` out of the memory from now on."""
    table, guest = host.table, phrase("guest")
    for game in host.venue.games:
        playing.choose(host, dict.fromkeys(table.own_options(game, player)), game)
    host.table = replace(host.table, forgotten=(*table.forgotten, player))
    host.memory = regulars.without(host.memory, [player])
    unfinished = (
        (opened, renamed(snapshot, find_player(player, snapshot.setup.players) or player, guest, erase=True))
        for opened, snapshot in host.saves.unfinished
    )
    host.saves = replace(host.saves, unfinished=tuple(unfinished))
    if player not in table.players:
        host.ledger = renamed(host.ledger, player, guest, erase=True)
    _ask_again_without(host, player)
    playing.update_setup(host)
    erase_from_disk(host, player)


def _ask_again_without(host: Host, player: str) -> None:
    """The lobby's open question may name the player."""
    match host.question:
        case OfferResume(game) if saved := saving.unfinished(host.saves, game):
            host.dialogue = host.dialogue.without(OfferResume)
            welcome.offer_to_resume(host, saved)
        case SamePlayers():
            host.table = replace(
                host.table, players=tuple(name for name in host.table.players if name != player)
            )
            welcome.to_lobby(host, host.table.game)


def erase_from_disk(host: Host, player: str | None) -> None:
    """Nothing more is said until the store has reported."""
    host.saves = replace(host.saves, writing=True)
    host.emit(Forget(player))


def forgot(host: Host, outcome: Forgot) -> None:
    host.saves = replace(host.saves, writing=False)
    if outcome.error:
        host.say("not_forgotten", reason=outcome.error)
    elif outcome.player is None:
        host.say("clips_deleted")
    else:
        playing_on = host.in_play and outcome.player in host.table.players
        host.say("forgotten_seated" if playing_on else "forgotten", name=outcome.player)
    if outcome.player and outcome.unnamed_clips:
        host.ask(DeleteClips(), "delete_clips", name=outcome.player, count=outcome.unnamed_clips)


def forget_rulings(host: Host, pending: PendingCommand) -> None:
    count = sum(map(len, host.memory.rulings.values()))
    if not count:
        host.say("no_rulings")
    elif clarifying.confirmed(host, pending, "confirm_forget_rulings", count=count):
        host.memory = replace(host.memory, rulings={})
        host.say("rulings_forgotten")


def keep_voices(host: Host, _: PendingCommand, keep: bool) -> None:
    """Voices that are not kept still tell the players apart until the host stops."""
    host.memory = replace(host.memory, keep_voices=keep, told_of_voices=True)
    host.say("voices_dropped" if not keep else "voices_kept" if host.venue.remember_voices else "voices_off")
