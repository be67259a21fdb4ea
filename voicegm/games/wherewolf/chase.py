"""Between rounds: the markers move, and the night ends or goes on."""

from dataclasses import replace

from voicegm.core.draft import Draft
from voicegm.core.script import Ask, GameOver, Line, Mark, RoundOver, SetOption, Sound, StopClock
from voicegm.core.wordings import listed
from voicegm.games.wherewolf import telling, trail
from voicegm.games.wherewolf.referee import SENTENCE_PARTS
from voicegm.games.wherewolf.seating import TEAM_NAMES
from voicegm.games.wherewolf.state import HOST, State, Turn
from voicegm.games.wherewolf.telling import counted

_HARRY_EVERY = 6
"""Harry remarks on one complete sentence in this many."""
_BREATHING_DOWN = 2
"""When Harry is this few steps behind, he remarks on every unfinished sentence."""


def settle(game: Draft[State], excuse: str = "", *, read_back: bool = False) -> None:
    """`excuse` is the line that says why an unfinished round has ended.

    A sentence that a player has just recited is not read back, but kept for dawn.
    """
    before = game.state
    _move(game, before.completed + trail.earned_bonus(before))
    game.add(StopClock())
    if not trail.can_trade(game.state):
        game.add(RoundOver())
    if excuse:
        game.say(excuse)
    if read_back:
        game.set(read_back=(*before.read_back, len(before.sentences)))
        game.say(
            "own_when" if before.player == HOST else "little_done", sentence=telling.spoken(before.sentence)
        )
    elif before.learning and len(before.parts) == SENTENCE_PARTS and not before.complete:
        game.say("unrecited")
    goes_on = not trail.shortfall(game.state) and ending(game.state) is None
    if goes_on:
        _comment(game, before)
    telling.steps(game, before)
    if goes_on:
        (telling.standing if before.race else telling.gap)(game)
    go_on(game)


def _move(game: Draft[State], steps: int) -> None:
    state = game.state
    team = replace(state.team, position=state.team.position + steps)
    chased = not state.race and team.position < trail.goal(state)
    wolf_steps = trail.wolf_steps(state, state.completed, trail.earned_bonus(state)) if chased else 0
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


def _comment(game: Draft[State], before: State) -> None:
    """Once the table knows him, Harry speaks only when the moment earns it."""
    state = game.state
    if before.all_little:
        if before.complete and (before.learning or len(state.sentences) % 2 == 0):
            game.say("harry_little", speaker="character")
    elif before.complete:
        if len(state.sentences) % _HARRY_EVERY == 1 or trail.earned_bonus(before) > 1:
            game.say("harry_fed", speaker="character")
    elif before.learning or (not state.race and trail.lead(state) <= _BREATHING_DOWN):
        game.say("harry_hungry", speaker="character")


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
        if trail.is_safe(state) and "hungry_wolf" not in state.told and not state.any_little:
            game.set(told=(*state.told, "hungry_wolf"))
            game.add(Ask("offer", Line("offer_hungry"), once=True))
        game.add(Mark("settled"))


def rouse_wolf(game: Draft[State]) -> None:
    game.set(hunting=True)
    game.add(SetOption("hungry_wolf", True), Sound("howl"))
    game.say("hungry", lead=trail.HUNTING_LEAD)


def trade_answered(game: Draft[State], reply: str | None) -> None:
    """Trade tokens for steps, unless the table says no."""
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
        game.say("caught_little" if state.any_little else "caught")
        game.say("harry_tickles" if state.any_little else "harry_wins", speaker="character")
    else:
        game.add(Sound("dawn"))
        if state.race:
            team = TEAM_NAMES[[team.players for team in state.teams].index(winners)]
            game.say("race_won", team=team, players=listed(winners))
        else:
            game.say("dawn", players=listed(winners))
        game.say("harry_dawn_little" if state.all_little else "harry_dawn", speaker="character")
    telling.retell(game)
    game.add(Mark("told"))


def end(game: Draft[State]) -> None:
    game.set(phase="over")
    game.add(GameOver(game.state.winners))


def next_turn(game: Draft[State]) -> None:
    """Pass the guides on, hand over to the other team, and say what has changed for whoever plays."""
    state = game.state
    team = replace(state.team, who=(state.team.who + 1) % len(state.team.seats))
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
