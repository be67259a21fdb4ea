"""Asks the table to sort out answers that overlapped on one microphone."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import RepeatWord, WhoWasFirst
from voicegm.host.floor import speakers
from voicegm.host.floor.said import Said
from voicegm.host.lobby import regulars
from voicegm.host.match import playing
from voicegm.host.rulings import attempts
from voicegm.host.script import speaking
from voicegm.host.state import Host


def ask_who_was_first(host: Host, refused: str) -> None:
    """`refused` is the miss that came before those who are asked about, if there was one."""
    playing.took_part(host)
    line = "who_after" if refused else "all_at_once"
    asking.ask(host, WhoWasFirst(), speaking.words(host, line, answer=speaking.polite(host, refused)))


def first_named(host: Host, asked: tuple[str, ...], named: Sequence[str]) -> None:
    """Only that player repeats their word. Without a name the race goes on."""
    player = next(iter(named), None)
    if player is None or player in asked:
        speaking.say(host, "shout_again")
    elif reason := speakers.barred(host, player):
        speaking.say(host, "barred", reason=reason)
        _ask_next(host, (*asked, player))
    else:
        unheard = Said.unheard(player)
        asking.ask(host, RepeatWord(unheard, asked), speaking.words(host, "your_word", name=player))


def word_repeated(host: Host, question: RepeatWord, reply: Said | None) -> None:
    player = question.said.player or ""
    if reply is None and not question.second:
        asking.ask(host, replace(question, second=True), speaking.words(host, "your_word_again", name=player))
    elif reply is None:
        speaking.say(host, "shout_again")
    else:
        if reply.speaker in (None, player):
            regulars.learn(host, player, reply.voice)
        # It waits under whatever this word leads to, and goes with the round if the word wins.
        _ask_next(host, (*question.asked, player))
        attempts.settle(host, replace(reply, player=reply.speaker or player, certain=True))


def _ask_next(host: Host, asked: tuple[str, ...]) -> None:
    if any(player not in asked and not speakers.barred(host, player) for player in host.table.players):
        asking.ask(host, WhoWasFirst(asked), speaking.words(host, "who_next"))
