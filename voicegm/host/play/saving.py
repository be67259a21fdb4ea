"""Saving the game, putting it away, and taking it up again."""

from dataclasses import replace

from voicegm.core.effects import Save
from voicegm.core.memory import Saved, Snapshot
from voicegm.core.moves import Resumed
from voicegm.host.match.clock import restored
from voicegm.host.match.match import Match
from voicegm.host.play import pause, playing
from voicegm.host.state import Host, Lobby, Pause, Playing, Saves


def advance(host: Host) -> bool:
    """Save the game if it has changed, and only then announce that. False if there is nothing to do."""
    saves = host.saves
    if saves.writing or host.pause.unsaved:
        return False
    if host.match and _snapshot(host) != saves.written:
        _save(host)
    elif saves.withheld:
        host.emit(*saves.withheld)
        host.saves = replace(saves, withheld=())
    else:
        return False
    return True


def _snapshot(host: Host) -> Snapshot:
    match, table = host.current, host.table
    return Snapshot(
        match.setup,
        match.state,
        history=host.ledger.entries,
        series=table.series,
        over=not host.in_play,
        grown_up=table.grown_up,
    )


def _save(host: Host) -> Saved:
    match, snapshot = host.current, _snapshot(host)
    host.saves = replace(host.saves, written=snapshot, writing=True)
    seconds_left, warning = match.clock_reading(host.speech.items, host.now)
    saved = match.opened, replace(snapshot, seconds_left=seconds_left, warning=warning)
    host.emit(Save(*saved))
    return saved


def stored(host: Host, error: str) -> None:
    """No score is announced that is not on the disk, unless the table says so."""
    host.saves = replace(host.saves, writing=False)
    if error and host.match is None:
        host.say("refused", reason=error)
    elif error and not host.saves.forgone:
        host.pause = replace(host.pause, unsaved=error)
        pause.announce(host)


def shelve(host: Host) -> None:
    """Put the match away and go to the lobby. An unfinished one is saved, and can be taken up again."""
    unfinished = host.saves.unfinished
    if match := host.match:
        others = _other_games(unfinished, match.opened.game)
        latest = (_save(host),) if host.in_play else ()
        # A game in which nobody has moved does not hide one that was played.
        if not latest or host.ledger.entries or others == unfinished:
            unfinished = (*latest, *others)
    host.speech, host.dialogue = host.speech.without_script(), host.dialogue.without()
    host.floor = replace(host.floor, turns=()) if match else host.floor
    host.phase, host.pause, host.ledger = Lobby(), Pause(), host.ledger.restarted()
    host.saves = Saves(unfinished, writing=host.saves.writing)
    host.memory = replace(host.memory, wordings={**host.memory.wordings, **host.speech.wordings})


def _other_games(unfinished: tuple[Saved, ...], game: str) -> tuple[Saved, ...]:
    return tuple(each for each in unfinished if each[0].game != game)


def unfinished(saves: Saves, game: str | None) -> Saved | None:
    """The latest unfinished game of this kind, or of any."""
    return next((each for each in saves.unfinished if game in (None, each[0].game)), None)


def resume(host: Host, saved: Saved) -> None:
    opened, snapshot = saved
    box = host.venue.games[opened.game]
    shelve(host)
    host.saves = replace(host.saves, unfinished=_other_games(host.saves.unfinished, opened.game))
    host.table, host.ledger = (
        host.table.resuming(opened.game, snapshot),
        host.ledger.restarted(snapshot.history),
    )
    clock = restored(snapshot.seconds_left, snapshot.warning)
    host.phase = Playing(Match(box.rules(opened.deck), opened, snapshot.setup, snapshot.state, clock))
    host.publish("score", **host.current.score)
    host.say("resuming")
    playing.play(host, Resumed())
    playing.update_setup(host)
    playing.prepare_stock(host, box.lines)
