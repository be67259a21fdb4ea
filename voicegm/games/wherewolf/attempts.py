"""What follows from words said at an open part, and whose words count."""

from dataclasses import replace

from voicegm.core.draft import Draft
from voicegm.core.moves import Attempt
from voicegm.games.wherewolf import little, rounds, tokens
from voicegm.games.wherewolf.referee import Finding
from voicegm.games.wherewolf.state import Part, State
from voicegm.language.initials import read_phrase


def barred(state: State, player: str) -> str:
    if not state.in_play or player == state.player:
        return ""
    if not state.turn.helped or player not in state.team.players:
        return f"it is {state.player}'s turn"
    suggester = state.team.helper or state.turn.suggester
    return f"only {suggester} may suggest" if suggester not in (None, player) else ""


def attempt(game: Draft[State], move: Attempt) -> None:
    tokens.withdraw(game)
    state, verdict = game.state, move.verdict
    finding = rounds.referee(state).examine(verdict.heard)
    text = finding.text or read_phrase(verdict.heard).text
    game.set(why="the table said so" if move.overruled else verdict.reason)
    if verdict.kind == "reject":
        _refuse(game, finding, move.overruled)
    elif _is_suggestion(state, move):
        suggester = move.player if move.certain else None
        game.set(turn=replace(state.turn, suggested=True, suggester=suggester, suggestion=text))
        game.say("suggested", player=state.player)
    elif not text and state.part != "recital":
        game.say("unheard", part=state.part)
        rounds.reopen(game)
    else:
        text, added = little.framed(text, state.part) if state.littles_turn else (text, 0)
        keys, recited = tuple(key + added for key in finding.keys), finding.recited and not state.littles_turn
        part = Part(text, keys, recited, move.player if move.overruled and move.certain else state.player)
        (tokens.offer if verdict.kind == "token" else rounds.complete)(game, part)


def _is_suggestion(state: State, move: Attempt) -> bool:
    """When voices cannot be told apart, the first good words after a call for help are the helper's."""
    if not state.turn.helped or move.overruled or state.team.solo:
        return False
    return move.player != state.player if move.certain else not state.turn.suggested


def _refuse(game: Draft[State], finding: Finding, overruled: bool) -> None:
    if overruled:
        rounds.reopen(game)
    elif game.state.littles_turn:
        rounds.hint(game, "little_miss")
    elif finding.fault == "kind":
        game.say(f"not_{game.state.part}")
    else:
        game.say(f"bad_{finding.fault or 'letters'}")
