"""Between rounds: the markers move, and the night ends or goes on."""

from dataclasses import replace

from voicegm.core.draft import Draft
from voicegm.core.script import Ask, GameOver, Line, Mark, RoundOver, Sound, StopClock
from voicegm.core.wordings import listed
from voicegm.games.wherewolf import telling, trail
from voicegm.games.wherewolf.referee import SENTENCE_PARTS
from voicegm.games.wherewolf.seating import TEAM_NAMES
from voicegm.games.wherewolf.state import State, Turn
from voicegm.games.wherewolf.telling import counted

_HARRY_EVERY = 3
"""Harry comments on every third good sentence. More would slow the game."""


def settle(game: Draft[State], excuse: str = "") -> None:
    """`excuse` is the line that says why an unfinished round has ended."""
    before = game.state
    steps = before.completed + trail.earned_bonus(before)
    _move(game, steps)
    game.add(StopClock())
    if not trail.can_trade(game.state):
        game.add(RoundOver())
    if excuse:
        game.say(excuse)
    _read_back(game, before)
    if not trail.shortfall(game.state) and ending(game.state) is None:
        _comment(game, before)
    go_on(game)


def _move(game: Draft[State], steps: int) -> None:
    state = game.state
    team = replace(state.team, position=state.team.position + steps)
    chased = not state.race and team.position < trail.goal(state)
    wolf_steps = trail.wolf_steps(state) if chased else 0
    outcome = f"{counted(steps, 'step').capitalize()} for the {TEAM_NAMES[state.playing]}"
    game.set(
        phase="settled",
        teams=state.teams_with(team),
        wolf=state.wolf + wolf_steps,
        turn=Turn(),
        tie_steps=(*state.tie_steps, steps) if state.tie_breaks else (),
        sentences=(*state.sentences, state.sentence) if state.complete else state.sentences,
        outcome=f"{outcome}, {counted(wolf_steps, 'step')} for the wolf." if chased else f"{outcome}.",
    )


def _read_back(game: Draft[State], before: State) -> None:
    if before.parts:
        key = (
            "sentence"
            if before.complete
            else "unrecited"
            if len(before.parts) == SENTENCE_PARTS
            else "fragment"
        )
        game.say(key, sentence=telling.spoken(before.sentence))
    steps = counted(before.completed, "step")
    if bonus := trail.earned_bonus(before):
        game.say("steps_and_bonus", steps=steps.capitalize(), bonus=bonus)
    else:
        game.say("steps" if before.completed else "no_steps", steps=steps.capitalize())


def _comment(game: Draft[State], before: State) -> None:
    state = game.state
    if state.race:
        telling.standing(game)
    else:
        telling.gap(game)
    if not before.complete:
        game.say("harry_hungry", speaker="character")
    elif len(state.sentences) % _HARRY_EVERY == 1:
        game.say("harry_fed", speaker="character")


def ending(state: State) -> tuple[str, ...] | None:
    """The winners of a settled round that ends the game, and nobody when the beast has won."""
    if not state.race:
        if trail.shortfall(state):
            return None if trail.can_trade(state) else ()
        return state.team.players if state.team.position >= trail.goal(state) else None
    if not state.answering:
        return None
    if state.tie_breaks:
        first, second = state.tie_steps
        return None if first == second else state.teams[state.playing - (first > second)].players
    home = _home(state)
    return home[0] if len(home) == 1 else None


def _home(state: State) -> list[tuple[str, ...]]:
    return [team.players for team in state.teams if team.position >= trail.goal(state)]


def go_on(game: Draft[State]) -> None:
    """What follows a settled round. It depends on the state alone, so that a resumed game can do it again."""
    state = game.state
    winners = ending(state)
    if winners is not None:
        _finish(game, winners)
    elif trail.can_trade(state):
        game.add(Sound("growl_close"))
        game.add(Ask("trade", Line("trade", {"tokens": counted(trail.shortfall(state), "token")})))
    else:
        game.add(Mark("settled"))


def trade_answered(game: Draft[State], reply: str | None) -> None:
    """A table that does not reply is taken to prefer living."""
    state = game.state
    if reply == "no":
        game.add(RoundOver())
        _finish(game, ())
        return
    steps = trail.shortfall(state)
    team = trail.without_tokens(state.team, steps, range(trail.SECTIONS))
    game.set(teams=(replace(team, position=team.position + steps),))
    game.add(RoundOver(), Sound("token"))
    game.say("traded" if reply else "traded_unanswered", tokens=counted(sum(team.tokens), "token"))
    go_on(game)


def _finish(game: Draft[State], winners: tuple[str, ...]) -> None:
    state = game.state
    game.set(phase="ending", winners=winners)
    if not winners:
        game.add(Sound("howl"))
        game.say("caught")
        game.say("harry_wins", speaker="character")
    else:
        game.add(Sound("dawn"))
        if state.race:
            team = TEAM_NAMES[[team.players for team in state.teams].index(winners)]
            game.say("race_won", team=team, players=listed(winners))
        else:
            game.say("dawn", players=listed(winners))
        game.say("harry_dawn", speaker="character")
        telling.retell(game)
    game.add(Mark("told"))


def end(game: Draft[State]) -> None:
    game.set(phase="over")
    game.add(GameOver(game.state.winners))


def next_turn(game: Draft[State]) -> None:
    """Pass the guides on, hand over to the other team, and say what has changed for whoever plays."""
    state = game.state
    team = replace(state.team, who=(state.team.who + 1) % len(state.team.players))
    game.set(
        round=state.round + 1,
        teams=state.teams_with(team),
        playing=(state.playing + 1) % len(state.teams),
        answering=state.race and not state.answering,
    )
    if state.answering and _home(state):
        game.set(tie_breaks=state.tie_breaks + 1, tie_steps=())
        seconds = trail.seconds(game.state)
        game.say("tie_break" if seconds else "tie_break_untimed", seconds=seconds)
    elif not state.tie_breaks:
        if state.race and _home(state):
            game.say("last_chance")
        _enter_section(game)


def _enter_section(game: Draft[State]) -> None:
    state = game.state
    section = trail.section(state, state.team)
    if section > state.team.announced:
        game.set(teams=state.teams_with(replace(state.team, announced=section)))
        telling.conditions(game)
