"""Answers "I don't understand": what to do at this very moment. Its examples have other letters."""

from voicegm.core.draft import Draft
from voicegm.games.wherewolf import letters, little, partner, telling, trail
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.games.wherewolf.state import State

_EXAMPLE_LETTERS = "PMTHWD"
"""There are enough of these that two are left when the round's own letters are taken out."""


def explain(game: Draft[State]) -> None:
    state = game.state
    if state.turn.asking:
        game.say(f"explain_token_{state.turn.asking}", player=state.player)
    elif state.in_play:
        _explain_part(game)
    elif state.phase in ("story", "choosing"):
        game.say("explain_start")
    elif state.phase == "settled" and trail.can_trade(state):
        game.say("explain_trade")
    elif state.phase == "settled":
        game.add(telling.how_to_win(state))
    else:
        game.say("explain_end")


def _explain_part(game: Draft[State]) -> None:
    state = game.state
    if state.part == "recital":
        game.say("explain_recital", player=state.player)
        return
    if state.turn.helped and not state.team.solo:
        game.say("explain_help", player=state.player)
    game.say(f"explain_{state.part}", player=state.player)
    own = little.letter(state)
    others = "".join(each for each in _EXAMPLE_LETTERS if each not in state.letters + own)[:2]
    if state.littles_turn:
        other = little.LETTERS[others[0]]
        sound = little.LETTERS[own].sound
        game.say("explain_little", other=other.sound, example=other.hint(state.part), sound=sound)
    else:
        example = partner.make_up(PartReferee(others, state.part), state.round).text
        game.say(
            "explain_pair", other=" and ".join(others), example=example, letters=letters.called(state.letters)
        )
