"""Wherewolf parts by ear: real speakers with letters that they did and did not say, and synthetic players.

python -m benchmarks sentences
python -m benchmarks.sentences --tuning      # the speakers that the weights were fitted on
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from random import Random

import numpy as np

from benchmarks.corpus import Clip, clips
from benchmarks.stock import StockVosk, StockWhisper
from tests.support.models import both_engines, vosk_model_folder
from tests.support.players import speak
from voicegm.games.wherewolf.box import BOX
from voicegm.games.wherewolf.letters import CARDS
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.listener import hear_clip
from voicegm.hearing.samples import Samples
from voicegm.interpret.understanding import expectation_for, first_attempt, understand
from voicegm.language.initials import SMALL_WORDS, pairs, read_phrase

EXAMPLES = (
    ("who", "Bart Simpson"),
    ("who", "a bashful sailor"),
    ("what", "bakes scones"),
    ("what", "borrowed seventeen umbrellas"),
    ("where", "in Barcelona, Spain"),
    ("where", "at bus stops"),
    ("when", "before sunrise"),
    ("when", "during basketball season"),
)
NEAR_MISSES = (
    ("who", "Marge Simpson"),
    ("who", "a bashful tailor"),
    ("what", "makes scones"),
    ("what", "borrowed eleven umbrellas"),
    ("where", "in Barcelona, France"),
    ("where", "at truck stops"),
    ("when", "before moonrise"),
    ("when", "during football season"),
)
SENTENCES = (EXAMPLES[0::2], EXAMPLES[1::2])
VOICES = (
    "flite-slt",
    "flite-rms",
    "flite-awb",
    "flite-kal16",
    "flite-slt-child",
    "piper-john",
    "espeak-en-us",
)
FAST = 1.35
STRETCHES_KEPT = 6

Judge = Callable[[PartReferee], str]


@dataclass(frozen=True)
class Trial:
    """One clip, and each row of the table that it is judged for."""

    samples: Samples
    cases: list[tuple[str, PartReferee]]


def letter_cases(clip: Clip) -> Iterator[tuple[str, str]]:
    """Every pair of adjacent content words; then one of them reversed, half right, and two random cards."""
    said = sorted({(a[0] + b[0]).upper() for a, b in pairwise(clip.text.split()) if not {a, b} & SMALL_WORDS})
    if not said:
        return
    yield from ((f"Said, {clip.group}", letters) for letters in said)
    random = Random(clip.path.name)
    first, second = random.choice(said)
    unsaid = [
        ("reversed", second + first),
        ("one letter right", first + random.choice(CARDS)),
        ("one letter right", random.choice(CARDS) + second),
        ("any two cards", "".join(random.sample(CARDS, 2))),
    ]
    for name, letters in unsaid:
        if all(pair.gap for pair in pairs(read_phrase(clip.text), letters)):
            yield f"Not said: {name}", letters


def real_trials(tuning: bool) -> Iterator[Trial]:
    for clip in clips("phrases"):
        cases = [
            (row, PartReferee(letters, "who", leniency="letters")) for row, letters in letter_cases(clip)
        ]
        if cases and clip.tuning == tuning:
            yield Trial(clip.samples(), cases)
    for clip in clips("noise"):
        letters = "".join(Random(clip.path.name).sample(CARDS, 2))
        if clip.tuning == tuning:
            yield Trial(
                clip.samples(), [("Laughter and noise", PartReferee(letters, "who", leniency="letters"))]
            )


def synthetic_trials() -> Iterator[Trial]:
    for voice in VOICES:
        for row, parts in (("The eight examples", EXAMPLES), ("Near misses of them", NEAR_MISSES)):
            for part, text in parts:
                yield Trial(speak(text, voice), [(row, PartReferee("BS", part))])
        for sentence in SENTENCES:
            texts = tuple(text for _, text in sentence)
            referee = PartReferee("BS", "recital", texts)
            for row, said in (
                ("Recitals, fast", texts),
                ("Recitals that lack a part", texts[:2] + texts[3:]),
            ):
                yield Trial(speak(" ".join(said), voice, FAST), [(row, referee)])


class Remembering:
    """An engine that does its costly step once for each stretch of sound, whatever the letters are."""

    def __init__(self, engine: object, step: str) -> None:
        self._engine = engine
        once = lru_cache(STRETCHES_KEPT)(
            lambda sound: getattr(engine, step)(np.frombuffer(sound, np.float32))
        )
        setattr(self, step, lambda samples: once(samples.tobytes()))

    def __getattr__(self, name: str) -> object:
        return getattr(self._engine, name)

    def anticipate(self, *_: object) -> None:
        """Working ahead changes only when Vosk's result is ready."""


def judged(engines: Engines, samples: Samples) -> Judge:
    """As `voicegm judge` does it."""

    def judge(referee: PartReferee) -> str:
        heard = hear_clip(engines, samples, expectation_for(referee, box=BOX))
        return first_attempt([understand(each, referee, box=BOX) for each in heard]).kind

    return judge


def transcribed(transcribe: Callable[[Samples], str], samples: Samples) -> Judge:
    text = transcribe(samples)
    return lambda referee: referee.rule(text).kind


def report(trials: Iterable[Trial], methods: Mapping[str, Callable[[Samples], Judge]]) -> None:
    tally: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for trial in trials:
        for name, method in methods.items():
            judge = method(trial.samples)
            for row, referee in trial.cases:
                kind = judge(referee)
                tally[row][name][kind] += 1
                if row.startswith("Not said"):
                    tally["Not said: all"][name][kind] += 1
    print(f"| Accepted (asked about) | Cases | {' | '.join(methods)} |\n|{'---|' * (len(methods) + 2)}")
    for row, counts in sorted(tally.items()):
        print(f"| {row} | {counts['voicegm'].total()} | {' | '.join(map(cell, counts.values()))} |")
    print(flush=True)


def cell(counts: Counter[str]) -> str:
    asked = f" ({counts['ask'] / counts.total():.1%})" if counts["ask"] else ""
    return f"{counts['accept'] / counts.total():.1%}{asked}"


def our_methods() -> dict[str, Callable[[Samples], Judge]]:
    engines = both_engines()
    whisper, vosk = Remembering(engines.whisper, "read"), Remembering(engines.vosk, "dictate")
    return {
        "voicegm": partial(judged, Engines(whisper, vosk)),
        "Whisper alone": partial(judged, Engines(whisper)),
    }


def main(tuning: bool = False) -> None:
    ours = our_methods()
    stock = {
        "Stock Vosk": partial(transcribed, StockVosk(vosk_model_folder()).transcribe),
        "Stock Whisper": partial(transcribed, StockWhisper(both_engines().whisper).transcribe),
    }
    report(real_trials(tuning), ours | stock)
    report(synthetic_trials(), ours)


if __name__ == "__main__":
    main(tuning="--tuning" in sys.argv[1:])
