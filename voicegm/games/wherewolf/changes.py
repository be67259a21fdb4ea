"""Players or options change in mid-game, and the table is told what that does to the chase."""

from voicegm.core.draft import Draft
from voicegm.core.moves import Setup
from voicegm.core.script import Interrupt, Report, StopClock
from voicegm.games.wherewolf import chase, letters, rounds, seating, telling, tokens, trail
from voicegm.games.wherewolf.board import score
from voicegm.games.wherewolf.state import State, Turn


def change(game: Draft[State], setup: Setup) -> None:
    before = game.state
    if before.phase in ("ending", "over"):
        return
    game.state = state = seating.reseated(before, setup)
    if state.phase == "settled" and trail.can_trade(before) != trail.can_trade(state):
        game.add(Interrupt())
        _tell(game, before)
        chase.go_on(game)
        return
    if state.phase == "open" and trail.seconds(state) is None:
        game.add(StopClock())
    _tell(game, before)
    if not state.in_play or (state.player, state.littles_turn) == (before.player, before.littles_turn):
        return
    tokens.withdraw(game)
    game.set(turn=Turn(helped=before.turn.helped and not state.littles_turn))
    if state.phase == "calling":
        game.add(Interrupt())
        rounds.call(game)
        return
    if before.littles_turn and not state.littles_turn:
        game.say("letters_again", letters=letters.called(state.letters))
    rounds.next_part(game, afresh=True)


def _tell(game: Draft[State], before: State) -> None:
    state = game.state
    if [team.players for team in state.teams] != [team.players for team in before.teams]:
        telling.teams(game)
    if trail.is_quick(state) and not trail.is_quick(before) and not state.race:
        game.add(telling.how_to_win(state))
    if not state.letters:
        return
    if before.race and not state.race:
        game.say("one_team")
    if trail.goal(state) != trail.goal(before):
        game.say("new_goal", goal=trail.goal(state))
    if _markers(state) != _markers(before):
        game.add(Report("score", score(state)))
        game.say("markers_moved")
        telling.standing(game)


def _markers(state: State) -> tuple[int, ...]:
    return state.wolf, *(team.position for team in state.teams)
