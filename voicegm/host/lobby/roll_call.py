"""Taking the players' names."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.core.game import GameBox
from voicegm.core.wordings import listed
from voicegm.host.dialogue.questions import NextName
from voicegm.host.dialogue.said import Said
from voicegm.host.lobby import seating, starting, voice_check
from voicegm.host.state import Host
from voicegm.host.table import regulars
from voicegm.interpret.names import find_player
from voicegm.interpret.replies import NEW_NAMES


def take(host: Host, box: GameBox, seated: Sequence[str]) -> None:
    """Those who are `seated` need not give their names."""
    host.table = replace(host.table, players=tuple(seated[: box.seats[-1]]))
    host.ask(NextName(), "second_name" if seated else "first_name", names=listed(seated))


def name_given(host: Host, box: GameBox, asked: NextName, said: Said | None) -> None:
    choice, question = said and said.verdict.answer, NextName(asked.spoken + bool(said and said.voice))
    seated = seating.introduce(host, said) if said and choice == NEW_NAMES else []
    players = host.table.players
    if choice == "wrong_name":
        host.table = replace(host.table, players=players[:-1])
        known = (*host.table.known, *host.memory.last_players)
        misheard = [name for name in players[-1:] if not find_player(name, known)]
        host.memory = regulars.without(host.memory, misheard)
        host.ask(question, "name_dropped")
    elif choice == NEW_NAMES and len(players) < box.seats[-1]:
        line = "name_again" if not seated else "second_name" if len(seated) == len(players) else "next_name"
        host.ask(question, line, names=listed(seated))
    elif len(players) < box.seats[0]:
        host.ask(question, "too_few" if players else "first_name", title=box.title, fewest=box.seats[0])
        if said is None:
            host.dialogue = host.dialogue.waiting_quietly()
    else:
        if choice == NEW_NAMES:
            host.say("table_full")
        if question.spoken and len(players) > 1:
            voice_check.at_roll_call(host)
        if not host.prompt:
            starting.offer_lesson(host, box)
