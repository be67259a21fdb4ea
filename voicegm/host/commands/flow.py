"""Commands that move play on, hold it or end it."""

from dataclasses import replace

from voicegm.core.memory import EntryKind
from voicegm.host.commands import clarifying
from voicegm.host.dialogue.questions import Attention, ChooseGame, InRound, OfferResume, SamePlayers
from voicegm.host.dialogue.said import PendingCommand
from voicegm.host.lobby import starting, welcome
from voicegm.host.play import pause, playing, saving
from voicegm.host.state import Host


def game_move(host: Host, pending: PendingCommand, kind: EntryKind = "play") -> None:
    if host.pause:
        host.dialogue = host.dialogue.repeating()
    elif not host.in_play:
        host.say("no_game")
    else:
        playing.play_and_enter(host, pending.command, kind, asked=True)


def pass_on(host: Host, pending: PendingCommand) -> None:
    """Give up the open question or part, or else the host's own question."""
    if host.prompt and not host.pause and not (isinstance(host.question, InRound) and host.opening):
        host.dialogue = host.dialogue.answered(None)
    else:
        game_move(host, pending, "lapse")


def give_up(host: Host, pending: PendingCommand) -> None:
    """One player leaves the race, so the game must be told who."""
    opening = host.opening
    if opening is None:
        pass_on(host, pending)
    elif player := clarifying.player_for(host, pending, "who", pending.command.speaker or opening.player):
        game_move(host, pending.about(player), "lapse")


def attention(host: Host, _: PendingCommand | None = None, line: str = "attention") -> None:
    """Someone said "game master", and nothing clear after it. Everything is held for their command."""
    host.dialogue, host.speech = host.dialogue.without(Attention), host.speech.hushed()
    host.ask(Attention(), line)


def resume(host: Host, pending: PendingCommand) -> None:
    """End a pause or, while the table is choosing what to play, take up an unfinished game."""
    named = pending.command.value
    choosing = isinstance(host.question, OfferResume | ChooseGame | SamePlayers) or (
        named and not host.in_play
    )
    if host.pause:
        pause.end(host)
    elif choosing and (saved := saving.unfinished(host.saves, str(named) if named else host.table.game)):
        saving.resume(host, saved)
    else:
        host.say("not_paused")


def quit_game(host: Host, pending: PendingCommand) -> None:
    if not host.in_play or clarifying.confirmed(host, pending, "confirm_quit"):
        welcome.leave(host)


def new_game(host: Host, pending: PendingCommand) -> None:
    others = [game for game in host.venue.games if game != host.table.game]
    wanted = others[0] if pending.command.name == "other_game" and len(others) == 1 else None
    if _may_leave(host, pending):
        welcome.to_lobby(host, wanted)


def _may_leave(host: Host, pending: PendingCommand) -> bool:
    return not host.in_play or (
        clarifying.allowed(host, pending)
        and clarifying.confirmed(host, pending.with_yes(clarifying.ALLOWED), "confirm_new_game")
    )


def choose_deck(host: Host, _: PendingCommand, name: str) -> None:
    """The deck is used from the next game on."""
    deck = next((deck for deck in host.venue.deck_choices(None) if deck.name == name), None)
    host.table = replace(host.table, deck=deck.name if deck else host.table.deck)
    host.say("deck_chosen" if deck else "unknown_command", title=deck and deck.title)


def play_quiz(host: Host, pending: PendingCommand) -> None:
    """A table that is already playing starts the quiz at once."""
    title = pending.command.value
    found = [(game, deck) for game in host.venue.decks for deck in host.venue.deck_choices(game)]
    found = [(game, deck) for game, deck in found if deck.own and deck.title == title]
    if not found:
        host.say("unknown_command")
    elif _may_leave(host, pending):
        game, deck = found[0]
        box, seated = host.venue.games[game], host.match is not None
        host.table = replace(host.table, game=game, deck=deck.name)
        host.first_time(f"resume {game}")
        host.say("quiz_chosen", title=title)
        if seated and len(host.table.players) in box.seats:
            saving.shelve(host)
            starting.begin(host, box, quick=True)
        else:
            welcome.to_lobby(host, game)
