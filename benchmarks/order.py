"""Two real voices answer 150 to 400 ms apart: is the earlier judged first?"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from benchmarks.corpus import clips, loudest, trimmed
from benchmarks.seating import SEATS, seating
from benchmarks.stock import StockVosk
from benchmarks.table import attempts, print_table, share, systems, wrong_face
from tests.support.models import vosk_model_folder
from voicegm.hearing.listener import Listener
from voicegm.hearing.samples import frames_in

PAIRS = 100
GAPS = (0.15, 0.4)
LEVEL = 0.05
LEVEL_SPREAD_DB = 3.0
"""Each voice is up to this much louder or softer than `LEVEL`."""
LEAD_IN, LENGTH = 0.5, 2.5
ROOMS = 5
PLAYERS = ("Ana", "Ben", "Mia", "Omar")


@dataclass(frozen=True)
class Race:
    words: tuple[str, str]
    sounds: tuple[np.ndarray, np.ndarray]
    """The earlier and the later voice, each at its place in time."""


def races(tuning):
    numbers = [c for c in clips("words") if (c.category, c.group, c.tuning) == ("number", "adult", tuning)]
    random = np.random.default_rng(0)
    found = []
    while len(found) < PAIRS:
        first, second = (numbers[at] for at in random.choice(len(numbers), 2))
        if first.text != second.text and first.speaker != second.speaker:
            starts = LEAD_IN, LEAD_IN + random.uniform(*GAPS)
            sounds = tuple(
                _placed(clip, at, random) for clip, at in zip((first, second), starts, strict=True)
            )
            found.append(Race((first.text, second.text), sounds))
    return found


def _placed(clip, start, random):
    word = trimmed(clip.samples())
    gain = LEVEL / loudest(word) * 10 ** (random.uniform(-LEVEL_SPREAD_DB, LEVEL_SPREAD_DB) / 20)
    return np.pad(word * np.float32(gain), (frames_in(start), frames_in(LENGTH)))[: frames_in(LENGTH)]


def _outcome(race, verdict):
    if verdict is None or verdict.answer not in race.words:
        return "neither"
    return "asked" if verdict.kind == "ask" else ("earlier", "later")[race.words.index(verdict.answer)]


def on_one_microphone(engines, race, rule):
    heard = attempts(Listener(engines), rule, sum(race.sounds))
    return _outcome(race, heard[0][1] if heard else None)


def on_stock_vosk(vosk, race, rule):
    return _outcome(race, rule(" ".join(vosk.transcribe(sum(race.sounds)).split()[:1])))


def on_own_microphones(engines, race, rule, number):
    """Each voice reaches all four microphones, through the room."""
    random = np.random.default_rng(number)
    seats = random.choice(SEATS, 2, replace=False)
    room = seating(number % ROOMS, own=True)
    sound = sum(room.said(voice, seat, random) for voice, seat in zip(race.sounds, seats, strict=True))
    sound = sound[: frames_in(LENGTH)] * np.float32(LEVEL / loudest(sound))
    order = [onset.player for onset, _ in attempts(Listener(engines, SEATS, PLAYERS), rule, sound)]
    earlier, later = (PLAYERS[seat] for seat in seats)
    if len(order) > len(set(order)) or set(order) - {earlier, later}:
        return "extra"
    return {(earlier, later): "both", (earlier,): "earlier"}.get(
        tuple(order), "later" if order else "neither"
    )


def main(tuning=False):
    chosen, rule, ours = races(tuning), wrong_face("number", "twelve"), systems()
    stock = StockVosk(vosk_model_folder())
    shared = {name: Counter(on_one_microphone(e, race, rule) for race in chosen) for name, e in ours.items()}
    shared["stock Vosk, its first word"] = Counter(on_stock_vosk(stock, race, rule) for race in chosen)
    print_table(
        (f"One microphone, {PAIRS} pairs, per cent", "Earlier wins", "Asked about", "Later wins", "Neither"),
        (
            (name, *(share(tally, kind) for kind in ("earlier", "asked", "later", "neither")))
            for name, tally in shared.items()
        ),
    )
    own = Counter(on_own_microphones(ours["both engines"], race, rule, n) for n, race in enumerate(chosen))
    print_table(
        (
            "A microphone each, per cent",
            "Earlier judged first",
            "Both judged",
            "One voice became two attempts",
        ),
        [("both engines", share(own, "both", "earlier"), share(own, "both"), share(own, "extra"))],
    )
