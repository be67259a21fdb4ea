"""Starting a game, sending it moves, and taking it back to an earlier state."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.core.game import GameBox
from voicegm.core.memory import Entry, Opened
from voicegm.core.moves import Changed, Move, Setup
from voicegm.core.script import Interrupt, Item, Line, Sound
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import InRound
from voicegm.host.floor import turns
from voicegm.host.lobby import regulars, table
from voicegm.host.match.clock import restored
from voicegm.host.script import speaking
from voicegm.host.state import Host, Match, Saves


def begin(host: Host, box: GameBox, opened: Opened, setup: Setup) -> None:
    host.dealt = box.rules(opened.deck)
    first, script = host.rules.start(setup)
    host.match, host.saves = Match(opened, replace(setup, seen=()), first), Saves(writing=host.saves.writing)
    host.publish("game_start", game=box.name, players=setup.players)
    speaking.drop_script(host)
    _enqueue(host, script)
    speaking.prepare_stock(host, box.lines)


def play(host: Host, move: Move, *, asked: bool = False) -> bool:
    """Step the game, and say whether that changed it."""
    before = host.current.state
    after, script = host.rules.step(before, move)
    if changed := bool(after != before):
        host.match = replace(host.current, state=after, unsaved=True)
    if asked and not changed and all(isinstance(item, Line | Sound) for item in script):
        speaking.aside(host, script, asked=True)
    else:
        _enqueue(host, script, asked=asked)
    return changed


def _enqueue(host: Host, script: Sequence[Item], *, asked: bool = False) -> None:
    if Interrupt() in script:
        speaking.drop_script(host)
        asking.withdraw(host, InRound)
    speaking.extend_script(host, (item for item in script if item != Interrupt()), asked=asked)


def clear(host: Host) -> None:
    """Drop everything that was still to be said, asked or judged."""
    speaking.give_way(host)
    speaking.drop_script(host)
    asking.withdraw(host)
    turns.clear(host)


def update_setup(host: Host) -> None:
    """Tell the game if players, options or the screen have changed."""
    if host.in_play and (setup := table.setup(host)) != host.current.setup:
        score = host.score
        host.match = replace(host.current, setup=setup, unsaved=True)
        play(host, Changed(setup))
        if host.score != score:
            report_score(host)


def rewind(host: Host, entry: Entry) -> None:
    """Go back to just before an entry. The caller gets play going again."""
    match = host.current
    if match.winners is not None:
        regulars.count_game(host, match.setup.players, match.winners, -1)
    clear(host)
    host.match = replace(
        match,
        state=host.rules.rewind(entry.state, match.state),
        setup=entry.setup or match.setup,
        clock=restored(entry.seconds_left, entry.warning),
        winners=None,
        unsaved=True,
    )


def catch_up(host: Host) -> None:
    """Give a rewound game today's seats and rules in silence, unless that would close what is open."""
    setup, opening = table.setup(host), host.opening
    if opening and setup != host.current.setup:
        state, _ = host.rules.step(host.current.state, Changed(setup))
        if (after := host.rules.opening(state)) and after.key == opening.key:
            host.match = replace(host.current, state=state, setup=setup)


def took_part(host: Host) -> None:
    if host.match:
        host.match = replace(host.match, spoken=True)


def report_score(host: Host) -> None:
    if host.match:
        host.match = replace(host.match, score_due=True)


def end_round(host: Host) -> None:
    match = host.current
    host.publish("score", **host.score)
    quiet = 0 if match.spoken else match.quiet_rounds + 1
    host.match = replace(match, quiet_rounds=quiet, spoken=False, between_rounds=True)


def start_round(host: Host) -> None:
    host.match = replace(host.current, between_rounds=False)


def end(host: Host, winners: tuple[str, ...]) -> None:
    host.match = replace(host.current, winners=winners, clock=None, unsaved=True)
    host.publish("game_over", winners=winners)
    regulars.count_game(host, host.current.setup.players, winners)
