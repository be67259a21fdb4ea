"""Saving the game, putting it away, and taking it up again."""

from dataclasses import replace
from typing import Any

import msgspec

from voicegm.core.effects import Save
from voicegm.core.errors import UserError
from voicegm.core.memory import Entry, Opened, Snapshot
from voicegm.core.moves import Changed, Resumed, Setup
from voicegm.core.options import Options
from voicegm.host.lobby import table
from voicegm.host.match import pause, playing, timing
from voicegm.host.match.clock import restored
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host, Match, Saves


def advance(host: Host) -> bool:
    """Save the game if it has changed, and only then report a score. False when there is nothing to do."""
    match = host.match
    if match is None or host.saves.writing:
        return False
    if match.unsaved:
        _save(host)
    elif match.score_due and not host.pause.unsaved:
        host.match = replace(match, score_due=False)
        host.publish("score", **host.score)
    else:
        return False
    return True


def _save(host: Host) -> Snapshot:
    match = host.current
    snapshot = Snapshot(
        match.setup,
        match.state,
        *timing.reading(host),
        host.ledger.entries,
        host.table.series,
        not host.in_play,
    )
    host.emit(Save(match.opened, snapshot))
    host.match, host.saves = replace(match, unsaved=False), replace(host.saves, writing=True)
    return snapshot


def stored(host: Host, error: str) -> None:
    host.saves = replace(host.saves, writing=False)
    if error and host.match is None:
        speaking.say(host, "refused", reason=error)
    elif error and not host.saves.forgone:
        pause.cannot_save(host, error)


def shelve(host: Host) -> None:
    """Put the game away, saved, to be resumed later if it is unfinished."""
    if host.in_play:
        keep_within_reach(host, (host.current.opened, _save(host)))
    playing.clear(host)
    pause.forget(host)
    ledger.reset(host)
    host.match = host.dealt = None


def keep_within_reach(host: Host, saved: tuple[Opened, Snapshot] | None) -> None:
    host.saves = replace(host.saves, shelved=saved)


def resume(host: Host, opened: Opened, saved: Snapshot) -> None:
    snapshot = reopened(host, opened, saved)
    playing.clear(host)
    table.take_up(host, opened.game, snapshot)
    host.dealt, host.saves = (
        host.venue.games[opened.game].rules(opened.deck),
        Saves(writing=host.saves.writing),
    )
    host.match = Match(
        opened, snapshot.setup, snapshot.state, restored(snapshot.seconds_left, snapshot.warning)
    )
    ledger.reset(host, [_with_setup(host, entry) for entry in snapshot.history])
    host.publish("score", **host.score)
    speaking.say(host, "resuming")
    playing.play(host, Resumed())
    playing.update_setup(host)
    speaking.prepare_stock(host, host.venue.games[opened.game].lines)


def reopened(host: Host, opened: Opened, snapshot: Snapshot) -> Snapshot:
    """A snapshot with its states in the game's own types, and today's defaults for what it does not name."""
    box = host.venue.games.get(opened.game)
    if box is None:
        raise UserError(f"The saved game is of {opened.game!r}, which this release does not know.")
    defaults = {option.name: option.default for option in box.options}

    def loaded(data: object, kind: Any) -> Any:
        return msgspec.convert(_with_defaults(msgspec.to_builtins(data), defaults), kind)

    try:
        history = tuple(
            replace(
                each, state=loaded(each.state, box.state_type | None), setup=loaded(each.setup, Setup | None)
            )
            for each in snapshot.history
        )
        state = loaded(snapshot.state, box.state_type)
    except msgspec.ValidationError as error:
        raise UserError(f"The saved game of {box.title} is damaged: {error}.") from error
    return replace(snapshot, setup=loaded(snapshot.setup, Setup), state=state, history=history)


def _with_defaults(data: object, defaults: Options) -> object:
    """Saved data whose every field named `options` has the options that have been added since."""
    if not isinstance(data, dict):
        return data
    return {
        key: {**defaults, **value}
        if key == "options" and isinstance(value, dict)
        else _with_defaults(value, defaults)
        for key, value in data.items()
    }


def _with_setup(host: Host, entry: Entry) -> Entry:
    """An entry that names no setup is from a release in which undo kept the latest one."""
    if entry.setup:
        return entry
    setup = host.current.setup
    return replace(entry, setup=setup, state=host.rules.step(entry.state, Changed(setup))[0])
