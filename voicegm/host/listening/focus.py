"""Works out what to listen for, and tells hearing whenever that changes."""

from dataclasses import dataclass, replace
from functools import lru_cache

from voicegm.core.effects import Listen
from voicegm.core.game import Opening
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict
from voicegm.host.dialogue.forms import Form, form
from voicegm.host.dialogue.questions import SayAgain
from voicegm.host.state import Focus, Host
from voicegm.interpret.phrasebook import Phrasebook, phrasebook
from voicegm.interpret.replies import ME, REPLIES, ReplyRule, wordings_of
from voicegm.interpret.understanding import AttemptRule
from voicegm.language.normalise import normalise

WAKE = "wake"
_KEPT = 16
"""Speech that began longer ago than this many expectations is stale."""

_phrasebook = lru_cache(maxsize=8)(phrasebook)


@dataclass(frozen=True)
class WakeRule:
    def __call__(self, text: str) -> Verdict:
        if any(normalise(phrase) in normalise(text) for phrase in REPLIES["wake"]):
            return Verdict("command", text, "the wake phrase", WAKE)
        return Verdict("ignore", text, "not the wake phrase")


def refocus(host: Host) -> Focus:
    table, prompt, focuses = host.table, host.prompt, host.listening.focuses
    opening = host.opening if prompt is None or isinstance(prompt.question, SayAgain) else None
    situation = (table.game, table.players, host.memory.rulings, table.asleep, opening)
    focus = Focus(0, *situation, prompt.id if prompt else None, host.question)
    if focuses and focuses[-1] == focus:
        return focuses[-1]
    focus = replace(focus, id=host.next_id())
    host.listening = replace(host.listening, focuses=(*focuses, focus)[-_KEPT:])
    host.emit(Listen(focus.id, _expectation(host, rule_for(host, focus))))
    return focus


def book_for(host: Host, focus: Focus) -> Phrasebook:
    return _phrasebook(host.venue.games.get(focus.game or ""), focus.players)


def rule_for(host: Host, focus: Focus) -> WakeRule | AttemptRule | ReplyRule:
    """How words that began under this focus are judged."""
    if focus.asleep:
        return WakeRule()
    if focus.opening:
        return attempt_rule(host, focus.opening)
    how = form(host, focus.question) if focus.question else Form("")
    players = focus.players if ME in how.choices else ()
    asked = next((each.words.text for each in host.dialogue.prompts if each.id == focus.prompt), "")
    return ReplyRule(wordings_of(how.choices), book_for(host, focus), players, how.new_names, asked)


def attempt_rule(host: Host, opening: Opening) -> AttemptRule:
    players = host.table.players
    racers = players if opening.player is None else ()
    return AttemptRule(opening.referee, _phrasebook(host.box, players), racers, host.memory.rulings)


def _expectation(host: Host, rule: WakeRule | AttemptRule | ReplyRule) -> Expectation:
    if isinstance(rule, WakeRule):
        return Expectation("wake", dict.fromkeys(map(normalise, REPLIES["wake"]), 1.0), rule=rule)
    return (
        rule.expectation(tuple(host.memory.regulars)) if isinstance(rule, ReplyRule) else rule.expectation()
    )
