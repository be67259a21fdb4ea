"""What the host tells the table about the story, the teams and the state of the chase."""

from collections.abc import Sequence
from pathlib import Path

from voicegm.core.draft import Draft
from voicegm.core.options import personal
from voicegm.core.script import Cue, Line, Seen, Sound
from voicegm.core.wordings import listed, load_wordings
from voicegm.games.wherewolf import trail
from voicegm.games.wherewolf.referee import SENTENCE_PARTS
from voicegm.games.wherewolf.seating import TEAM_NAMES
from voicegm.games.wherewolf.state import State
from voicegm.language.rude import clean

LINES = load_wordings(Path(__file__).with_name("lines.toml"))
_RETOLD = 3
"""How many sentences the host retells at the end of the night."""
_WORTH_TELLING = 2
"""The host warns the team when it needs at least this many parts to escape."""
_CLOSE, _NEAR = 3, 8
"""Steps between the wolf and the team."""


def counted(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count or 'no'} {noun}s"


def story(game: Draft[State]) -> None:
    if game.state.all_little:
        game.say("story_little")
        game.add(Sound("howl"))
        game.say("harry_hello", speaker="character")
    else:
        game.say("story_curse")
        game.add(Sound("howl"))
        game.say("story_harry", speaker="character")
        game.say("story_night")
    game.add(*(line for line in rule_lines(game.state) if line.key != "rules_bonus"))


def rule_lines(state: State) -> list[Line]:
    if state.all_little:
        return [Line("rules_little")]
    bonus = [Line("rules_bonus")] if state.options["bonus"] else []
    return [Line("rules"), how_to_win(state), Line("rules_tokens"), *bonus]


def how_to_win(state: State) -> Line:
    key = "rules_race" if state.race else "rules_quick" if trail.is_quick(state) else "rules_chase"
    return Line(key, {"lead": str(trail.LONGEST_LEAD)})


def basic_rule(game: Draft[State], seen: Sequence[str]) -> None:
    """A game that starts at once has no story, so the one rule that matters is told if anyone is new."""
    players = [player for team in game.state.teams for player in team.players]
    if new := [note for player in players if (note := personal("rule", player)) not in seen]:
        game.say("rules_little" if game.state.all_little else "rule")
        game.add(*map(Seen, new))


def written(line: Line) -> str:
    """A line as the screen shows it."""
    return LINES[line.key][0].format_map(line.slots)


def teams(game: Draft[State]) -> None:
    state = game.state
    if state.race:
        sleuths, wolves = (listed(team.players) for team in state.teams)
        game.say("teams", sleuths=sleuths, wolves=wolves)
    elif state.team.solo:
        game.say("solo", player=state.team.players[0])


def steps(game: Draft[State], played: State) -> None:
    earned = counted(played.completed, "step").capitalize()
    if bonus := trail.earned_bonus(played):
        game.say("steps_and_bonus" if played.learning else "steps_and_bonus_brief", steps=earned, bonus=bonus)
    else:
        game.say("steps" if played.learning and played.completed else "steps_brief", steps=earned)


def gap(game: Draft[State]) -> None:
    """Tell the team's lead, with a growl that is louder when the wolf is near."""
    state = game.state
    lead = trail.lead(state)
    growl: Cue = "growl_close" if lead <= _CLOSE else "growl_near" if lead <= _NEAR else "growl_far"
    game.add(Sound(growl))
    if state.learning:
        game.say("gap", gap=counted(lead, "step"))
    elif lead == trail.longest_lead(state):
        game.say("gap_kept", gap=lead)
    else:
        game.say("gap_close" if lead <= _CLOSE else "gap_brief", gap=lead)


def at_stake(state: State) -> Line | None:
    """What this round can win or lose, when that is more than a few steps."""
    if state.tie_breaks:
        return (
            Line("stakes_tie_break", {"steps": counted(state.tie_steps[0], "step")})
            if state.tie_steps
            else None
        )
    needed = trail.parts_needed(state)
    if needed == trail.to_go(state) > 0:
        return Line("stakes_both", {"parts": counted(needed, "part")})
    if 0 < trail.to_go(state) <= SENTENCE_PARTS:
        return Line(
            "stakes_line" if state.race else "stakes_dawn", {"steps": counted(trail.to_go(state), "step")}
        )
    if needed < _WORTH_TELLING:
        return None
    return (
        Line("stakes_all") if needed == SENTENCE_PARTS else Line("stakes", {"parts": counted(needed, "part")})
    )


def standing(game: Draft[State]) -> None:
    state = game.state
    if state.tie_breaks:
        sleuths, wolves = ("to play" if steps is None else steps for steps in state.tie_score)
        game.say("standing_tie_break", sleuths=sleuths, wolves=wolves)
    elif state.race:
        game.say("standing_race", sleuths=state.teams[0].position, wolves=state.teams[1].position)
    else:
        behind = counted(max(0, trail.lead(state)), "step")
        game.say("standing", team=state.team.position, wolf=state.wolf, gap=behind)


def whereabouts(game: Draft[State]) -> None:
    state = game.state
    standing(game)
    game.say(
        "whereabouts",
        team=TEAM_NAMES[state.playing],
        left=counted(trail.to_go(state), "step"),
        tokens=counted(trail.tokens(state, state.team), "token"),
    )


def conditions(game: Draft[State]) -> None:
    """Tell the time and tokens of the section that the team has just entered."""
    state = game.state
    seconds, tokens = trail.seconds(state), counted(trail.tokens(state, state.team), "token")
    game.say(f"section_{trail.section(state, state.team) + 1}")
    if not state.all_little:
        game.say("conditions" if seconds else "conditions_untimed", seconds=seconds, tokens=tokens)


def retell(game: Draft[State]) -> None:
    """Retell the longest few of the sentences that the host has not yet said, in their order."""
    state = game.state
    said = {state.sentences[at] for at in state.read_back}
    unsaid = [sentence for sentence in dict.fromkeys(state.sentences) if sentence not in said]
    chosen = sorted(sorted(range(len(unsaid)), key=lambda at: -len(unsaid[at]))[:_RETOLD])
    if chosen:
        game.say("retelling")
    for at in chosen:
        game.say("sentence", sentence=spoken(unsaid[at]))


def spoken(sentence: str) -> str:
    return clean(sentence[:1].upper() + sentence[1:])
