"""Fits hearing's calibration.toml on the tuning speakers and voices: `python -m scripts.fit_hearing`.

Run it again after any change to the evidence or its measures. It never sees the speakers reported on.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks import answers as benchmark
from benchmarks.answer_cases import Question, Trial, trials
from voicegm.core.speech import Heard
from voicegm.hearing.decode.answers.calibration import WEIGHTS, Weights, chances, measures
from voicegm.hearing.decode.answers.evidence import Candidate, Evidence
from voicegm.hearing.decode.answers.hear import evidence_for, hypotheses
from voicegm.hearing.listener import Listener
from voicegm.hearing.samples import Samples, frames_in
from voicegm.language.inflect import plural
from voicegm.language.sounds import phonemes

SHRINKAGE = 0.3
STEPS = 40
TABLES = {"both": benchmark.SYSTEMS[0], "whisper": benchmark.SYSTEMS[1]}


@dataclass(frozen=True)
class Example:
    trial: Trial
    question: Question
    system: str
    room: bool
    utterances: list[tuple[Evidence, float]]
    """Each with its peak: the loudest is the speaker, and any others are background."""


def collect(chosen: Sequence[Trial]) -> list[Example]:
    systems, examples = benchmark.systems(), []
    for trial in chosen:
        for room in False, True:
            utterances = _cut(systems[TABLES["both"]], trial.samples(room), trial.questions[0])
            for question in trial.questions:
                expectation = question.expectation()
                for name, engines in systems.items():
                    found = [(evidence_for(engines, each, expectation), each.max()) for each in utterances]
                    examples.append(Example(trial, question, name, room, found))
    return examples


def _cut(engines, samples: Samples, question: Question) -> list[Samples]:
    kept = {}
    listener = Listener(engines, keep=kept.__setitem__)
    listener.expect(0, question.expectation(), since=0.0)
    events = listener.feed(np.pad(samples, frames_in(0.5))[:, np.newaxis], None, 0.0) + listener.flush()
    return [kept[event.id] for event in events if getattr(event, "heard", Heard()).hypotheses]


def _is_right(candidate: Candidate, said: str, question: Question) -> bool:
    if not said:
        return next(iter(question.rules.values()))(candidate.wording).kind == "ignore"
    heard = candidate.entry or candidate.wording
    return (
        phonemes(heard) == phonemes(said) or said == plural(heard) or f" {said} " in f" {candidate.wording} "
    )


def labelled(examples: Sequence[Example], with_vosk: bool) -> Iterator[tuple[list[dict], list[bool]]]:
    """The measures of each utterance's rows, and which of the rows are true to what was said."""
    for example in examples:
        loudest = max((peak for _, peak in example.utterances), default=0)
        for evidence, peak in example.utterances:
            said = example.trial.said if peak == loudest else ""
            right = [_is_right(candidate, said, example.question) for candidate in evidence.candidates]
            if evidence.listed or not with_vosk:
                yield measures(evidence, with_vosk), [*right, not said or not any(right)]


def fit(utterances: Sequence[tuple[list[dict], list[bool]]]) -> dict[str, float]:
    """Maximum likelihood with a little shrinkage, by Newton's method."""
    names = sorted({name for rows, _ in utterances for row in rows for name in row})
    values = np.array([[row.get(name, 0.0) for name in names] for rows, _ in utterances for row in rows])
    right = np.concatenate([marks for _, marks in utterances])
    owner = np.repeat(np.arange(len(utterances)), [len(rows) for rows, _ in utterances])
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    weights = np.zeros(len(names))
    for _ in range(STEPS):
        odds = np.exp(values @ weights)
        believed, true = (each / np.add.reduceat(each, starts)[owner] for each in (odds, odds * right))
        centred = values - np.add.reduceat(believed[:, np.newaxis] * values, starts)[owner]
        curvature = centred.T @ (believed[:, np.newaxis] * centred) + SHRINKAGE * np.eye(len(names))
        weights += 0.5 * np.linalg.solve(curvature, (true - believed) @ values - SHRINKAGE * weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def replay(examples: Sequence[Example], weights: Weights) -> benchmark.Tally:
    tally: benchmark.Tally = defaultdict(Counter)
    for example in examples:
        names = example.question.expectation().names
        heard = [
            Heard(hypotheses(evidence.candidates, chances(evidence, weights), names))
            for evidence, _ in example.utterances
        ]
        benchmark.count(tally, example.trial, example.question, example.system, example.room, heard)
    return tally


def save(weights: Weights) -> None:
    lines = ["# Written by scripts/fit_hearing.py. calibration.py defines each measure."]
    for table, values in weights.items():
        lines += ["", f"[{table}]", *(f"{name} = {value}" for name, value in values.items())]
    WEIGHTS.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    examples = [each for part in benchmark.in_parallel(collect, trials(tuning=True)) for each in part]
    weights = {
        table: fit(list(labelled([each for each in examples if each.system == system], table == "both")))
        for table, system in TABLES.items()
    }
    save(weights)
    rows = benchmark.REAL + benchmark.SYNTHETIC
    print(
        "On the tuning set",
        *benchmark.table(replay(examples, weights), rows, list(TABLES.values())),
        sep="\n",
    )


if __name__ == "__main__":
    main()
