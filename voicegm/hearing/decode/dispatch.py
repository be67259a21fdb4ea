"""Hands each utterance to the hearer for its kind, and says whether its words settle the matter."""

from collections.abc import Callable

from voicegm.core.speech import Expectation, Heard, Hypothesis
from voicegm.hearing.decode import known_names, new_names, race, wake
from voicegm.hearing.decode.answers import hear as answers
from voicegm.hearing.decode.answers.vosk_first import hear_plain_word
from voicegm.hearing.decode.sentences.hear import hear_sentence
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.samples import Samples, silence
from voicegm.hearing.segment.speech import Cut, Result
from voicegm.interpret.weighing import settles

Keep = Callable[[int, Samples], None]
Hearer = Callable[[Engines, Samples, Expectation], tuple[Hypothesis, ...]]


HEARERS: dict[str, Hearer] = {
    "reply": known_names.hear_reply,
    "name": new_names.hear_name,
    "sentence": hear_sentence,
    "wake": wake.hear_wake,
}


class Recognition:
    def __init__(self, engines: Engines, keep: Keep | None) -> None:
        self._engines = engines
        self._keep = keep
        self._followed: int | None = None
        """Vosk can work ahead on only one utterance at a time."""

    def prepare(self, expectation: Expectation) -> None:
        """Loads now whatever the first utterance would have to wait for."""
        if expectation.rule:
            expectation.rule("bare")
        if expectation.kind in ("answer", "reply"):
            answers.prepare(self._engines, expectation)
        elif expectation.kind == "sentence" and self._engines.vosk:
            self._engines.vosk.anticipate(silence(0))

    def anticipate(self, id: int, samples: Samples, expectation: Expectation) -> None:
        if self._engines.vosk is None or self._followed not in (None, id):
            return
        self._followed = id
        if expectation.kind in ("answer", "reply"):
            answers.anticipate(self._engines, samples.mean(axis=1), expectation)
        elif expectation.kind == "sentence":
            self._engines.vosk.anticipate(samples.mean(axis=1))

    def glance(self, cut: Cut, expectation: Expectation) -> Heard | None:
        worth_it = expectation.kind == "answer" and not self._engines.light
        return race.hear_leader(self._engines, cut, expectation) if worth_it else None

    def recognise(self, cut: Cut, expectation: Expectation) -> Result:
        samples = cut.samples.mean(axis=1)
        found = () if cut.overlapped else hear_plain_word(self._engines, samples, expectation)
        if not found and expectation.kind == "answer":
            return race.hear_race(self._engines, cut, expectation)
        found = found or HEARERS[expectation.kind](self._engines, samples, expectation)
        voices = self._engines.voices if expectation.kind != "wake" else None
        heard = Heard(found, cut.overlapped, voices.read(cut.samples) if voices else None)
        return Result(heard, settles(heard, expectation))

    def conclude(self, id: int, samples: Samples) -> None:
        if self._followed == id:
            self._followed = None
        if self._keep:
            self._keep(id, samples.mean(axis=1))
