"""Rules on an attempt, first asking the table whatever is in doubt."""

from dataclasses import replace

from voicegm.core.effects import Signal
from voicegm.core.verdict import Doubt, Verdict
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import ConfirmWord, RuleOnWord, SayAgain
from voicegm.host.floor import speakers
from voicegm.host.floor.said import Said
from voicegm.host.listening.focus import attempt_rule
from voicegm.host.lobby import regulars
from voicegm.host.match import playing
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host


def announce(host: Host, verdict: Verdict, player: str | None) -> None:
    heard = speaking.polite(host, verdict.heard)
    cues = host.venue.games[host.current.opened.game].cues
    if cue := cues.get(verdict.kind, "ask" if verdict.kind == "ask" else None):
        host.emit(Signal(cue))
    host.publish("verdict", verdict=verdict.kind, heard=heard, player=player)
    ledger.show(host, heard, verdict.kind, player)


def settle(host: Host, said: Said) -> None:
    """Rule on an attempt at the open question or part."""
    verdict = said.verdict
    playing.took_part(host)
    if reason := speakers.barred(host, said.speaker):
        refused = Verdict("reject", verdict.heard, reason, verdict.answer)
        announce(host, refused, said.player)
        ledger.hold(host, replace(said, verdict=refused))
        speaking.say(host, "barred", reason=reason)
        return
    announce(host, verdict, said.player)
    if verdict.doubt:
        _ask_about(host, ledger.hold(host, said), verdict.doubt)
    elif verdict.kind != "ask":
        speakers.credit(host, said)


def _ask_about(host: Host, said: Said, doubt: Doubt) -> None:
    words = speaking.words(host, "as_before", question=doubt.question)
    if doubt.kind == "repeat":
        line = "your_word" if said.speaker else "say_again"
        asking.ask(host, SayAgain(said), speaking.words(host, line, name=said.speaker or ""))
    elif doubt.kind == "ruling":
        asking.ask(host, RuleOnWord(said, doubt.topic), words)
    else:
        asking.ask(host, SayAgain(said) if doubt.kind == "narrow" else ConfirmWord(said), words)


def word_confirmed(host: Host, said: Said, reply: str | None) -> None:
    doubt, opening = said.verdict.doubt, host.opening
    if reply == "yes" and doubt and opening:
        _settle_as(host, said, doubt.if_yes or attempt_rule(host, opening)(said.verdict.heard))
    elif reply and not (doubt and doubt.if_no):
        again = SayAgain(replace(said, denied=(*said.denied, said.verdict.answer)))
        asking.ask(host, again, speaking.words(host, "say_again"))


def word_ruled_on(host: Host, said: Said, topic: str, reply: str | None) -> None:
    if reply and (doubt := said.verdict.doubt):
        regulars.keep_ruling(host, topic, said.verdict.answer, reply == "yes")
        _settle_as(host, said, doubt.if_yes if reply == "yes" else doubt.if_no)


def said_again(host: Host, said: Said, reply: Said | None) -> None:
    if reply is None:
        return
    if said.speaker and reply.speaker and reply.speaker != said.speaker:
        settle(host, reply)
    else:
        again = replace(reply, ruling=said.ruling, denied=said.denied)
        _settle_as(host, replace(again if reply.certain else said, asked=said.asked + 1), reply.verdict)


def _settle_as(host: Host, said: Said, verdict: Verdict | None) -> None:
    """The same attempt, by the same player unless the new words name one."""
    if verdict and verdict.kind not in ("ignore", "command"):
        signed = (
            replace(said, player=verdict.player, certain=True)
            if verdict.player and not said.certain
            else said
        )
        settle(host, replace(signed, verdict=verdict))
