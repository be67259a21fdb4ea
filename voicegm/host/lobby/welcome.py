"""Waking, choosing the game and its players, and going back to sleep."""

from dataclasses import replace

from voicegm.core.effects import Signal
from voicegm.core.errors import UserError
from voicegm.core.events import Arranged
from voicegm.core.game import GameBox
from voicegm.core.memory import Saved
from voicegm.core.options import owner_of
from voicegm.core.wordings import listed
from voicegm.host.dialogue.questions import OfferResume
from voicegm.host.lobby import options, roll_call, seating, starting
from voicegm.host.play import playing, saving
from voicegm.host.state import Asleep, Host, Leaving, Lobby
from voicegm.host.table import regulars
from voicegm.interpret.names import check_players


def wake(host: Host) -> None:
    saving.shelve(host)
    host.speech, host.memory = host.speech.giving_way(), regulars.new_sitting(host.memory)
    host.emit(Signal("wake"))
    host.publish("wake")
    host.say("awake")
    greet(host)


def greet(host: Host) -> None:
    """Offer the latest unfinished game, or else go on to the choice of a game."""
    if saved := saving.unfinished(host.saves, host.table.game):
        host.first_time(f"resume {saved[0].game}")
        offer_to_resume(host, saved)
    else:
        choose_game(host, host.table.game)


def offer_to_resume(host: Host, saved: Saved) -> None:
    game, players = saved[0].game, listed(saved[1].setup.players)
    host.ask(OfferResume(game), "offer_resume", title=host.venue.games[game].title, players=players)


def choose_game(host: Host, game: str | None) -> None:
    """With no game, the host asks for one. It offers a game's unfinished one once in a sitting."""
    host.table = replace(host.table, game=game)
    if (box := host.box) is None:
        starting.ask_which_game(host)
    elif (saved := saving.unfinished(host.saves, game)) and host.first_time(f"resume {game}"):
        offer_to_resume(host, saved)
    else:
        _choose_players(host, box)


def _choose_players(host: Host, box: GameBox) -> None:
    players, here = host.table.players, _certainly_here(host)
    if set(players) <= set(here):
        players = tuple(dict.fromkeys((*host.memory.last_players, *players)))
    if len(players) in box.seats and not set(players) <= set(here):
        host.table = replace(host.table, players=players)
        seating.offer_players(host, players)
    else:
        roll_call.take(host, box, here)


def _certainly_here(host: Host) -> list[str]:
    arrived = host.phase.arrived if isinstance(host.phase, Lobby) else ()
    return list(dict.fromkeys((*(p for p in arrived if p in host.table.players), *host.table.phones)))


def players_offered(host: Host, box: GameBox, offered: tuple[str, ...], *, accepted: bool) -> None:
    players, here = host.table.players, _certainly_here(host)
    if accepted:
        starting.offer_lesson(host, box)
    else:
        host.table = replace(host.table, series={})
        roll_call.take(host, box, [player for player in players if player not in offered or player in here])


def to_lobby(host: Host, game: str | None) -> None:
    """Leave the match for another game. One that has just been left is not offered again."""
    if host.in_play:
        host.first_time(f"resume {host.table.game}")
    if host.match:
        saving.shelve(host)
    host.dialogue = host.dialogue.without()
    choose_game(host, game)


def arrange(host: Host, arranged: Arranged) -> None:
    """Start a game that was set up on the screen, and remember how."""
    box, players = host.venue.games.get(arranged.game), arranged.players
    if box is None:
        host.say("unknown_game")
        return
    try:
        check_players(players, box)
        chosen = {key: options.check(box, key, value) for key, value in arranged.options.items()}
    except UserError as error:
        host.say("refused", reason=error)
        return
    saving.shelve(host)
    table, host.speech = host.table, host.speech.giving_way()
    series, unread = table.series if players == table.players else {}, {**table.unread, box.name: ()}
    deck = arranged.deck or table.deck
    host.table = replace(table, game=box.name, players=players, series=series, deck=deck, unread=unread)
    before = host.options(box, players)
    playing.choose(host, {key: value for key, value in chosen.items() if value != before.get(key)})
    now = host.options(box, players)
    playing.choose(host, {k: None for k in now if owner_of(k) and now[k] == now[k.partition(":")[0]]})
    starting.begin(host, box, quick=True)


def leave(host: Host) -> None:
    """Save, say goodbye, and then sleep or exit."""
    saved = host.in_play and not host.saves.forgone
    host.speech = host.speech.giving_way()
    if host.venue.shelf:
        host.emit(Signal("sleep"))
        host.say("sleeping_saved" if saved else "sleeping")
    else:
        host.say("goodbye_saved" if saved else "goodbye")
    saving.shelve(host)
    host.phase = Asleep() if host.venue.shelf else Leaving()
    if host.venue.shelf:
        host.table = replace(host.table, game=None, players=(), deck=None, series={}, can_see=None, told=())
