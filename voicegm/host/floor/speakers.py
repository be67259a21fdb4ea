"""Finds out whose an attempt is, where that matters, and hands it to the game."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.core.wordings import listed
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import WhoSaid
from voicegm.host.floor import voices
from voicegm.host.floor.said import Said
from voicegm.host.lobby import regulars
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host

_ONE_OF_TWO = 0.9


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
        regulars.learn(host, said.verdict.player, None if said.mixed else said.voice)
    ledger.play_attempt(host, said if race else replace(said, player=said.speaker))


def _ask_who(host: Host, said: Said) -> None:
    answer, pair = said.verdict.answer, _likely_pair(host, said)
    others_spoke = host.floor.turns or any(
        r.opening == host.opening and r.id != said.ruling for r in ledger.rulings(host)
    )
    if said.mixed:
        line = "first_of_two" if pair else "all_at_once"
    elif others_spoke and answer:
        line = "who_said_of_two" if pair else "who_said"
    else:
        line = "one_of_two" if pair else "who"
    words = speaking.words(host, line, answer=answer, names=listed(pair, "or"))
    asking.ask(host, WhoSaid(ledger.hold(host, said)), words)


def _likely_pair(host: Host, said: Said) -> list[str]:
    """In the order of the table. At a table of two, that would say nothing."""
    known = {player: regulars.prints_of(host, player) for player in host.table.players}
    (likely,) = voices.chances([said.voice], known)
    pair = [player for player in list(likely)[:2] if not barred(host, player)]
    if len(known) > len(pair) == 2 and sum(likely[player] for player in pair) >= _ONE_OF_TWO:
        return [player for player in known if player in pair]
    return []


def identified(host: Host, said: Said, named: Sequence[str]) -> None:
    free = tuple(player for player in named if not barred(host, player))
    if named and not free:
        ledger.hold(
            host, replace(said, verdict=replace(said.verdict, kind="reject"), player=named[0], certain=True)
        )
        speaking.say(host, "barred", reason=barred(host, named[0]))
    elif len(free) == 1:
        regulars.learn(host, free[0], None if said.mixed else said.voice)
        ledger.play_attempt(host, replace(said, player=free[0], certain=True))
    else:
        ledger.play_attempt(host, replace(said, player=None, certain=False), claimants=free)
