"""The host as a reducer: `step(state, event, now) -> (state, effects)`."""

from dataclasses import dataclass, field, replace

from voicegm.core import events
from voicegm.core.effects import Effect, Exit
from voicegm.core.errors import UserError
from voicegm.core.memory import Memory, Opened, Snapshot
from voicegm.core.moves import TimeLow, TimeUp
from voicegm.core.options import Options
from voicegm.core.verdict import Verdict
from voicegm.core.wordings import listed
from voicegm.host import floor, heeding, lobby, match, orders, performing, prompts, regulars, resting
from voicegm.host.desk import LINES, Desk
from voicegm.host.focus import WAKE, refocus
from voicegm.host.state import HostState, Said, Venue
from voicegm.interpret.names import find_player
from voicegm.interpret.phrasebook import Order
from voicegm.interpret.replies import ME

Step = tuple[HostState, list[Effect]]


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
    resume: bool = False
    notices: tuple[str, ...] = ()
    """To be said once, before anything else."""


def start(venue: Venue, memory: Memory, request: Request, now: float) -> Step:
    state = HostState(
        venue,
        request.seed,
        regulars.new_sitting(memory),
        game=request.game,
        players=request.players,
        options={request.game: request.options} if request.game else {},
        endless=request.endless,
        grown_up=request.grown_up,
        screen=request.screen,
    )
    desk = Desk(state, now)
    notices = (*request.notices, *_take_up(desk, request))
    if request.resume and desk.state.shelved:
        match.resume(desk, desk.state.shelved)
    for notice in notices:
        desk.say("refused", reason=notice)
    if venue.shelf:
        desk.set(asleep=True)
        desk.say("shelf")
    elif request.players and desk.box and not request.resume:
        match.begin(desk, desk.box, quick=True)
    elif not request.resume:
        desk.say("greeting")
        lobby.welcome(desk)
    match.prepare_stock(desk, LINES)
    return _settled(desk)


def _take_up(desk: Desk, request: Request) -> tuple[str, ...]:
    """Put the saved game within reach. If it is damaged and was not asked for, that is only a notice."""
    if request.saved:
        try:
            desk.set(shelved=match.reopen(desk.state.venue, *request.saved), series=request.saved[1].series)
        except UserError as error:
            if request.resume:
                raise
            return (str(error),)
    return ()


def step(state: HostState, event: events.Event, now: float) -> Step:
    desk = Desk(state, now)
    match event:
        case events.Onset():
            floor.onset(desk, event)
        case events.Utterance():
            floor.result(desk, event)
        case events.Typed(text, player):
            _typed(desk, text, player)
        case events.Pressed(command, player):
            _pressed(desk, command, find_player(player or "", state.players))
        case events.Arranged():
            lobby.arrange(desk, event)
        case events.Watched(screen):
            desk.set(screen=screen)
            match.reseat(desk)
        case events.Finished(sound):
            performing.finished(desk, sound)
        case events.Stored(error):
            _stored(desk, error)
        case events.Trouble(message, deaf):
            _trouble(desk, message, deaf=deaf)
        case events.Recovered():
            _recovered(desk)
        case events.Closed():
            match.shelve(desk)
            return desk.state, [*desk.effects, Exit()]
    return _settled(desk)


def alarm(state: HostState) -> float | None:
    """When the host next needs a `Tick`."""
    if state.prompts:
        due = state.prompts[-1].deadline
    else:
        due = state.match.clock.due if state.match and state.match.clock else None
    return None if due is None or floor.speaking_since(state, due) else due


def _settled(desk: Desk) -> Step:
    """Do everything that can be done without waiting."""
    while _store(desk) or performing.advance(desk) or _heed(desk) or _ring(desk):
        pass
    refocus(desk)
    if desk.state.leaving and not desk.state.playing and not desk.state.saving:
        desk.emit(Exit())
    return desk.state, desk.effects


def _store(desk: Desk) -> bool:
    game = desk.state.match
    if game is None or not game.unsaved or desk.state.saving:
        return False
    match.save(desk)
    return True


def _heed(desk: Desk) -> bool:
    turn = None if desk.state.saving or desk.state.leaving else floor.release(desk)
    if turn and turn.result:
        heeding.heed(desk, turn, turn.result)
    return turn is not None


def _ring(desk: Desk) -> bool:
    """Hold or run the clock, and act on whichever deadline has come."""
    state = desk.state
    if state.match and state.match.clock:
        held = state.prompts or (state.playing and not state.playing.queued.asked)
        desk.set_match(clock=state.match.clock.run(not held, desk.now))
    due = alarm(desk.state)
    if due is None or due > desk.now or state.saving:
        return False
    if desk.prompt:
        prompts.unanswered(desk)
    elif (clock := desk.match.clock) and clock.warning:
        desk.set_match(clock=replace(clock, warning=0.0))
        match.play(desk, TimeLow())
    else:
        match.play(desk, TimeUp(), ruling=True)
        desk.set_match(clock=None)
    return True


def _typed(desk: Desk, text: str, name: str | None) -> None:
    state = desk.state
    player = find_player(name or "", state.players)
    if name and not player and state.match and not (desk.prompt and desk.prompt.new_names):
        desk.say("unknown_player", name=name, players=listed(state.players))
    else:
        floor.typed(desk, text, player)


def _pressed(desk: Desk, command: str, player: str | None) -> None:
    if desk.state.asleep:
        if command == WAKE:
            lobby.wake(desk)
    elif command in ("buzz", "claim") and player and desk.prompt and ME in desk.prompt.choices:
        prompts.close(desk, Said(Verdict("accept", player, "a button", player), player, certain=True))
    elif command == "buzz":
        if player:
            floor.buzz(desk, player)
    elif command != WAKE:
        orders.obey(desk, Order(command), player)


def _stored(desk: Desk, error: str) -> None:
    desk.set(saving=False)
    if not error:
        return
    if desk.state.match is None:
        desk.say("refused", reason=error)
    elif not desk.match.forgo_saving:
        resting.cannot_save(desk, error)


def _trouble(desk: Desk, message: str, *, deaf: bool) -> None:
    words = desk.words("refused", reason=message)
    if deaf:
        desk.set(trouble=words.text, floor=())
    if deaf and not desk.state.asleep:
        resting.pause(desk, words)
    else:
        desk.say("refused", reason=message)


def _recovered(desk: Desk) -> None:
    if desk.state.trouble:
        desk.say("hearing_again")
        resting.carry_on(desk)
