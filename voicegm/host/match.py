"""The game in progress: starting it, sending it moves, saving it and taking it up again."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from voicegm.core.effects import Prepare, Save
from voicegm.core.errors import UserError
from voicegm.core.game import GameBox, Opening
from voicegm.core.memory import Opened, Ruling, Snapshot
from voicegm.core.moves import Attempt, Changed, Command, Move, Resumed, Setup
from voicegm.core.options import Options
from voicegm.core.script import Interrupt, Item, Line, Report, Sound, StartClock, StopClock
from voicegm.core.wordings import Wordings
from voicegm.host import options, prompts
from voicegm.host.clock import restored
from voicegm.host.desk import Desk
from voicegm.host.state import HostState, Match, Queued, Venue

UNDO_DEPTH = 12


def in_play(state: HostState) -> bool:
    return state.match is not None and state.match.winners is None


def opening(state: HostState) -> Opening | None:
    return state.match.game.opening(state.match.state) if state.match and in_play(state) else None


def prepare_stock(desk: Desk, lines: Wordings) -> None:
    """Have the lines that never change rendered when there is time."""
    fixed = (text for wordings in lines.values() for text in wordings if "{" not in text)
    desk.emit(Prepare(tuple(map(desk.voiced, fixed)), soon=False))


def begin(desk: Desk, box: GameBox, *, teach: bool = False, quick: bool = False) -> None:
    state = desk.state
    deck = state.venue.endless(state.seed) if state.endless else state.venue.deck
    game = box.rules(deck)
    setup = Setup(state.players, options.in_force(state, box), state.seed, teach, quick, state.screen)
    first, script = game.start(setup)
    match = Match(box, Opened(box.name, state.seed, deck), game, setup, first)
    desk.set(match=match, shelved=None, game=box.name, seed=state.seed + 1, heard=None, script=())
    desk.publish("game_start", game=box.name, players=state.players)
    _enqueue(desk, script)
    prepare_stock(desk, box.lines)


def play(desk: Desk, move: Move, *, ruling: bool = False, asked: bool = False) -> None:
    """Step the game. Undo can return to just before a `ruling`."""
    match = desk.match
    after, script = match.game.step(match.state, move)
    if after != match.state:
        history = match.history
        if ruling:
            seconds_left, warning = _clock(desk)
            point = Ruling(match.state, seconds_left, move if isinstance(move, Attempt) else None, warning)
            history = (*history, point)[-UNDO_DEPTH:]
        desk.set_match(state=after, history=history, unsaved=True)
    elif asked and all(isinstance(item, Line | Sound) for item in script):
        desk.set(asides=(*desk.state.asides, *desk.queue(script, asked=True)))
        return
    _enqueue(desk, script, asked=asked)


def _enqueue(desk: Desk, script: Sequence[Item], *, asked: bool = False) -> None:
    if Interrupt() in script:
        playing = desk.state.playing
        if playing and (playing.scripted or playing.queued.asked):
            desk.hush()
        desk.set(
            script=tuple(queued for queued in desk.state.script if _tells_score(queued.item)),
            asides=tuple(aside for aside in desk.state.asides if not aside.asked),
        )
        prompts.drop(desk, lambda prompt: prompt.in_play)
    queued = desk.queue((item for item in script if not isinstance(item, Interrupt)), asked=asked)
    desk.set(script=(*desk.state.script, *queued))


def _tells_score(item: object) -> bool:
    return isinstance(item, Report) and item.type == "score"


def remind(desk: Desk) -> None:
    """Say again what is open, after a break. The clock waits."""
    play(desk, Command("repeat"))


def reseat(desk: Desk) -> None:
    """Tell the game that players, options or the screen have changed."""
    if not in_play(desk.state):
        return
    match, state = desk.match, desk.state
    chosen = options.in_force(state, match.box)
    setup = replace(match.setup, players=state.players, options=chosen, screen=state.screen)
    if setup != match.setup:
        # A ruling from before a change of players cannot be made again.
        history = match.history if setup.players == match.setup.players else ()
        desk.set_match(setup=setup, history=history, unsaved=True)
        play(desk, Changed(setup))


def _clock(desk: Desk) -> tuple[float | None, float]:
    """Seconds left and the warning, as they will be once the script has caught up with the state."""
    for queued in reversed(desk.state.script):
        if isinstance(queued.item, StartClock):
            return queued.item.seconds, queued.item.warning
        if isinstance(queued.item, StopClock):
            return None, 0.0
    clock = desk.match.clock
    return (clock.shown(desk.now), clock.warning) if clock else (None, 0.0)


def save(desk: Desk) -> None:
    match = desk.match
    over = match.winners is not None
    snapshot = Snapshot(match.setup, match.state, *_clock(desk), match.history, desk.state.series, over)
    desk.emit(Save(match.opened, snapshot))
    desk.set_match(unsaved=False)
    desk.set(saving=True)


def shelve(desk: Desk) -> None:
    """Put the game away, saved, to be resumed later if it is unfinished."""
    if in_play(desk.state):
        save(desk)
        desk.set(shelved=replace(desk.match, clock=restored(*_clock(desk)), quiet_rounds=0))
    desk.clear()
    desk.set(match=None, heard=None)


def reopen(venue: Venue, opened: Opened, snapshot: Snapshot) -> Match:
    """A game from the journal, whose states are still plain data."""
    box = venue.games.get(opened.game)
    if box is None:
        raise UserError(f"The saved game is of {opened.game!r}, which this release does not know.")
    defaults = {option.name: option.default for option in box.options}

    def loaded(data: object) -> object:
        return msgspec.convert(_with_defaults(data, defaults), box.state_type)

    try:
        state = loaded(snapshot.state)
        history = tuple(replace(r, state=loaded(r.state)) for r in snapshot.history)
    except msgspec.ValidationError as error:
        raise UserError(f"The saved game of {box.title} is damaged: {error}.") from error
    clock = restored(snapshot.seconds_left, snapshot.warning)
    setup = replace(snapshot.setup, options={**defaults, **snapshot.setup.options})
    return Match(box, opened, box.rules(opened.deck), setup, state, clock, history)


def _with_defaults(data: object, defaults: Options) -> object:
    """A saved state whose every field named `options` has the options that have been added since."""
    if not isinstance(data, dict):
        return data
    return {
        key: {**defaults, **value}
        if key == "options" and isinstance(value, dict)
        else _with_defaults(value, defaults)
        for key, value in data.items()
    }


def resume(desk: Desk, match: Match) -> None:
    desk.clear()
    chosen = {**desk.state.options, match.box.name: match.setup.options}
    desk.set(match=match, shelved=None, game=match.box.name, players=match.setup.players, options=chosen)
    desk.publish("score", **match.game.score(match.state))
    desk.say("resuming")
    play(desk, Resumed())
    reseat(desk)
    prepare_stock(desk, match.box.lines)


def report_score(desk: Desk) -> None:
    """Through the script, which waits until the state is saved."""
    report = Report("score", desk.match.game.score(desk.match.state))
    desk.set(script=(*desk.state.script, Queued(report)))
