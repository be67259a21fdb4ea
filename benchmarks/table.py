"""What the benchmarks share: the engines, the verdicts on a sound, and the printing of tables."""

from collections import Counter
from functools import lru_cache

import numpy as np

from benchmarks.material import question
from tests.support.models import both_engines
from voicegm.core.events import Onset, Utterance
from voicegm.decision.policy import decide
from voicegm.hearing.engines.loading import Engines


class _Remembering:
    """An engine that does its costly steps once for a sound, however many questions it is heard under."""

    def __init__(self, engine, *steps):
        self._engine = engine
        for step in steps:
            setattr(self, step, self._once(getattr(engine, step)))

    @staticmethod
    def _once(step):
        remembered = lru_cache(8)(lambda sound, *rest: step(np.frombuffer(sound, np.float32), *rest))
        return lambda samples, *rest: remembered(samples.tobytes(), *rest)

    def __getattr__(self, name):
        return getattr(self._engine, name)

    def anticipate(self, *_):
        """Working ahead saves only waiting, and would defeat the cache."""


@lru_cache(1)
def systems():
    """For measuring accuracy. They read no voice prints."""
    engines = both_engines()
    whisper = _Remembering(engines.whisper, "read")
    both = Engines(whisper, _Remembering(engines.vosk, "choose", "dictate"))
    return {"both engines": both, "Whisper alone": Engines(whisper)}


def wrong_face(category, answer, players=()):
    """The question under which any other member of the category wins."""
    return question(category, answer, "wrong", players)


def attempts(listener, situation, sound, played=None):
    """Each onset whose words were not ignored, with its verdict, in the order in which they began."""
    listener.expect(0, situation.expectation(), since=0.0)
    events = listener.feed(sound.reshape(len(sound), -1), played, 0.0) + listener.flush()
    heard = {event.id: event.heard for event in events if isinstance(event, Utterance)}
    onsets = sorted((event for event in events if isinstance(event, Onset)), key=lambda onset: onset.began)
    judged = [(onset, decide(heard[onset.id], situation).verdict) for onset in onsets]
    return [(onset, verdict) for onset, verdict in judged if verdict.kind != "ignore"]


def share(outcomes: Counter, *kinds):
    return f"{100 * sum(outcomes[kind] for kind in kinds) / outcomes.total():.1f}"


def print_table(heads, rows):
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
