"""What screens may show of the host's state."""

from collections.abc import Mapping

from voicegm.core.game import GameBox
from voicegm.core.view import ClockView, GameChoice, OptionView, PromptView, Stage, TableView
from voicegm.host import options, resting
from voicegm.host.state import HostState, Prompt
from voicegm.interpret.replies import ME


def view(state: HostState, now: float) -> TableView:
    game = state.match
    box = state.venue.games[state.game] if state.game else None
    clock = game.clock if game and state.venue.timed else None
    return TableView(
        stage=_stage(state),
        games=tuple(_choice(state, each) for each in state.venue.games.values()),
        players=state.players,
        game=state.game,
        board=game.game.view(game.state) if game else None,
        options=options.in_force(state, box) if box else {},
        captions=state.captions,
        heard=state.heard,
        prompt=_prompt(state.prompts[-1]) if state.prompts else None,
        clock=ClockView(clock.shown(now), clock.seconds, clock.since is not None) if clock else None,
        standing=_standing(game.game.score(game.state)) if game else {},
        winners=(game.winners or ()) if game else (),
        series=state.series,
        trouble=state.trouble,
    )


def _stage(state: HostState) -> Stage:
    if state.asleep:
        return "asleep"
    if state.match is None:
        return "lobby"
    if resting.is_paused(state):
        return "paused"
    return "playing" if state.match.winners is None else "over"


def _choice(state: HostState, box: GameBox) -> GameChoice:
    values = options.in_force(state, box)
    offered = tuple(
        OptionView(
            option.name, option.label, values[option.name], option.choices, options.is_personal(option)
        )
        for option in box.options
    )
    return GameChoice(box.name, box.title, box.seats[0], box.seats[-1], offered)


def _prompt(prompt: Prompt) -> PromptView:
    players = ME in prompt.choices
    replies = tuple(
        name if players else wordings[0] for name, wordings in prompt.choices.items() if name != ME
    )
    return PromptView(prompt.kind, prompt.words.text, replies)


def _standing(score: Mapping[str, object]) -> dict[str, int]:
    """The numbers in a `score` event, whatever the game calls them."""
    standing = {}
    for label, value in score.items():
        entries = value.items() if isinstance(value, Mapping) else [(label, value)]
        standing.update({str(name): number for name, number in entries if isinstance(number, int)})
    return standing
