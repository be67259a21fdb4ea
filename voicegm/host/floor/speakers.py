"""Finds out whose an attempt is, where that matters, and hands it to the game."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import WhoSaid
from voicegm.host.floor.said import Said
from voicegm.host.lobby import regulars
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host


def barred(host: Host, player: str | None) -> str:
    return host.rules.barred(host.current.state, player) if player else ""


def credit(host: Host, said: Said) -> None:
    """Only a winning answer in a race needs a name."""
    opening = host.opening
    race = opening is not None and opening.player is None
    # A guess from the voice never locks anyone out: the host asks instead.
    doubtful = said.player is None or (not said.certain and barred(host, said.player))
    if race and said.verdict.kind == "accept" and doubtful:
        _ask_who(host, said)
        return
    if said.verdict.player:
        regulars.learn(host, said.verdict.player, said.voice)
    ledger.play_attempt(host, said if race else replace(said, player=said.speaker))


def _ask_who(host: Host, said: Said) -> None:
    answer = said.verdict.answer
    others_spoke = host.floor.turns or any(
        r.opening == host.opening and r.id != said.ruling for r in ledger.rulings(host)
    )
    words = speaking.words(host, "who_said" if others_spoke and answer else "who", answer=answer)
    asking.ask(host, WhoSaid(ledger.hold(host, said)), words)


def identified(host: Host, said: Said, named: Sequence[str]) -> None:
    free = tuple(player for player in named if not barred(host, player))
    if named and not free:
        ledger.hold(
            host, replace(said, verdict=replace(said.verdict, kind="reject"), player=named[0], certain=True)
        )
        speaking.say(host, "barred", reason=barred(host, named[0]))
    elif len(free) == 1:
        regulars.learn(host, free[0], said.voice)
        ledger.play_attempt(host, replace(said, player=free[0], certain=True))
    else:
        ledger.play_attempt(host, replace(said, player=None, certain=False), claimants=free)
