"""The host as a reducer: `step(host, event, now) -> (host, effects)`."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from voicegm.core import events
from voicegm.core.effects import Effect, Exit, Remember, Volume
from voicegm.core.memory import Memory, Saved
from voicegm.core.moves import Command, TimeLow, TimeUp
from voicegm.core.options import Options
from voicegm.host import performing
from voicegm.host.commands import forgetting
from voicegm.host.dialogue.questions import AreYouSure
from voicegm.host.dialogue.said import PendingCommand
from voicegm.host.floor.turns import Turn
from voicegm.host.listening import keys, replies, utterances
from voicegm.host.lobby import phones, seating, starting, welcome
from voicegm.host.play import pause, playing, saving
from voicegm.host.play.focus import refocus
from voicegm.host.script.speech import LINES, Speech
from voicegm.host.state import Asleep, Host, Leaving, Lobby, Playing, Saves, Venue
from voicegm.host.table import regulars
from voicegm.host.table.table import Table
from voicegm.interpret.meanings import WAKE

Step = tuple[Host, list[Effect]]


@dataclass(frozen=True)
class Launch:
    """How the run should begin. With `players`, play starts at once."""

    seed: int
    game: str | None = None
    players: tuple[str, ...] = ()
    options: Options = field(default_factory=dict)
    deck: str | None = None
    grown_up: str | None = None
    unfinished: tuple[Saved, ...] = ()
    """The latest unfinished game of each kind, the newest first, already checked and in the games' types."""
    resume: bool = False
    notices: tuple[str, ...] = ()
    """These are said once, before anything else."""
    seeded: bool = True
    """The seed was chosen, so the run plays the same whatever the table has seen and heard before."""


def start(venue: Venue, memory: Memory, launch: Launch, now: float) -> Step:
    host = Host(
        venue,
        now,
        Asleep() if venue.shelf else Lobby(),
        _first_table(memory, launch),
        remembered := regulars.new_sitting(memory),
        Speech(wordings={} if launch.seeded else memory.wordings),
        saves=Saves(launch.unfinished),
    )
    if memory.volume != 1:
        host.emit(Volume(memory.volume))
    for notice in launch.notices:
        host.say("refused", reason=notice)
    if launch.resume and (saved := saving.unfinished(host.saves, launch.game)):
        saving.resume(host, saved)
    elif venue.shelf:
        host.say("shelf")
    elif launch.players and host.box:
        starting.begin(host, host.box, quick=True)
    else:
        host.say("greeting")
        welcome.greet(host)
    playing.prepare_stock(host, LINES)
    return _settled(host, remembered)


def _first_table(memory: Memory, launch: Launch) -> Table:
    table = Table(
        launch.seed,
        launch.game,
        launch.players,
        first_deck=launch.deck,
        grown_up=launch.grown_up,
        seen={} if launch.seeded else memory.seen,
    ).recalling(memory)
    if launch.game and launch.players:
        # A game that starts at once has no lobby in which to decline the house rules of another day.
        table = replace(table, options={**table.options, launch.game: {}})
    return table.choosing(launch.game, launch.options) if launch.game else table


def step(before: Host, event: events.Event, now: float) -> Step:
    host = replace(before, now=now, effects=[])
    if not _in_this_phase(host, event):
        _in_any_phase(host, event)
    return _settled(host, event.memory if isinstance(event, events.Reloaded) else before.memory)


def _in_this_phase(host: Host, event: events.Event) -> bool:
    """The table of the events that mean something else in one phase. False if there is no such row."""
    match host.phase, event:
        case Asleep(), events.Pressed(command) if command == WAKE:
            welcome.wake(host)
        case Asleep(), events.Pressed():
            pass
        case Asleep(), events.LeftSeat(player):
            phones.connect(host, player, False)
            host.table = replace(host.table, players=host.table.phones)
        case Asleep(), events.Reloaded(memory, unfinished):
            host.memory, host.saves = memory, replace(host.saves, unfinished=unfinished)
            host.table = replace(host.table.recalling(memory), forgotten=())
        case Playing(), events.Arranged():
            host.say("still_playing")
        case Leaving(), _ if not isinstance(
            event, events.Finished | events.Stored | events.Forgot | events.Closed
        ):
            pass
        case _:
            return False
    return True


def _in_any_phase(host: Host, event: events.Event) -> None:
    match event:
        case events.Onset():
            if focus := host.listening.focus(event.expectation):
                over = host.speech.captions[-1].text if host.speech.captions else ""
                host.floor = host.floor.joined(Turn(event, focus, over))
        case events.Utterance():
            host.floor = host.floor.heard(event)
        case events.Typed():
            keys.typed(host, event)
        case events.Pressed():
            keys.pressed(host, event)
        case events.Arranged():
            welcome.arrange(host, event)
        case events.Watched(screen, listening):
            host.table = replace(
                host.table, sight="none" if not screen else "microphones" if listening else "screen"
            )
            playing.update_setup(host)
        case events.Seated():
            phones.seated(host, event)
        case events.LeftSeat(player):
            phones.connect(host, player, False)
            if player in host.table.players:
                leaving = PendingCommand(Command("drop", player, speaker=player), player)
                host.ask(AreYouSure(leaving, "confirm_drop"), "leaving_too", name=player)
        case events.Renamed(player, name):
            phones.connect(host, player, False)
            if player in host.table.players:
                seating.rename(host, player, name)
        case events.Finished(sound):
            performing.finished(host, sound)
        case events.Stored(error):
            saving.stored(host, error)
        case events.Forgot():
            forgetting.forgot(host, event)
        case events.Trouble(message, deaf=True):
            pause.cannot_hear(host, message)
        case events.Trouble(message):
            host.say("refused", reason=message)
        case events.Recovered():
            pause.can_hear(host)
        case events.Closed():
            host.speech = host.speech.giving_way()
            saving.shelve(host)
            host.phase = Leaving()
        case events.Tick() | events.QuizzesChanged() | events.Reloaded():
            pass
        case _:
            assert_never(event)


def alarm(host: Host) -> float | None:
    """When the host next needs a `Tick`. Words that began in time are heard out first."""
    clock = host.match.clock if host.match else None
    due = host.prompt.deadline if host.prompt else clock.due if clock else None
    if due is None or any(turn.onset.began <= due for turn in utterances.due_turns(host)):
        return None
    return due


def _settled(host: Host, remembered: Memory) -> Step:
    """Do everything that can be done without waiting, always taking the most urgent thing first."""
    while any(advance(host) for advance in (_URGENT if host.saves.writing else _URGENT + _ONCE_SAVED)):
        pass
    if host.table.forgotten:
        host.memory = regulars.without(host.memory, host.table.forgotten)
    if host.memory != remembered:
        host.emit(Remember(host.memory))
    refocus(host)
    if isinstance(host.phase, Leaving) and not host.speech.playing and not host.saves.writing:
        host.emit(Exit())
    return host, host.effects


def _run_clock(host: Host) -> bool:
    """Hold or run the game's clock, and act on whichever deadline has come.

    The clock waits for a question, and for speech that nobody asked for. Typed play times only a lead.
    """
    if host.match and (clock := host.match.clock):
        sounding = host.speech.playing
        held = host.prompt or host.pause or (sounding and not sounding.queued.asked)
        counts = host.venue.timed or (clock.lead and clock.warning > 0)
        host.current = replace(host.match, clock=clock.run(counts and not held, host.now))
    due = alarm(host)
    if due is None or due > host.now:
        return False
    if host.prompt:
        host.dialogue = host.dialogue.unanswered(host.form)
    elif (clock := host.current.clock) and clock.warning:
        host.current = replace(host.current, clock=replace(clock, warning=0.0))
        playing.play(host, TimeLow())
    else:
        playing.play_and_enter(host, TimeUp(), "lapse")
        host.current = replace(host.current, clock=None)
    return True


_URGENT = (performing.break_off, replies.advance, saving.advance)
_ONCE_SAVED = (performing.advance, keys.advance, utterances.advance, _run_clock)
"""Nothing is said, judged or timed while the game is being saved."""
