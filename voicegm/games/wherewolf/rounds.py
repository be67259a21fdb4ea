"""A round, from the letters to the recital."""

from dataclasses import replace
from typing import cast

from voicegm.core.draft import Draft
from voicegm.core.moves import Attempt
from voicegm.core.script import Ask, Line, Mark, Report, Sound, StartClock
from voicegm.games.wherewolf import chase, letters, trail
from voicegm.games.wherewolf.referee import SENTENCE_PARTS, Finding, Leniency, PartReferee
from voicegm.games.wherewolf.seating import TEAM_NAMES
from voicegm.games.wherewolf.state import Part, State, Turn
from voicegm.games.wherewolf.telling import counted
from voicegm.language.initials import read_phrase
from voicegm.language.rude import clean

WARNING_SECONDS = 10


def referee(state: State) -> PartReferee:
    return PartReferee(
        state.letters,
        state.part,
        tuple(part.text for part in state.parts),
        cast("Leniency", state.options["leniency"]),
        has_token=trail.tokens(state, state.team) > 0,
    )


def deal(game: Draft[State]) -> None:
    state = game.state
    pair = letters.deal(state.seed, state.dealt)
    game.set(phase="calling", letters=pair, dealt=state.dealt + 1, parts=(), paid=(), turn=Turn(), outcome="")
    call(game)


def call(game: Draft[State]) -> None:
    """The letters come last, so that nobody thinks off the clock."""
    state = game.state
    if state.race:
        game.say("team_turn", team=TEAM_NAMES[state.playing])
    if state.team.helper:
        game.say("helper", player=state.team.helper)
    if trail.letter_bonus(state):
        game.say("bonus_letters")
    game.say("letters", player=state.player, letters=letters.called(state.letters))
    game.add(Mark("called"))


def open_round(game: Draft[State]) -> None:
    game.set(phase="open")
    if seconds := trail.seconds(game.state):
        game.add(StartClock(seconds, WARNING_SECONDS if seconds > WARNING_SECONDS else 0))
    _report(game)


def remind(game: Draft[State]) -> None:
    state = game.state
    game.say("letters_again", letters=letters.called(state.letters))
    if state.parts:
        game.say("so_far", sentence=clean(state.sentence))
    game.say(state.part, player=state.player)


def reopen(game: Draft[State]) -> None:
    game.set(turn=replace(game.state.turn, asking=None))
    remind(game)
    _report(game)


def announce_part(game: Draft[State]) -> None:
    game.say(game.state.part, player=game.state.player)
    _report(game)


def _report(game: Draft[State]) -> None:
    state = game.state
    game.add(Report("part", {"letters": state.letters, "part": state.part, "player": state.player}))


def barred(state: State, player: str) -> str:
    if not state.in_play or player == state.player:
        return ""
    if not state.turn.helped or player not in state.team.players:
        return f"it is {state.player}'s turn"
    suggester = state.team.helper or state.turn.suggester
    return f"only {suggester} may suggest" if suggester not in (None, player) else ""


def attempt(game: Draft[State], move: Attempt) -> None:
    state, verdict = game.state, move.verdict
    finding = referee(state).examine(verdict.heard)
    game.set(why="the table said so" if move.overruled else verdict.reason)
    if verdict.kind == "reject":
        _refuse(game, finding, move.overruled)
    elif _is_suggestion(state, move):
        suggester = move.player if move.certain else None
        game.set(turn=replace(state.turn, suggested=True, suggester=suggester))
        game.say("suggested", player=state.player)
    else:
        text = finding.text or read_phrase(verdict.heard).text
        part = Part(text, finding.keys, finding.recited)
        (_offer_token if verdict.kind == "token" else _complete)(game, part)


def _is_suggestion(state: State, move: Attempt) -> bool:
    """When voices cannot be told apart, the first good words after a call for help are the helper's."""
    if not state.turn.helped or move.overruled:
        return False
    return move.player != state.player if move.certain else not state.turn.suggested


def _refuse(game: Draft[State], finding: Finding, overruled: bool) -> None:
    if overruled:
        reopen(game)
    elif finding.fault == "kind":
        game.say(f"not_{game.state.part}")
    else:
        game.say(f"bad_{finding.fault or 'letters'}")


def _complete(game: Draft[State], part: Part) -> None:
    parts = game.state.parts
    if len(parts) == SENTENCE_PARTS:
        game.set(parts=(*parts[:-1], replace(parts[-1], recited=True)))
    else:
        game.set(parts=(*parts, part))
    game.set(turn=Turn())
    if game.state.complete:
        chase.settle(game)
    else:
        announce_part(game)


def _offer_token(game: Draft[State], part: Part) -> None:
    turn = game.state.turn
    if not _has_token(game):
        return
    if turn.willing:
        _buy(game, part)
    else:
        game.set(turn=replace(turn, asking="between", offered=part))
        game.add(Ask("token", Line("token_between")))


def ask_for_help(game: Draft[State]) -> None:
    turn = game.state.turn
    if turn.helped:
        game.say("helped_already")
    elif not _has_token(game):
        return
    elif turn.willing:
        _help(game)
    else:
        game.set(turn=replace(turn, asking="help"))
        game.add(Ask("token", Line("token_help")))


def use_token(game: Draft[State]) -> None:
    """The token is spent only once it has bought something, so a misheard command costs nothing."""
    turn = game.state.turn
    if game.state.part == "recital":
        ask_for_help(game)
    elif not _has_token(game):
        return
    elif turn.offered:
        _buy(game, turn.offered)
    else:
        game.set(turn=replace(turn, willing=True))
        game.say("token_ready")


def token_answered(game: Draft[State], agreed: bool) -> None:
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
    """Says so when there is none."""
    left = trail.tokens(game.state, game.state.team)
    if not left:
        game.say("no_tokens")
    return left > 0


def _buy(game: Draft[State], part: Part) -> None:
    _spend(game)
    _complete(game, part)


def _help(game: Draft[State]) -> None:
    _spend(game)
    state = game.state
    game.set(turn=replace(state.turn, helped=True, willing=False))
    others = [name for name in state.team.players if name != state.player]
    helper = state.team.helper or (others[0] if len(others) == 1 else None)
    game.say("help_from" if helper else "help_anyone", helper=helper, player=state.player)


def _spend(game: Draft[State]) -> None:
    state = game.state
    team = trail.without_tokens(state.team, 1, trail.usable_sections(state, state.team))
    game.set(teams=state.teams_with(team), paid=(*state.paid, len(state.parts)))
    game.add(Sound("token"))
    game.say("tokens_left", tokens=counted(trail.tokens(state, team), "token").capitalize())
