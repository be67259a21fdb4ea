"""Between games: which game, who plays, and "Again?"."""

from dataclasses import replace

from voicegm.core.effects import Signal
from voicegm.core.errors import UserError
from voicegm.core.events import Arranged
from voicegm.core.memory import Opened
from voicegm.core.wordings import listed
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import ChooseGame, OfferResume, PlayAgain, SamePlayers
from voicegm.host.lobby import options, regulars, roll_call, table
from voicegm.host.match import pause, playing, saving
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.names import check_players


def wake(host: Host) -> None:
    playing.clear(host)
    pause.forget(host)
    host.table, host.memory = replace(host.table, asleep=False), regulars.new_sitting(host.memory)
    host.emit(Signal("wake"))
    host.publish("wake")
    speaking.say(host, "awake")
    welcome(host)


def welcome(host: Host) -> None:
    shelved = host.saves.shelved
    if shelved and host.table.game in (None, shelved[0].game):
        title, players = host.venue.games[shelved[0].game].title, listed(shelved[1].setup.players)
        asking.ask(host, OfferResume(), speaking.words(host, "offer_resume", title=title, players=players))
    else:
        game_chosen(host, host.table.game)


def resume_offered(host: Host, *, accepted: bool) -> None:
    if accepted and host.saves.shelved:
        saving.resume(host, *host.saves.shelved)
    else:
        saving.keep_within_reach(host, None)
        welcome(host)


def game_chosen(host: Host, game: str | None) -> None:
    """With no game, the host asks for one."""
    host.table = replace(host.table, game=game)
    players, phones = host.table.players, host.table.phones
    if set(players) <= set(phones) and host.memory.last_players:
        players = tuple(dict.fromkeys((*host.memory.last_players, *players)))
    if host.box is None:
        titles = " Or, ".join(box.title for box in host.venue.games.values())
        asking.ask(host, ChooseGame(), speaking.words(host, "which_game", titles=titles))
    elif len(players) in host.box.seats and not set(players) <= set(phones):
        table.seat(host, players)
        _offer_players(host, players)
    else:
        roll_call.take(host, phones)


def _offer_players(host: Host, offered: tuple[str, ...]) -> None:
    line = "same_players" if host.table.players == offered else "these_players"
    asking.ask(host, SamePlayers(offered), speaking.words(host, line, players=listed(host.table.players)))


def seats_changed(host: Host) -> None:
    """An offer of the same players is made again, with the players as they are now."""
    if isinstance(question := host.question, SamePlayers):
        asking.withdraw(host, SamePlayers)
        _offer_players(host, question.offered)


def players_offered(host: Host, offered: tuple[str, ...], *, accepted: bool) -> None:
    if accepted:
        roll_call.offer_lesson(host)
    else:
        host.table = replace(host.table, series={})
        roll_call.take(host, [p for p in host.table.players if p not in offered or p in host.table.phones])


def arrange(host: Host, arranged: Arranged) -> None:
    """Start a game that was set up on the screen, and remember how."""
    box = host.venue.games.get(arranged.game)
    try:
        if box is None:
            raise UserError("I don't know that game.")
        if host.in_play:
            raise UserError("A game is being played. Leave it first.")
        check_players(arranged.players, box)
        chosen = {key: options.check(box, key, value) for key, value in arranged.options.items()}
    except UserError as error:
        speaking.say(host, "refused", reason=error)
        return
    saving.shelve(host)
    series = host.table.series if arranged.players == host.table.players else {}
    host.table = replace(host.table, asleep=False, game=box.name, players=arranged.players, series=series)
    table.recall_rules(host, box)
    before = table.in_force(host, box)
    table.choose(host, {key: value for key, value in chosen.items() if value != before.get(key)})
    now = table.in_force(host, box)
    table.choose(host, {key: None for key in now if ":" in key and now[key] == now[key.partition(":")[0]]})
    begin(host, quick=True)


def begin(host: Host, *, teach: bool = False, quick: bool = False) -> None:
    box, seed = host.box, host.table.seed
    assert box is not None, "a game has been chosen"
    if little := table.recall_rules(host, box, only_little=True):
        speaking.say(host, "still_easier", names=listed([key.partition(":")[2] for key in little]))
    deck = host.venue.endless(seed) if host.table.endless else host.venue.deck
    setup = replace(
        table.setup(host), seed=seed, teach=teach, quick=quick, seen=host.table.seen.get(box.name, ())
    )
    host.table = replace(host.table, seed=seed + 1)
    regulars.note_players(host)
    ledger.reset(host)
    playing.begin(host, box, Opened(box.name, seed, deck), setup)


def finish(host: Host, winners: tuple[str, ...]) -> None:
    earlier_games = any(host.table.series.values())
    playing.end(host, winners)
    if earlier_games:
        speaking.say(host, "series", tally=regulars.tally(host.table.series))
    asking.ask(host, PlayAgain(), speaking.words(host, "again"))
