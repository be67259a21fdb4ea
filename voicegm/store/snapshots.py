"""Turns a snapshot from disk into the game's own types, checks it, and takes names out of it."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from voicegm.core.game import GameBox
from voicegm.core.memory import LedgerEntry, Opened, Saved, Snapshot
from voicegm.core.moves import Changed, Resumed, Setup
from voicegm.core.options import Options, owner_of
from voicegm.host.table.renaming import renamed

GUEST = "Mystery Guest"
"""Who sits in a forgotten player's seat in a saved game."""


class Damaged(Exception):
    """The data is no state that the game could have been in."""


def restored(box: GameBox, opened: Opened, snapshot: Snapshot) -> Saved:
    """The game in its own types, with today's default for any option that it does not name."""
    defaults = {option.name: option.default for option in box.options}

    def loaded(data: object, kind: Any) -> Any:
        return msgspec.convert(_with_defaults(msgspec.to_builtins(data), defaults), kind)

    def loaded_entry(entry: LedgerEntry) -> LedgerEntry:
        state = loaded(entry.state, box.state_type | None)
        if entry.setup:
            return replace(entry, state=state, setup=loaded(entry.setup, Setup))
        # The first release kept no setup in an entry, because its undo kept the latest one.
        return replace(entry, state=box.rules(opened.deck).step(state, Changed(setup))[0], setup=setup)

    try:
        if box.deck_type:
            opened = replace(opened, deck=msgspec.convert(msgspec.to_builtins(opened.deck), box.deck_type))
        setup, state = loaded(snapshot.setup, Setup), loaded(snapshot.state, box.state_type)
        history = tuple(map(loaded_entry, snapshot.history))
    except Exception as error:  # The rules can fail in any way on a state that they never made.
        raise Damaged from error
    return opened, replace(snapshot, setup=setup, state=state, history=history)


def check(box: GameBox, opened: Opened, snapshot: Snapshot) -> None:
    """Raises Damaged unless play could go on from this state, and from each one that undo can return to."""
    states = [snapshot.state, *(entry.state for entry in snapshot.history if entry.state is not None)]
    try:
        rules = box.rules(opened.deck)
        for state in states:
            for each in (state, rules.step(rules.rewind(state, snapshot.state), Resumed())[0]):
                for read in (rules.check, rules.score, rules.round, rules.view, rules.opening):
                    read(each)
    except Exception as error:
        raise Damaged from error


def score_in_words(box: GameBox, opened: Opened, snapshot: Snapshot) -> str:
    """The numbers of the `score` event, as in "Ana 2, Ben 0" or "team 8, wolf 0, tokens 3"."""
    score = box.rules(opened.deck).score(snapshot.state)
    counts = (each.items() if isinstance(each, Mapping) else [(key, each)] for key, each in score.items())
    pairs = itertools.chain.from_iterable(counts)
    return ", ".join(f"{name.replace('_', ' ')} {count}" for name, count in pairs if isinstance(count, int))


def names_in(snapshot: Snapshot) -> set[str]:
    """Everyone who is seated, was seated, or has an option or a note of their own."""
    setups = [snapshot.setup, *(entry.setup for entry in snapshot.history if entry.setup)]
    seated = (player for setup in setups for player in setup.players)
    owners = (owner_of(key) for setup in setups for key in (*setup.options, *setup.seen))
    return {*seated, *owners, *snapshot.series, snapshot.grown_up or ""} - {""}


def without(snapshot: Snapshot, names: Collection[str]) -> Snapshot:
    """Guests take over these players' seats and cards, so the others' game goes on. Their options go."""
    for name in sorted(names):
        guests = itertools.chain([GUEST], (f"{GUEST} {number}" for number in itertools.count(2)))
        taken = names_in(snapshot)
        snapshot = renamed(snapshot, name, next(guest for guest in guests if guest not in taken), erase=True)
    return snapshot


def _with_defaults(data: object, defaults: Options) -> object:
    """Saved data in which every field named `options` has the options that have been added since."""
    if not isinstance(data, dict):
        return data
    return {
        key: {**defaults, **value}
        if key == "options" and isinstance(value, dict)
        else _with_defaults(value, defaults)
        for key, value in data.items()
    }
