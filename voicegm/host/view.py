"""What screens may show of the host's state."""

from collections.abc import Mapping

from voicegm.core.game import GameBox
from voicegm.core.options import owner_of
from voicegm.core.view import (
    ClockView,
    GameChoice,
    OptionView,
    PromptView,
    RulingView,
    SavedView,
    Stage,
    TableView,
)
from voicegm.host.lobby import options
from voicegm.host.match.ledger import Ruling
from voicegm.host.state import Asleep, Host, Over
from voicegm.host.table import regulars


def view(host: Host, now: float) -> TableView:
    match, table, entries, how = host.match, host.table, host.ledger.entries, host.form
    clock = match.clock if match and host.venue.timed else None
    rulings = tuple(
        _ruling(each, host.polite(each.attempt.verdict.heard)) for each in host.ledger.rulings(match)
    )
    return TableView(
        stage=_stage(host),
        games=tuple(_choice(host, each) for each in host.venue.games.values()),
        players=table.players,
        game=table.game,
        board=match.rules.view(match.state) if match else None,
        options=host.setup.options,
        captions=host.speech.captions,
        heard=host.ledger.heard,
        prompt=PromptView(how.kind, host.prompt.words.text, how.replies) if host.prompt else None,
        clock=ClockView(clock.shown(now), clock.seconds, clock.since is not None) if clock else None,
        standing=_standing(match.score) if match else {},
        winners=host.phase.winners if isinstance(host.phase, Over) else (),
        series=table.series,
        trouble=host.pause.unsaved or host.pause.deaf,
        undo=entries[-1].id if entries else None,
        listening=host.listening.focuses[-1].id,
        last_players=host.memory.last_players,
        rulings=rulings,
        saved=tuple(SavedView(opened.game, each.setup.players) for opened, each in host.saves.unfinished),
        animals=regulars.animals(host.memory, table.players),
    )


def _stage(host: Host) -> Stage:
    if host.match is None:
        return "asleep" if isinstance(host.phase, Asleep) else "lobby"
    return "paused" if host.pause else "playing" if host.in_play else "over"


def _choice(host: Host, box: GameBox) -> GameChoice:
    table, decks = host.table, host.venue.deck_choices(box.name)
    owners = filter(None, map(owner_of, (*table.chosen(box.name), *host.venue.settings.get(box.name, {}))))
    values = host.options(box, (*table.players, *host.memory.last_players, *owners))
    offered = tuple(
        OptionView(o.name, o.label, values[o.name], o.choices, options.is_personal(o), o.about, o.default)
        for o in box.options
    )
    own = {key: value for key, value in values.items() if owner_of(key)}
    deck = (host.deck(box.name) or decks[0].name) if decks else ""
    return GameChoice(box.name, box.title, box.seats[0], box.seats[-1], offered, own, decks, deck)


def _ruling(ruling: Ruling, text: str) -> RulingView:
    attempt = ruling.attempt
    replays = ruling.counts and ruling.race and bool(ruling.holders) and attempt.player is not None
    return RulingView(ruling.id, text, attempt.verdict.kind, attempt.player, ruling.corrections, replays)


def _standing(score: Mapping[str, object]) -> dict[str, int]:
    """The numbers in a `score` event, whatever the game calls them."""
    standing = {}
    for label, value in score.items():
        entries = value.items() if isinstance(value, Mapping) else [(label, value)]
        standing.update({str(name): number for name, number in entries if isinstance(number, int)})
    return standing
