"""What the host tells the table about the story, the teams and the state of the chase."""

from voicegm.core.draft import Draft
from voicegm.core.script import Cue, Sound
from voicegm.core.wordings import listed
from voicegm.games.wherewolf import trail
from voicegm.games.wherewolf.seating import TEAM_NAMES
from voicegm.games.wherewolf.state import State
from voicegm.language.rude import clean

_CLOSE, _NEAR = 3, 8
"""Steps between the wolf and the team."""


def counted(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count or 'no'} {noun}s"


def story(game: Draft[State]) -> None:
    game.say("story_curse")
    game.add(Sound("howl"))
    game.say("story_harry", speaker="character")
    game.say("story_night")
    rules(game)


def rules(game: Draft[State]) -> None:
    game.say("rules")
    game.say("rules_race" if game.state.race else "rules_chase")
    game.say("rules_tokens")


def teams(game: Draft[State]) -> None:
    if game.state.race:
        sleuths, wolves = (listed(team.players) for team in game.state.teams)
        game.say("teams", sleuths=sleuths, wolves=wolves)


def gap(game: Draft[State]) -> None:
    """The growl grows as the wolf nears."""
    steps = game.state.team.position - game.state.wolf
    growl: Cue = "growl_close" if steps <= _CLOSE else "growl_near" if steps <= _NEAR else "growl_far"
    game.add(Sound(growl))
    game.say("gap_close" if steps <= _CLOSE else "gap", gap=counted(steps, "step"))


def standing(game: Draft[State]) -> None:
    state = game.state
    if state.tie_breaks:
        sleuths, wolves = ("to play" if steps is None else steps for steps in state.tie_score)
        game.say("standing_tie_break", sleuths=sleuths, wolves=wolves)
    elif state.race:
        game.say("standing_race", sleuths=state.teams[0].position, wolves=state.teams[1].position)
    else:
        behind = counted(max(0, state.team.position - state.wolf), "step")
        game.say("standing", team=state.team.position, wolf=state.wolf, gap=behind)


def whereabouts(game: Draft[State]) -> None:
    state = game.state
    standing(game)
    game.say(
        "whereabouts",
        team=TEAM_NAMES[state.playing],
        left=counted(max(0, trail.goal(state) - state.team.position), "step"),
        tokens=counted(trail.tokens(state, state.team), "token"),
    )


def conditions(game: Draft[State]) -> None:
    """The time and tokens of a section that has just been entered."""
    state = game.state
    seconds, tokens = trail.seconds(state), counted(trail.tokens(state, state.team), "token")
    game.say(f"section_{trail.section(state, state.team) + 1}")
    game.say("conditions" if seconds else "conditions_untimed", seconds=seconds, tokens=tokens)


def retell(game: Draft[State]) -> None:
    if game.state.sentences:
        game.say("retelling")
    for sentence in game.state.sentences:
        game.say("sentence", sentence=spoken(sentence))


def spoken(sentence: str) -> str:
    return clean(sentence[:1].upper() + sentence[1:])
