"""Rules on an attempt, first asking the table about any doubt, and about whose it was."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicegm.core.effects import Publish, Signal
from voicegm.core.memory import WordRuling
from voicegm.core.moves import Disputed
from voicegm.core.verdict import Doubt, Verdict
from voicegm.core.view import HeardView
from voicegm.core.wordings import listed
from voicegm.host.dialogue.questions import ConfirmWord, RuleOnWord, SayAgain, WhoSaid
from voicegm.host.dialogue.said import Said
from voicegm.host.floor import voices
from voicegm.host.play import playing
from voicegm.host.play.focus import attempt_rule
from voicegm.host.script.speech import phrase
from voicegm.host.state import Host
from voicegm.host.table import regulars

_ONE_OF_TWO = 0.9
"""The chance that the winner is one of two players, at which the host names only those."""
_ASKED_AS: Mapping[str, type[RuleOnWord | SayAgain | ConfirmWord]] = {
    "ruling": RuleOnWord,
    "narrow": SayAgain,
    "confirm": ConfirmWord,
}


def announce(host: Host, verdict: Verdict, player: str | None) -> None:
    heard, cues = host.polite(verdict.heard), host.venue.games[host.current.opened.game].cues
    if cue := cues.get(verdict.kind, "ask" if verdict.kind == "ask" else None):
        playing.once_saved(host, Signal(cue))
    details = {**host.round_field, "verdict": verdict.kind, "heard": heard, "player": player}
    playing.once_saved(host, Publish("verdict", details))
    host.ledger = replace(host.ledger, heard=HeardView(host.next_id(), heard, verdict.kind, player))


def settle(host: Host, said: Said) -> None:
    """Rule on an attempt at the open question or part."""
    verdict = said.verdict
    playing.took_part(host)
    if said.speaker and said.speaker not in host.table.players:
        host.say("barred", reason=phrase("not_playing", name=said.speaker))
    elif reason := host.current.barred(said.speaker):
        refused = Verdict("reject", verdict.heard, reason, verdict.answer)
        announce(host, refused, said.player)
        playing.hold(host, replace(said, verdict=refused))
        host.say("barred", reason=reason)
    else:
        announce(host, verdict, said.player)
        if verdict.doubt and not verdict.doubt.deferred:
            _ask_about(host, playing.hold(host, said), verdict.doubt)
        elif verdict.doubt or verdict.kind != "ask":
            _credit(host, said)


def _ask_about(host: Host, said: Said, doubt: Doubt) -> None:
    if doubt.kind == "repeat":
        host.ask(SayAgain(said), "your_word" if said.speaker else "say_again", name=said.speaker)
    else:
        host.ask(_ASKED_AS[doubt.kind](said), "as_before", question=doubt.question)


def _credit(host: Host, said: Said) -> None:
    """Only a winning answer in a race needs a name."""
    opening = host.opening
    race = opening is not None and opening.player is None
    # A guess from the voice never locks anyone out: the host asks instead.
    doubtful = said.player is None or (not said.certain and host.current.barred(said.player))
    if race and said.verdict.kind == "accept" and doubtful:
        _ask_who(host, said)
        return
    if said.verdict.player:
        host.memory = regulars.with_voice(host.memory, said.verdict.player, said.clean_voice)
    _play(host, said if race else replace(said, player=said.speaker))


def _play(host: Host, said: Said, claimants: tuple[str, ...] = ()) -> None:
    playing.enter(host, said, replace(playing.next_entry(host, "play"), claimants=claimants))
    playing.play(host, Disputed(said.attempt.verdict, claimants) if claimants else said.attempt)


def _ask_who(host: Host, said: Said) -> None:
    match, answer = host.current, said.verdict.answer
    (likely,) = voices.chances([said.voice], regulars.prints(host.memory, host.table.players))
    two = [player for player in list(likely)[:2] if not match.barred(player)]
    # At a table of two, naming both would say nothing.
    narrowed = len(host.table.players) > len(two) == 2 and sum(map(likely.__getitem__, two)) >= _ONE_OF_TWO
    others_spoke = host.floor.turns or any(
        each.opening == match.opening and each.id != said.ruling for each in host.ledger.rulings(match)
    )
    if said.mixed:
        line = "first_of_two" if narrowed else "all_at_once"
    elif others_spoke and answer:
        line = "who_said_of_two" if narrowed else "who_said"
    else:
        line = "one_of_two" if narrowed else "who"
    names = listed([player for player in host.table.players if player in two], "or")
    host.ask(WhoSaid(playing.hold(host, said)), line, answer=answer, names=names)


def identified(host: Host, said: Said, named: Sequence[str]) -> None:
    free = tuple(player for player in named if not host.current.barred(player))
    if named and not free:
        refused = replace(said.verdict, kind="reject")
        playing.hold(host, replace(said, verdict=refused, player=named[0], certain=True))
        host.say("barred", reason=host.current.barred(named[0]))
    elif len(free) == 1:
        host.memory = regulars.with_voice(host.memory, free[0], said.clean_voice)
        _play(host, replace(said, player=free[0], certain=True))
    else:
        _play(host, replace(said, player=None, certain=False), claimants=free)


def word_confirmed(host: Host, said: Said, reply: str | None) -> None:
    doubt, opening = said.verdict.doubt, host.opening
    if reply == "yes" and doubt and opening:
        _settle_as(host, said, doubt.if_yes or attempt_rule(host, opening)(said.verdict.heard))
    elif reply and not (doubt and doubt.if_no):
        host.ask(SayAgain(replace(said, denied=(*said.denied, said.verdict.answer))), "say_again")


def word_ruled_on(host: Host, said: Said, reply: str | None) -> None:
    if reply and (doubt := said.verdict.doubt):
        playing.hold(host, said, teach(host, WordRuling(doubt.topic, said.verdict.answer, reply == "yes")))
        _settle_as(host, said, doubt.if_yes if reply == "yes" else doubt.if_no)


def teach(host: Host, ruling: WordRuling) -> WordRuling:
    """Remember what the table has decided about a word, and return how the word stood before."""
    before = replace(ruling, allowed=host.memory.rulings.get(ruling.topic, {}).get(ruling.word))
    host.memory = regulars.with_ruling(host.memory, ruling)
    return before


def said_again(host: Host, said: Said, reply: Said | None) -> None:
    if reply is None:
        return
    if said.speaker and reply.speaker and reply.speaker != said.speaker:
        settle(host, reply)
    else:
        again = replace(reply, ruling=said.ruling, denied=said.denied)
        _settle_as(host, replace(again if reply.certain else said, asked=said.asked + 1), reply.verdict)


def _settle_as(host: Host, said: Said, verdict: Verdict | None) -> None:
    """Settle the same attempt, by the same player unless the new words name one."""
    if verdict and verdict.kind not in ("ignore", "command"):
        if verdict.player and not said.certain:
            said = replace(said, player=verdict.player, certain=True)
        settle(host, replace(said, verdict=verdict))
