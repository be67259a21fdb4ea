"""The reducer: which rule answers which move."""

from collections.abc import Mapping
from dataclasses import replace

from voicegm.core.draft import Draft
from voicegm.core.game import Opening
from voicegm.core.moves import (
    Answered,
    Attempt,
    Changed,
    Command,
    Move,
    Reached,
    Resumed,
    Setup,
    TimeLow,
    TimeUp,
)
from voicegm.core.script import Ask, Interrupt, Item, Line, Mark, Sound, StopClock
from voicegm.games.wherewolf import chase, rounds, seating, telling, trail
from voicegm.games.wherewolf.board import board
from voicegm.games.wherewolf.state import State, Turn
from voicegm.games.wherewolf.view import Board


class Wherewolf:
    def start(self, setup: Setup) -> tuple[State, tuple[Item, ...]]:
        game = Draft(seating.seated(setup))
        if setup.quick:
            telling.teams(game)
            rounds.deal(game)
        elif setup.teach:
            game.set(phase="story")
            telling.story(game)
            game.add(Mark("story"))
        else:
            _choose_starter(game)
        return game.done()

    def step(self, state: State, move: Move) -> tuple[State, tuple[Item, ...]]:
        game = Draft(state)
        match move:
            case Attempt() if state.in_play:
                _hurry(game)
                rounds.attempt(game, move)
            case Command(name):
                _command(game, name)
            case Answered(kind, reply):
                _answered(game, kind, reply)
            case Reached(mark):
                _reached(game, mark)
            case TimeLow() if state.phase == "open":
                game.add(Sound("tick"))
                game.say("ten_seconds")
            case TimeUp() if state.phase == "open":
                chase.settle(game, "time_up")
            case Resumed():
                _resume(game)
            case Changed(setup):
                _change(game, setup)
        return game.done()

    def opening(self, state: State) -> Opening | None:
        if not state.in_play:
            return None
        return Opening(f"round {state.round}", rounds.referee(state), player=state.player)

    def barred(self, state: State, player: str) -> str:
        return rounds.barred(state, player)

    def rewind(self, earlier: State, later: State) -> State:
        """Letters that have been called stay used, so that undo is no way to look ahead."""
        state = replace(earlier, dealt=later.dealt)
        players = _players(later)
        if later.options == earlier.options and set(players) == set(_players(earlier)):
            return state
        return seating.reseated(state, Setup(players, later.options, later.seed))

    def round(self, state: State) -> int:
        return state.round

    def score(self, state: State) -> Mapping[str, object]:
        first, last = state.teams[0], state.teams[-1]
        score = {"team": first.position, "wolf": state.wolf, "tokens": trail.tokens(state, first)}
        return (
            score | {"wolf": last.position, "wolf_tokens": trail.tokens(state, last)} if state.race else score
        )

    def view(self, state: State) -> Board:
        return board(state)


def _players(state: State) -> tuple[str, ...]:
    return tuple(name for team in state.teams for name in team.players)


def _choose_starter(game: Draft[State]) -> None:
    game.set(phase="choosing")
    telling.teams(game)
    game.add(Ask("who", Line("who_starts"), expects="player"))


def _hurry(game: Draft[State]) -> None:
    """A player who answers on the last syllable of the letters has opened the round."""
    if game.state.phase == "calling":
        rounds.open_round(game)


def _answered(game: Draft[State], kind: str, reply: str | None) -> None:
    state = game.state
    if kind == "who" and state.phase == "choosing":
        game.state = seating.starting_with(state, reply)
        rounds.deal(game)
    elif kind == "token" and state.turn.asking:
        rounds.token_answered(game, reply == "yes")
    elif kind == "trade" and state.phase == "settled" and trail.can_trade(state):
        chase.trade_answered(game, reply)


def _reached(game: Draft[State], mark: str) -> None:
    match mark, game.state.phase:
        case "story", "story":
            _choose_starter(game)
        case "called", "calling":
            rounds.open_round(game)
        case "settled", "settled":
            _next_round(game)
        case "told", "ending":
            chase.end(game)


def _next_round(game: Draft[State]) -> None:
    if chase.ending(game.state) is None and not trail.can_trade(game.state):
        chase.next_turn(game)
        rounds.deal(game)
    else:  # The table changed while the last round was being told.
        chase.go_on(game)


def _resume(game: Draft[State]) -> None:
    match game.state.phase:
        case "story" | "choosing":
            _choose_starter(game)
        case "calling":
            rounds.call(game)
        case "open":
            rounds.reopen(game)
        case "settled":
            chase.go_on(game)
        case "ending" | "over":
            chase.end(game)


def _command(game: Draft[State], name: str) -> None:
    state = game.state
    match name:
        case "score" | "where":
            telling.whereabouts(game)
        case "rules":
            telling.rules(game)
        case "why":
            game.say("why" if state.why else "no_why", reason=state.why)
        case "repeat" if state.in_play:
            rounds.remind(game)
        case "repeat":
            telling.standing(game)
        case "skip" | "pass" if state.in_play:
            chase.settle(game, "passed")
        case "skip" if state.phase in ("story", "settled", "ending"):
            game.add(Interrupt())
            _resume(game)
        case "help" | "token" if state.in_play:
            _hurry(game)
            (rounds.ask_for_help if name == "help" else rounds.use_token)(game)


def _change(game: Draft[State], setup: Setup) -> None:
    before = game.state
    if before.phase in ("ending", "over"):
        return
    game.state = state = seating.reseated(before, setup)
    if [team.players for team in state.teams] != [team.players for team in before.teams]:
        telling.teams(game)
    if state.phase == "settled" and trail.can_trade(before) != trail.can_trade(state):
        game.add(Interrupt())
        chase.go_on(game)
    if state.phase != "open":
        return
    if trail.seconds(state) is None:
        game.add(StopClock())
    if state.player != before.player:
        game.set(turn=Turn(helped=before.turn.helped))
        rounds.announce_part(game)
