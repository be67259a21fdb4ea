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
    Continued,
    Move,
    Reached,
    Resumed,
    Setup,
    TimeLow,
    TimeUp,
)
from voicegm.core.script import Ask, Interrupt, Item, Line, Mark, SetOption
from voicegm.games.wherewolf import (
    attempts,
    changes,
    chase,
    coaching,
    letters,
    rounds,
    seating,
    tails,
    telling,
    tokens,
    trail,
)
from voicegm.games.wherewolf.board import board, score
from voicegm.games.wherewolf.referee import SENTENCE_PARTS
from voicegm.games.wherewolf.state import TOKENS, State
from voicegm.games.wherewolf.view import Board


class Wherewolf:
    def start(self, setup: Setup) -> tuple[State, tuple[Item, ...]]:
        game = Draft(seating.seated(setup))
        if setup.quick:
            telling.basic_rule(game, setup.seen)
            telling.teams(game)
            rounds.deal(game)
        elif setup.teach:
            game.set(phase="story")
            telling.story(game)
            game.add(Mark("story"))
        else:
            _offer_quick_night(game)
        return game.done()

    def step(self, state: State, move: Move) -> tuple[State, tuple[Item, ...]]:
        game = Draft(state)
        match move:
            case Attempt() if state.in_play:
                _hurry(game)
                attempts.attempt(game, move)
            case Continued() if state.phase == "open":
                tails.join(game, move)
            case Answered("token", _, player) if state.turn.asking and _meddles(state, player):
                _not_yours(game)
            case Command("skip" | "pass" | "give_up" | "help" | "token", speaker=player) if _meddles(
                state, player
            ):
                _not_yours(game)
            case Command(name):
                _command(game, name)
            case Answered(kind, reply):
                _answered(game, kind, reply)
            case Reached(mark):
                _reached(game, mark)
            case TimeLow() if state.phase == "open":
                rounds.time_low(game)
            case TimeUp() if state.phase == "open":
                chase.settle(game, "time_up")
            case Resumed():
                _resume(game)
            case Changed(setup):
                changes.change(game, setup)
        return game.done()

    def opening(self, state: State) -> Opening | None:
        if not state.in_play:
            return None
        return Opening(f"round {state.round}", rounds.referee(state), player=state.player)

    def barred(self, state: State, player: str) -> str:
        return attempts.barred(state, player)

    def rewind(self, earlier: State, later: State) -> State:
        """Letters that have been called stay used, so that undo is no way to look ahead."""
        return replace(earlier, dealt=later.dealt, told=later.told)

    def check(self, state: State) -> None:
        for team in state.teams:
            if not all(0 <= left <= full for left, full in zip(team.tokens, TOKENS, strict=True)):
                raise ValueError("a team has an impossible number of tokens")
            if not team.players or team.position < 1 or team.who not in range(len(team.seats)):
                raise ValueError("a team has no place on the map, or nobody to start")
        if state.playing not in range(len(state.teams)) or state.wolf < 0:
            raise ValueError("no team has the turn, or the wolf is off the map")
        if len(state.letters) not in (0, 2) or not set(state.letters) <= set(letters.CARDS):
            raise ValueError("the letters are on no cards")
        if len(state.parts) > SENTENCE_PARTS or max(state.read_back, default=-1) >= len(state.sentences):
            raise ValueError("a sentence has too many parts, or is missing")
        if state.in_play and trail.shortfall(state):
            raise ValueError("a round is being played by a team that has been caught")

    def round(self, state: State) -> int:
        return state.round

    def score(self, state: State) -> Mapping[str, object]:
        return score(state)

    def view(self, state: State) -> Board:
        return board(state)


def _offer_quick_night(game: Draft[State]) -> None:
    """Offer a quick night, unless the table has chosen the length of the night already."""
    game.set(phase="choosing")
    if trail.is_quick(game.state) or game.state.options["short_night"]:
        _choose_starter(game)
    else:
        game.add(Ask("offer", Line("offer_quick")))


def _choose_starter(game: Draft[State]) -> None:
    telling.teams(game)
    if game.state.team.solo:
        rounds.deal(game)
    else:
        game.add(Ask("who", Line("who_starts"), expects="player"))


def _hurry(game: Draft[State]) -> None:
    """A player who answers on the last syllable of the letters has opened the round."""
    if game.state.phase == "calling":
        rounds.open_round(game)


def _meddles(state: State, player: str | None) -> bool:
    """Whether this is a player of the team that is waiting its turn."""
    return state.in_play and any(player in team.players for team in state.teams if team is not state.team)


def _not_yours(game: Draft[State]) -> None:
    state = game.state
    game.say("not_yours", team=seating.TEAM_NAMES[state.playing])
    if state.turn.asking:
        game.add(Interrupt())
        tokens.ask(game)


def _answered(game: Draft[State], kind: str, reply: str | None) -> None:
    state = game.state
    if kind == "offer" and state.phase == "choosing":
        if reply == "yes":
            game.add(SetOption("quick_night", True))
        game.add(Mark("offered"))
    elif kind == "offer" and state.phase == "settled" and reply == "yes":
        chase.rouse_wolf(game)
    elif kind == "who" and state.phase == "choosing":
        game.state = seating.starting_with(state, reply)
        rounds.deal(game)
    elif kind == "token" and state.turn.asking:
        tokens.answered(game, reply == "yes")
    elif kind == "trade" and state.phase == "settled" and trail.can_trade(state):
        chase.trade_answered(game, reply)


def _reached(game: Draft[State], mark: str) -> None:
    match mark, game.state.phase:
        case "story", "story":
            _offer_quick_night(game)
        case "offered", "choosing":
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
            _offer_quick_night(game)
        case "calling":
            rounds.call(game)
        case "open":
            rounds.reopen(game)
            if game.state.turn.asking:
                tokens.ask(game)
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
            game.add(*telling.rule_lines(state))
        case "explain":
            coaching.explain(game)
        case "why":
            game.say("why" if state.why else "no_why", reason=state.why)
        case "repeat" | "resume" if state.in_play:
            rounds.remind(game)
        case "repeat":
            telling.standing(game)
        case "skip" | "pass" | "give_up" if state.in_play:
            tokens.withdraw(game)
            chase.settle(game, "passed")
        case "skip" if state.phase in ("story", "settled", "ending"):
            game.add(Interrupt())
            _resume(game)
        case "help" | "token" if state.in_play:
            _hurry(game)
            (tokens.ask_for_help if name == "help" else tokens.use)(game)
        case "token" | "trade" if state.phase == "settled" and trail.can_trade(state):
            game.add(Interrupt())
            chase.trade_answered(game, "yes")
