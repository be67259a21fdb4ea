"""The host as a reducer: `step(host, event, now) -> (host, effects)`."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from voicegm.core import events
from voicegm.core.effects import Effect, Exit, Volume
from voicegm.core.errors import UserError
from voicegm.core.memory import Memory, Opened, Saved, Snapshot
from voicegm.core.moves import TimeLow, TimeUp
from voicegm.core.options import Options
from voicegm.core.script import StopClock
from voicegm.host.dialogue import asking, replies
from voicegm.host.floor import turns
from voicegm.host.listening import keys, utterances
from voicegm.host.listening.focus import refocus
from voicegm.host.lobby import phones, regulars, screens, welcome
from voicegm.host.match import pause, playing, saving, timing
from voicegm.host.rulings import ledger
from voicegm.host.script import performing, speaking
from voicegm.host.state import Host, Table, Venue
from voicegm.interpret.names import find_player

Step = tuple[Host, list[Effect]]


@dataclass(frozen=True)
class Request:
    """How the run should begin. With `players`, play starts at once."""

    seed: int
    game: str | None = None
    players: tuple[str, ...] = ()
    options: Options = field(default_factory=dict)
    endless: bool = False
    screen: bool = False
    grown_up: str | None = None
    saved: tuple[Opened, Snapshot] | None = None
    unfinished: tuple[Saved, ...] = ()
    """The latest unfinished game of each kind, the newest first."""
    deck: str | None = None
    resume: bool = False
    notices: tuple[str, ...] = ()
    """To be said once, before anything else."""
    seeded: bool = True
    """The seed was chosen, and not drawn at random."""


def start(venue: Venue, memory: Memory, request: Request, now: float) -> Step:
    for saved in request.unfinished[:1]:
        request = replace(request, saved=saved)
    table = Table(
        request.seed,
        request.game,
        request.players,
        {request.game: request.options} if request.game else {},
        endless=request.endless or request.deck == "endless",
        grown_up=request.grown_up,
        screen=request.screen,
        asleep=venue.shelf,
        seen={} if request.seeded else memory.seen,
    )
    host = Host(venue=venue, now=now, table=table, memory=regulars.new_sitting(memory))
    if memory.volume != 1:
        host.emit(Volume(memory.volume))
    for notice in (*request.notices, *_take_up(host, request)):
        speaking.say(host, "refused", reason=notice)
    if venue.shelf:
        speaking.say(host, "shelf")
    elif request.players and host.box and not request.resume:
        welcome.begin(host, quick=True)
    elif not request.resume:
        speaking.say(host, "greeting")
        welcome.welcome(host)
    speaking.prepare_stock(host, speaking.LINES)
    return _settled(host)


def _take_up(host: Host, request: Request) -> tuple[str, ...]:
    """Resume the saved game, or put it within reach. If it was not asked for, damage is a notice."""
    if request.saved and request.resume:
        saving.resume(host, *request.saved)
    elif request.saved:
        try:
            saving.keep_within_reach(host, (request.saved[0], saving.reopened(host, *request.saved)))
        except UserError as error:
            return (str(error),)
    return ()


def step(before: Host, event: events.Event, now: float) -> Step:
    host = replace(before, now=now, effects=[])
    match event:
        case events.Onset():
            turns.onset(host, event)
        case events.Utterance():
            turns.result(host, event)
        case events.Typed():
            asking.note_typed(host, event)
            keys.typed(host, event)
        case events.Pressed():
            keys.pressed(host, event)
        case events.Arranged():
            welcome.arrange(host, event)
        case events.Watched():
            screens.watched(host, event)
        case events.Seated():
            phones.seated(host, event)
        case events.LeftSeat(player):
            phones.left_seat(host, player)
        case events.Renamed(player, name):
            phones.renamed(host, player, name)
        case events.Finished(sound):
            performing.finished(host, sound)
        case events.Stored(error):
            saving.stored(host, error)
        case events.Trouble(message, deaf=True):
            pause.cannot_hear(host, message)
        case events.Trouble(message):
            speaking.say(host, "refused", reason=message)
        case events.Recovered():
            pause.can_hear(host)
        case events.Closed():
            saving.shelve(host)
            return host, [*host.effects, Exit()]
        case events.Tick() | events.QuizzesChanged() | events.Forgot():
            pass
        case _:
            assert_never(event)
    return _settled(host)


def alarm(host: Host) -> float | None:
    """When the host next needs a `Tick`."""
    clock = host.match.clock if host.match else None
    due = host.prompt.deadline if host.prompt else clock.due if clock else None
    return None if due is None or turns.speaking_since(host, due) else due


def _settled(host: Host) -> Step:
    """Do everything that can be done without waiting."""
    while _reply(host) or saving.advance(host) or performing.advance(host) or _heed(host) or _ring(host):
        pass
    refocus(host)
    if host.table.leaving and not host.speech.playing and not host.saves.writing:
        host.emit(Exit())
    return host, host.effects


def _reply(host: Host) -> bool:
    if closed := asking.take_closed(host):
        replies.handle(host, *closed)
    return closed is not None


def _heed(host: Host) -> bool:
    if line := asking.take_typed_ahead(host):
        turns.typed(host, line.text, find_player(line.player or "", host.table.players), refocus(host))
    turn = None if host.saves.writing or host.table.leaving else turns.release(host)
    if turn and turn.result:
        utterances.heed(host, turn, turn.result)
    return turn is not None


def _ring(host: Host) -> bool:
    """Hold or run the clock, and act on whichever deadline has come."""
    timing.run_or_hold(host)
    due = alarm(host)
    if due is None or due > host.now or host.saves.writing:
        return False
    if host.prompt:
        asking.unanswered(host)
    elif (clock := host.current.clock) and clock.warning:
        timing.warned(host)
        playing.play(host, TimeLow())
    else:
        ledger.play(host, TimeUp(), "lapse")
        timing.set_clock(host, StopClock())
    return True
