"""Taking the players' names, a shout from each to learn their voices, and the opening offer."""

from collections.abc import Sequence

from voicegm.core.game import GameBox
from voicegm.core.wordings import listed
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import NextName, OfferLesson, VoiceCheck
from voicegm.host.floor.said import Said
from voicegm.host.lobby import options, regulars, screens, table
from voicegm.host.requests import house_rules
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.introductions import newcomers_in
from voicegm.interpret.names import find_player, player_called, usable
from voicegm.interpret.replies import NEW_NAMES
from voicegm.language.rude import is_rude_name

_ENOUGH_SECONDS = 4.0
"""Of a player's voice. With more on file, the voice check is left out."""


def take(host: Host, seated: Sequence[str]) -> None:
    """Those who are `seated` need not give their names."""
    table.seat(host, seated[: _box(host).seats[-1]])
    _ask(host, "second_name" if seated else "first_name", voiced=False, names=listed(seated))


def name_given(host: Host, said: Said | None, *, voiced: bool) -> None:
    box, choice = _box(host), said.verdict.answer if said else None
    voiced = voiced or bool(said and said.voice)
    seated = seat(host, said) if said and choice == NEW_NAMES else []
    players = host.table.players
    if choice == "wrong_name":
        table.seat(host, players[:-1])
        _ask(host, "name_dropped", voiced=voiced)
    elif choice == NEW_NAMES and len(players) < box.seats[-1]:
        line = "name_again" if not seated else "second_name" if len(seated) == len(players) else "next_name"
        _ask(host, line, voiced=voiced, names=listed(seated))
    elif len(players) < box.seats[0]:
        _ask(
            host, "too_few" if players else "first_name", voiced=voiced, title=box.title, fewest=box.seats[0]
        )
    else:
        if choice == NEW_NAMES:
            speaking.say(host, "table_full")
        strangers = [player for player in players if not _known(host, player)]
        _check_voices(host, strangers if voiced and len(players) > 1 else (), "voice_check")


def seat(host: Host, said: Said) -> list[str]:
    """Seat those who were introduced."""
    newcomers, seated = newcomers_in(said.verdict.heard), []
    for newcomer in newcomers:
        if player := seat_one(host, newcomer.name):
            seated.append(player)
            if newcomer.age and newcomer.age <= house_rules.OLDEST_LITTLE_ONE:
                house_rules.ease(host, player, newcomer.age)
    if seated and len(newcomers) == 1:
        regulars.learn(host, seated[0], said.voice)
    return seated


def seat_one(host: Host, name: str) -> str | None:
    """The player, as a regular spells it. The host says why if there is no seat for them."""
    players, box = host.table.players, host.box
    if not usable(name) or is_rude_name(name):
        speaking.say(host, "name_unfit")
    elif find_player(name, players):
        speaking.say(host, "name_taken", name=name)
    elif len(players) >= (
        box.seats[-1] if box else max(each.seats[-1] for each in host.venue.games.values())
    ):
        speaking.say(host, "no_seat", name=name)
    else:
        regular = player_called(name, tuple(host.memory.regulars))
        table.seat(host, (*players, regular if regular and regular not in players else name))
        return host.table.players[-1]
    return None


def voice_given(host: Host, players: Sequence[str], said: Said | None) -> None:
    """Silence ends the check."""
    if said:
        regulars.learn(host, players[0], said.voice)
    _check_voices(host, players[1:] if said else (), "voice_next")


def offer_lesson(host: Host) -> None:
    """Options that the table chose another day are read out first, so that they surprise nobody."""
    box = _box(host)
    ledger.reset(host)
    regulars.note_players(host)
    if recalled := table.recall_rules(host, box):
        speaking.say(
            host, "house_rules", rules=options.describe_all(box, recalled, table.in_force(host, box))
        )
    asking.ask(host, OfferLesson(), speaking.pick(host, box.lines, "offer", {}))
    screens.ask_about_sight(host)


def _check_voices(host: Host, players: Sequence[str], line: str) -> None:
    """Shouting changes a voice, so each player gives a shout."""
    if players:
        asking.ask(host, VoiceCheck(tuple(players)), speaking.words(host, line, name=players[0]))
    else:
        offer_lesson(host)


def _known(host: Host, player: str) -> bool:
    return sum(voice.seconds for voice in regulars.prints_of(host, player)) >= _ENOUGH_SECONDS


def _ask(host: Host, line: str, *, voiced: bool, **slots: object) -> None:
    asking.ask(host, NextName(voiced), speaking.words(host, line, **slots))


def _box(host: Host) -> GameBox:
    assert host.box is not None, "the roll call follows the choice of a game"
    return host.box
