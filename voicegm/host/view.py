"""What screens may show of the host's state."""

from collections.abc import Mapping

from voicegm.core.game import GameBox
from voicegm.core.view import ClockView, GameChoice, OptionView, PromptView, RulingView, Stage, TableView
from voicegm.host.dialogue import asking
from voicegm.host.lobby import options, table
from voicegm.host.rulings import corrections, ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.replies import ME


def view(host: Host, now: float) -> TableView:
    match, entries = host.match, host.ledger.entries
    clock = match.clock if match and host.venue.timed else None
    return TableView(
        stage=_stage(host),
        games=tuple(_choice(host, each) for each in host.venue.games.values()),
        players=host.table.players,
        game=host.table.game,
        board=host.rules.view(match.state) if match else None,
        options=table.setup(host).options,
        captions=host.speech.captions,
        heard=host.ledger.heard,
        prompt=_prompt(host),
        clock=ClockView(clock.shown(now), clock.seconds, clock.since is not None) if clock else None,
        standing=_standing(host.score),
        winners=(match.winners or ()) if match else (),
        series=host.table.series,
        trouble=host.pause.unsaved or host.pause.deaf,
        ruling=_ruling(host),
        undo=entries[-1].id if entries else None,
        listening=host.listening.focuses[-1].id,
        last_players=host.memory.last_players,
    )


def _stage(host: Host) -> Stage:
    if host.table.asleep:
        return "asleep"
    if host.match is None:
        return "lobby"
    return "paused" if host.pause else "playing" if host.in_play else "over"


def _choice(host: Host, box: GameBox) -> GameChoice:
    layers = (
        each.get(box.name, {}) for each in (host.venue.settings, host.memory.options, host.table.options)
    )
    values = options.in_force(box, (*host.table.players, *host.memory.last_players), *layers)
    offered = tuple(
        OptionView(
            option.name, option.label, values[option.name], option.choices, options.is_personal(option)
        )
        for option in box.options
    )
    own = {key: value for key, value in values.items() if ":" in key}
    return GameChoice(box.name, box.title, box.seats[0], box.seats[-1], offered, own)


def _prompt(host: Host) -> PromptView | None:
    how = asking.open_form(host)
    replies = (name if ME in how.choices else words[0] for name, words in how.choices.items() if name != ME)
    return PromptView(how.kind, host.prompt.words.text, tuple(replies)) if host.prompt else None


def _ruling(host: Host) -> RulingView | None:
    for ruling in ledger.rulings(host)[-1:]:
        attempt = ruling.attempt
        certain = attempt.certain or bool(ruling.latest.claimants)
        return RulingView(
            ruling.id,
            speaking.polite(host, attempt.verdict.heard),
            attempt.verdict.kind,
            attempt.player,
            corrections.open_to(host, ruling),
            replays=ruling.counts and ruling.race and certain,
        )
    return None


def _standing(score: Mapping[str, object]) -> dict[str, int]:
    """The numbers in a `score` event, whatever the game calls them."""
    standing = {}
    for label, value in score.items():
        entries = value.items() if isinstance(value, Mapping) else [(label, value)]
        standing.update({str(name): number for name, number in entries if isinstance(number, int)})
    return standing
