"""How often the wake phrase is heard, how often it is imagined, and what waiting for it costs."""

import time
from collections import Counter

import numpy as np

from benchmarks import answers
from benchmarks.corpus import clips, in_room
from benchmarks.stock import StockVosk
from benchmarks.table import print_table, share, systems, voices
from tests.support.models import vosk_model_folder
from tests.support.players import speak
from voicegm.core.speech import SAMPLE_RATE, Expectation
from voicegm.hearing.listener import Listener, hear_clip
from voicegm.hearing.samples import frames_in, silence
from voicegm.host.listening.focus import WakeRule
from voicegm.interpret.weighing import weigh

PHRASE = "hey game master"
CALLS = (
    *(("Hey game master", speed) for speed in (0.85, 1.0, 1.2)),
    ("Hey, game master!", 1.0),
    ("Okay, hey game master.", 1.0),
    ("Hey game master, let's play a game.", 1.0),
)
NEAR_MISSES = ("Hey, great pasta!", "The game was faster.", "She is a grandmaster.", "Ask the game master.")
WAITING = Expectation("wake", {PHRASE: 1.0}, rule=WakeRule())
IDLE_SECONDS = 60
BLOCK = frames_in(0.02)


def wakes(engines, samples):
    return any(weigh(heard, WAITING.rule).kind == "command" for heard in hear_clip(engines, samples, WAITING))


def idle_cost(engines, sound):
    """The share of one core, fed block by block as a microphone would."""
    listener = Listener(engines)
    listener.expect(0, WAITING, since=0.0)
    started = time.process_time()
    for at in range(0, len(sound) - BLOCK, BLOCK):
        listener.feed(sound[at : at + BLOCK, np.newaxis], silence(0.02), at / SAMPLE_RATE)
    return (time.process_time() - started) / (len(sound) / SAMPLE_RATE)


def _stock_cost(stock, sound):
    started = time.process_time()
    stock.transcribe(sound)
    return (time.process_time() - started) / (len(sound) / SAMPLE_RATE)


def _in_rooms(lines, speakers):
    spoken = (speak(text, voice, speed) for voice in speakers for text, speed in lines)
    return [in_room(samples, seed) for seed, samples in enumerate(spoken)]


def main(tuning=False):
    ours, stock = systems(), StockVosk(vosk_model_folder())
    remembering = answers.systems()  # The two share each reading, which halves the wait.
    detectors = [lambda sound, engines=engines: wakes(engines, sound) for engines in ours.values()]
    detectors.append(lambda sound: PHRASE in stock.transcribe(sound))
    calls = _in_rooms(CALLS, voices(tuning))
    near = _in_rooms([(text, 1.0) for text in NEAR_MISSES], voices(tuning))
    real = [clip for folder in ("words", "phrases", "voices", "talk", "noise") for clip in clips(folder)]
    quiet = np.random.default_rng(0).normal(0, 1e-3, frames_in(IDLE_SECONDS)).astype(np.float32)
    talk = np.concatenate([clip.samples() for clip in clips("phrases")[::15]])

    def rows():
        for title, sounds in ("Calls heard, per cent", calls), ("Near misses that wake it, per cent", near):
            yield (
                f"{title} of {len(sounds)}",
                *(share(Counter(map(hear, sounds)), True) for hear in detectors),
            )
        woken = [[wakes(engines, clip.samples()) for engines in remembering.values()] for clip in real]
        yield f"Wakes in all {len(real)} real clips", *np.sum(woken, axis=0), "not run"
        for title, sound in ("a quiet room", quiet), ("constant talk", talk):
            costs = [*(idle_cost(engines, sound) for engines in ours.values()), _stock_cost(stock, sound)]
            yield f"Per cent of one core in {title}", *(f"{100 * cost:.1f}" for cost in costs)

    print_table(("", *ours, "stock Vosk"), rows())
