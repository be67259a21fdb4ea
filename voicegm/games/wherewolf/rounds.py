"""A round, from the letters to the recital."""

from dataclasses import replace
from typing import cast

from voicegm.core.draft import Draft
from voicegm.core.script import Mark, Report, StartClock
from voicegm.games.wherewolf import chase, letters, trail
from voicegm.games.wherewolf.referee import SENTENCE_PARTS, Leniency, PartReferee
from voicegm.games.wherewolf.seating import TEAM_NAMES
from voicegm.games.wherewolf.state import Part, State, Turn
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
    remind(game)
    _report(game)


def announce_part(game: Draft[State]) -> None:
    game.say(game.state.part, player=game.state.player)
    _report(game)


def _report(game: Draft[State]) -> None:
    state = game.state
    game.add(Report("part", {"letters": state.letters, "part": state.part, "player": state.player}))


def complete(game: Draft[State], part: Part) -> None:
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
