"""How often one-word answers are heard and judged rightly, beside stock Vosk and stock Whisper."""

import multiprocessing
import os
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from typing import TypeVar

import numpy as np
from rapidfuzz import fuzz

from benchmarks.answer_cases import Question, Rule, Trial, trials
from benchmarks.stock import StockVosk, StockWhisper
from tests.support.models import both_engines, models_home, vosk_model_folder
from voicegm.core.speech import SAMPLE_RATE, Heard
from voicegm.core.verdict import Verdict
from voicegm.hearing.engines.loading import Engines, prepare_models
from voicegm.hearing.listener import Listener, hear_clip
from voicegm.hearing.samples import Samples, frames_in
from voicegm.interpret.understanding import first_attempt
from voicegm.interpret.weighing import weigh
from voicegm.language.normalise import normalise

SYSTEMS = ("both engines", "Whisper alone", "stock Vosk", "stock Whisper")
FUZZY_MATCH = 85
STOCK_WHISPER_EVERY = 5
MOST_WORKERS = 4
BLOCK = 320

T = TypeVar("T")
Tally = dict[tuple[str, str, str, bool], Counter]
"""Outcomes by row, group, system and whether in the room."""


class _RememberingWhisper:
    """Each clip is heard under several questions, and encoded once."""

    def __init__(self, whisper):
        self.tokens = whisper.tokens
        self._read = lru_cache(8)(
            lambda sound, prompt: whisper.read(np.frombuffer(sound, np.float32), prompt)
        )

    def read(self, samples, prompt=""):
        return self._read(samples.tobytes(), prompt)


class _RememberingVosk:
    def __init__(self, vosk):
        self.knows = vosk.knows
        self._choose = lru_cache(16)(
            lambda sound, phrases: vosk.choose(np.frombuffer(sound, np.float32), phrases)
        )

    def choose(self, samples, phrases):
        return self._choose(samples.tobytes(), phrases)

    def anticipate(self, samples, phrases=None):
        """Working ahead saves only waiting, and would defeat the cache."""


def systems() -> dict[str, Engines]:
    engines = both_engines()
    whisper = _RememberingWhisper(engines.whisper)
    return {SYSTEMS[0]: Engines(whisper, _RememberingVosk(engines.vosk)), SYSTEMS[1]: Engines(whisper)}


def in_parallel(work: Callable[[Sequence[Trial]], T], chosen: Sequence[Trial]) -> list[T]:
    """Shares the trials between the cores, after fetching the models once."""
    os.environ["VOICEGM_HOME"] = str(models_home())
    prepare_models(vosk_model_folder())
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        return list(pool.map(work, [chosen[start::workers] for start in range(workers)]))


def outcome(row: str, trial: Trial, rule: Rule, heard: Sequence[Heard]) -> str:
    """The verdict's kind, or "mistaken" when it is of the kind hoped for but means something else."""
    verdicts = [weigh(each, rule) for each in heard]
    if row in ("talk", "no shout"):
        kinds = [verdict.kind for verdict in verdicts]
        return next((kind for kind in ("accept", "reject", "ask", "command") if kind in kinds), "ignore")
    verdict = first_attempt(verdicts)
    if row in ("yes or no", "name", "command"):
        meant = rule(trial.said)
        return "mistaken" if verdict.kind == meant.kind and verdict.answer != meant.answer else verdict.kind
    return (
        "unsigned" if row == "signed" and verdict.kind == "accept" and not _signed(verdicts) else verdict.kind
    )


def _signed(verdicts: Sequence[Verdict]) -> bool:
    return any(verdict.player for verdict in verdicts)


def count(tally: Tally, trial: Trial, question: Question, system: str, room: bool, heard: Sequence[Heard]):
    for row, rule in question.rules.items():
        tally[row, trial.group, system, room][outcome(row, trial, rule, heard)] += 1


def _matched(transcript: str, question: Question) -> list[Heard]:
    """A stock transcript, mended by rapidfuzz where it is close to an expected phrase."""
    text = normalise(transcript)
    phrases = question.expectation().phrases
    nearest = text if text in phrases else max(phrases, key=lambda phrase: fuzz.ratio(text, phrase))
    return [Heard.exactly(nearest if fuzz.ratio(text, nearest) >= FUZZY_MATCH else text)]


def _baselines(trial: Trial) -> tuple[str, ...]:
    """They are slow, so they hear only real answers, and stock Whisper only a share of those."""
    if trial.group in _MADE or "fitting" not in trial.questions[0].rules:
        return ()
    return SYSTEMS[2:3] if zlib.crc32(trial.name.encode()) % STOCK_WHISPER_EVERY else SYSTEMS[2:]


def measure(chosen: Sequence[Trial]) -> Tally:
    ours = systems()
    stock = {SYSTEMS[2]: StockVosk(vosk_model_folder()), SYSTEMS[3]: StockWhisper(both_engines().whisper)}
    tally: Tally = defaultdict(Counter)
    for trial in chosen:
        for room in False, True:
            samples = trial.samples(room)
            texts = {name: stock[name].transcribe(samples) for name in _baselines(trial)}
            for question in trial.questions:
                for name, engines in ours.items():
                    count(
                        tally,
                        trial,
                        question,
                        name,
                        room,
                        hear_clip(engines, samples, question.expectation()),
                    )
                for name, text in texts.items():
                    count(tally, trial, question, name, room, _matched(text, question))
    return tally


REAL = (
    ("Fitting answers accepted, adults", "fitting", ("adult",), "accept"),
    ("... asked about", "fitting", ("adult",), "ask"),
    ("Fitting answers accepted, children", "fitting", ("child",), "accept"),
    ("... asked about", "fitting", ("child",), "ask"),
    ("Unfitting answers accepted, adults", "unfitting", ("adult",), "accept"),
    ("Unfitting answers accepted, children", "unfitting", ("child",), "accept"),
    ("Words from outside the category accepted", "outside", ("adult",), "accept"),
    ("... refused", "outside", ("adult",), "reject"),
    ("... asked about", "outside", ("adult",), "ask"),
    ("Talk and noise that win a card", "talk", ("talk",), "accept"),
    ("Talk and noise that cost an answer", "talk", ("talk",), "reject"),
    ("Talk and noise asked about", "talk", ("talk",), "ask"),
    ("Talk and noise taken for a command", "talk", ("talk",), "command"),
    ('Sentences with "what" taken for the shout', "no shout", ("talk",), "accept"),
    ("Yes or no understood", "yes or no", ("adult",), "accept"),
    ("Yes or no mistaken", "yes or no", ("adult",), "mistaken"),
)
_MADE = ("flite", "piper", "espeak")
SYNTHETIC = (
    ("Fitting answers accepted, flite and Piper", "fitting", _MADE[:2], "accept"),
    ("Fitting answers accepted, espeak-ng", "fitting", _MADE[2:], "accept"),
    ("Fitting answers asked about", "fitting", _MADE, "ask"),
    ("Unfitting answers accepted", "unfitting", _MADE, "accept"),
    ("Words from outside the category accepted", "outside", _MADE, "accept"),
    ("... refused", "outside", _MADE, "reject"),
    ("Answers inside a phrase accepted", "in a phrase", _MADE, "accept"),
    ("Answers with a name accepted, and the name heard", "signed", _MADE, "accept"),
    ("A player's name understood", "name", _MADE, "accept"),
    ("Commands understood", "command", _MADE, "command"),
    ("Short remarks that win a card", "talk", _MADE, "accept"),
    ("Short remarks that cost an answer", "talk", _MADE, "reject"),
    ("Short remarks asked about", "talk", _MADE, "ask"),
    ("The shout accepted", "shout", _MADE, "accept"),
    ('A lone "what", or a sentence with it, taken for the shout', "no shout", _MADE, "accept"),
)


def table(tally: Tally, rows, names: Sequence[str] = SYSTEMS) -> Iterator[str]:
    yield f"| Per cent, clean / room | Trials | {' | '.join(names)} |"
    yield "|---|---|" + "---|" * len(names)
    for title, row, groups, kind in rows:
        cells = [
            [sum((tally[row, group, name, room] for group in groups), Counter()) for room in (False, True)]
            for name in names
        ]
        shares = (
            " / ".join(f"{100 * each[kind] / each.total():.1f}" for each in cell if each) for cell in cells
        )
        yield f"| {title} | {cells[0][0].total()} | {' | '.join(shares)} |"


def cost(chosen: Sequence[Trial]) -> Iterator[str]:
    """Processor time, with nothing cached."""
    engines = both_engines()
    adults = [trial for trial in chosen if trial.group == "adult" and "fitting" in trial.questions[0].rules]
    talk = np.concatenate([trial.samples(room=True) for trial in chosen if trial.group == "talk"][::6])
    yield "| Processor time | Recognising an answer, median | 95th percentile | Of a core, in unbroken talk |"
    yield "|---|---|---|---|"
    for name, system in zip(SYSTEMS, (engines, Engines(engines.whisper, None, engines.voices)), strict=False):
        stalls = [max(_work(system, trial.samples(room=False), trial.questions[1])) for trial in adults[::3]]
        median, slow = 1000 * np.percentile(stalls, [50, 95])
        share = sum(_work(system, talk, adults[0].questions[1])) / (len(talk) / SAMPLE_RATE)
        yield f"| {name} | {median:.0f} ms | {slow:.0f} ms | {share:.2f} |"


def _work(engines: Engines, samples: Samples, question: Question) -> Iterator[float]:
    """The seconds that each block takes. The longest is the one in which the words are recognised."""
    listener = Listener(engines)
    listener.expect(0, question.expectation(), since=0.0)
    sound = np.pad(samples, frames_in(0.5))[:, np.newaxis]
    for at in range(0, len(sound), BLOCK):
        started = time.process_time()
        listener.feed(sound[at : at + BLOCK], None, at / SAMPLE_RATE)
        yield time.process_time() - started


def main() -> None:
    chosen = trials(tuning=False)
    tally: Tally = defaultdict(Counter)
    for part in in_parallel(measure, chosen):
        for key, outcomes in part.items():
            tally[key] += outcomes
    print("Real voices", "", *table(tally, REAL), "", sep="\n")
    print("Synthetic voices", "", *table(tally, SYNTHETIC, SYSTEMS[:2]), "", sep="\n")
    print(*cost(chosen), sep="\n")
