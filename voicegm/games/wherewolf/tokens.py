"""Helper tokens: asking whether to spend one, and what it buys."""

from dataclasses import replace

from voicegm.core.draft import Draft
from voicegm.core.script import Ask, Interrupt, Line, Sound
from voicegm.games.wherewolf import rounds, trail
from voicegm.games.wherewolf.state import Part, State
from voicegm.games.wherewolf.telling import counted
from voicegm.language.rude import clean


def offer(game: Draft[State], part: Part) -> None:
    """Offer to spend a token on a part that has words between its key words."""
    turn = game.state.turn
    if not _has_token(game):
        return
    if turn.willing:
        _buy(game, part)
    else:
        game.set(turn=replace(turn, asking="between", offered=part))
        ask(game)


def ask(game: Draft[State]) -> None:
    game.add(Ask("token", Line(f"token_{game.state.turn.asking}")))


def withdraw(game: Draft[State]) -> None:
    """Take back the question about a token, if one is open."""
    if game.state.turn.asking:
        game.set(turn=replace(game.state.turn, asking=None))
        game.add(Interrupt())


def ask_for_help(game: Draft[State]) -> None:
    """Asking twice is a yes. A little one's help is free."""
    turn = game.state.turn
    withdraw(game)
    if game.state.littles_turn:
        rounds.hint(game, "little_hint")
    elif turn.helped and game.state.team.solo:
        _suggest(game)
    elif turn.helped:
        game.say("helped_already")
    elif not _has_token(game):
        return
    elif turn.willing or turn.asking == "help":
        _help(game)
    else:
        game.set(turn=replace(turn, asking="help"))
        ask(game)


def use(game: Draft[State]) -> None:
    """The token is spent only once it has bought something, so a misheard command costs nothing."""
    turn = game.state.turn
    if game.state.part == "recital" or turn.asking == "help" or game.state.littles_turn:
        ask_for_help(game)
        return
    withdraw(game)
    if not _has_token(game):
        return
    if turn.offered:
        _buy(game, turn.offered)
    else:
        game.set(turn=replace(turn, willing=True))
        game.say("token_ready")


def answered(game: Draft[State], agreed: bool) -> None:
    turn = game.state.turn
    game.set(turn=replace(turn, asking=None))
    if not agreed:
        game.say("token_kept", player=game.state.player)
    elif not _has_token(game):
        return
    elif turn.asking == "between" and turn.offered:
        _buy(game, turn.offered)
    else:
        _help(game)


def _has_token(game: Draft[State]) -> bool:
    """Whether the team has a token. If it has none, the host says so."""
    left = trail.tokens(game.state, game.state.team)
    if not left:
        game.say("no_tokens")
    return left > 0


def _buy(game: Draft[State], part: Part) -> None:
    _spend(game)
    rounds.complete(game, part)


def _help(game: Draft[State]) -> None:
    _spend(game)
    state = game.state
    game.set(turn=replace(state.turn, helped=True, willing=False))
    if state.team.solo:
        _suggest(game)
        return
    others = [name for name in state.team.players if name != state.player]
    helper = state.team.helper or (others[0] if len(others) == 1 else None)
    game.say("help_from" if helper else "help_anyone", helper=helper, player=state.player)


def _suggest(game: Draft[State]) -> None:
    state = game.state
    text = state.sentence if state.part == "recital" else rounds.made_up(state).text
    game.set(turn=replace(state.turn, suggestion=text))
    game.say("own_suggestion", part=clean(text))


def _spend(game: Draft[State]) -> None:
    state = game.state
    team = trail.without_tokens(state.team, 1, trail.usable_sections(state, state.team))
    game.set(teams=state.teams_with(team), paid=(*state.paid, len(state.parts)))
    game.add(Sound("token"))
    game.say("tokens_left", tokens=counted(trail.tokens(state, team), "token").capitalize())
