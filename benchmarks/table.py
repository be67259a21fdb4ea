"""What the benchmarks of echo, speakers, order and waking share."""

from collections import Counter

from benchmarks.answer_cases import TUNING_VOICES
from tests.support.models import both_engines
from tests.support.players import VOICES
from voicegm.core.events import Onset, Utterance
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.engines.loading import Engines
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.understanding import AttemptRule, interpret


def systems():
    engines = both_engines()
    return {"both engines": engines, "Whisper alone": Engines(engines.whisper)}


def voices(tuning):
    return [name for name, timbre in VOICES.items() if (timbre.name in TUNING_VOICES) == tuning]


def wrong_face(category, answer, players=()):
    """The rule under which any other member of the category wins."""
    return AttemptRule(AnswerReferee(category, (answer,), "wrong"), phrasebook(None, players), players)


def attempts(listener, rule, sound, played=None):
    """Each onset whose words were not ignored, with its verdict, in the order that the floor judges them."""
    listener.expect(0, rule.expectation(), since=0.0)
    events = listener.feed(sound.reshape(len(sound), -1), played, 0.0) + listener.flush()
    heard = {event.id: event.heard for event in events if isinstance(event, Utterance)}
    onsets = sorted((event for event in events if isinstance(event, Onset)), key=lambda onset: onset.began)
    judged = [(onset, interpret(heard[onset.id], rule).verdict) for onset in onsets]
    return [(onset, verdict) for onset, verdict in judged if verdict.kind != "ignore"]


def share(outcomes: Counter, *kinds):
    return f"{100 * sum(outcomes[kind] for kind in kinds) / outcomes.total():.1f}"


def print_table(heads, rows):
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
