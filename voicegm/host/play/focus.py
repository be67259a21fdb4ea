"""Works out what to listen for, and tells hearing whenever that changes."""

from dataclasses import replace
from functools import lru_cache

from voicegm.core.effects import Listen
from voicegm.core.game import Opening
from voicegm.host.dialogue.questions import SayAgain
from voicegm.host.floor.turns import Focus
from voicegm.host.state import Asleep, Host
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.meanings import WakeRule
from voicegm.interpret.phrasebook import Phrasebook, phrasebook
from voicegm.interpret.replies import ReplyRule, wordings_of

_KEPT = 16
"""Speech that began longer ago than this many expectations is stale."""

_phrasebook = lru_cache(maxsize=8)(phrasebook)


def refocus(host: Host) -> Focus:
    focus, focuses = present(host), host.listening.focuses
    if focuses and focuses[-1] == focus:
        return focuses[-1]
    focus = replace(focus, id=host.next_id())
    host.listening = replace(host.listening, focuses=(*focuses, focus)[-_KEPT:])
    if isinstance(rule := focus.situation, ReplyRule):
        expectation = rule.expectation(tuple(host.memory.regulars))
    else:
        expectation = replace(rule.expectation(), asked=isinstance(focus.question, SayAgain))
    host.emit(Listen(focus.id, expectation))
    return focus


def present(host: Host) -> Focus:
    """How words that began now would be judged."""
    prompt, question, how = host.prompt, host.question, host.form
    opening = host.opening if prompt is None or isinstance(question, SayAgain) else None
    if isinstance(host.phase, Asleep):
        return Focus(0, WakeRule())
    if opening:
        return Focus(0, attempt_rule(host, opening), opening, prompt.id if prompt else None, question)
    players = host.table.players if how.takes_player else ()
    choices, asked = wordings_of({**how.unlisted, **how.choices}), prompt.words.text if prompt else ""
    rule = ReplyRule(choices, book(host), players, how.new_names, asked)
    return Focus(0, rule, None, prompt.id if prompt else None, question)


def book(host: Host) -> Phrasebook:
    quizzes = tuple(deck.title for deck in host.venue.deck_choices(None) if deck.own)
    return _phrasebook(host.box, host.table.players, quizzes)


def attempt_rule(host: Host, opening: Opening) -> AttemptRule:
    racers = host.table.players if opening.player is None else ()
    return AttemptRule(opening.referee, book(host), racers, host.memory.rulings, opening.player)
