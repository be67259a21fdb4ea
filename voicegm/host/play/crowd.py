"""Asks the table to sort out answers that overlapped on one microphone."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.host.dialogue.questions import RepeatWord, WhoWasFirst
from voicegm.host.dialogue.said import Said
from voicegm.host.play import attempts
from voicegm.host.state import Host
from voicegm.host.table import regulars


def first_named(host: Host, asked: tuple[str, ...], named: Sequence[str]) -> None:
    """Only that player repeats their word. Without a name the race goes on."""
    player = next(iter(named), None)
    if player is None or player in asked:
        host.say("shout_again")
    elif reason := host.current.barred(player):
        host.say("barred", reason=reason)
        _ask_next(host, (*asked, player))
    else:
        host.ask(RepeatWord(Said.unheard(player), asked), "your_word", name=player)


def word_repeated(host: Host, question: RepeatWord, reply: Said | None) -> None:
    player = question.said.player or ""
    if reply is None:
        host.say("shout_again")
        return
    if reply.speaker in (None, player):
        host.memory = regulars.with_voice(host.memory, player, reply.voice)
    # This question waits under whatever the word leads to, and goes with the round if the word wins.
    _ask_next(host, (*question.asked, player))
    attempts.settle(host, replace(reply, player=reply.speaker or player, certain=True))


def _ask_next(host: Host, asked: tuple[str, ...]) -> None:
    if any(player not in asked and not host.current.barred(player) for player in host.table.players):
        host.ask(WhoWasFirst(asked), "who_next")
