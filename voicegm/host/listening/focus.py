"""Works out what to listen for, and tells hearing whenever that changes."""

from dataclasses import replace
from functools import lru_cache

from voicegm.core.effects import Listen
from voicegm.core.game import Opening
from voicegm.core.speech import Expectation
from voicegm.host.dialogue.forms import Form, form
from voicegm.host.dialogue.questions import SayAgain
from voicegm.host.state import Focus, Host
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.meanings import Situation, WakeRule
from voicegm.interpret.phrasebook import Phrasebook, phrasebook
from voicegm.interpret.replies import ME, ReplyRule, wordings_of

_KEPT = 16
"""Speech that began longer ago than this many expectations is stale."""

_phrasebook = lru_cache(maxsize=8)(phrasebook)


def refocus(host: Host) -> Focus:
    table, prompt, focuses = host.table, host.prompt, host.listening.focuses
    opening = host.opening if prompt is None or isinstance(prompt.question, SayAgain) else None
    situation = (table.game, table.players, host.memory.rulings, table.asleep, opening)
    focus = Focus(0, *situation, prompt.id if prompt else None, host.question)
    if focuses and focuses[-1] == focus:
        return focuses[-1]
    focus = replace(focus, id=host.next_id())
    host.listening = replace(host.listening, focuses=(*focuses, focus)[-_KEPT:])
    host.emit(Listen(focus.id, _expectation(host, focus)))
    return focus


def book_for(host: Host, focus: Focus) -> Phrasebook:
    return _phrasebook(host.venue.games.get(focus.game or ""), focus.players)


def rule_for(host: Host, focus: Focus) -> Situation:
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


def _expectation(host: Host, focus: Focus) -> Expectation:
    rule = rule_for(host, focus)
    if isinstance(rule, ReplyRule):
        return rule.expectation(tuple(host.memory.regulars))
    return replace(rule.expectation(), asked=isinstance(focus.question, SayAgain))
