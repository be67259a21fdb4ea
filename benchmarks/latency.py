"""Times verdicts from the virtual room's own audio, and measures what the running product costs."""

import contextlib
import csv
import json
import os
import random
import sys
import tempfile
import threading
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import psutil
import soxr
import vosk

from tests.support.models import vosk_model_folder
from tests.support.players import FLITE, speak
from tests.support.recordings import DATA, clips
from tests.support.room import Room
from tests.support.table import Table
from tests.support.typist import COMMAND
from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.card import Wiring
from voicegm.devices.ports import Clip
from voicegm.runtime.health import Health
from voicegm.runtime.workers.sound_card import SoundSystem
from voicegm.voice.cues import cue
from voicegm.voice.sound import RATE

ANIMALS = ("dog", "cat", "bird")
GAMES, GAMES_ALONE = 5, 2
"""Of five cards each."""
FRAME = SAMPLE_RATE // 100
SPEECH_RANGE = 10 ** (-25 / 20)
"""Speech ends with its last 10 ms within this share of the loudest."""
CLOSURE = 15
"""Frames of quiet inside a word, as before the end of "cat". After more, a sound is a breath or a click."""
PEAK = 0.4
CUES = {"accept": "win", "reject": "miss"}
LEAST_MATCH = 0.7
STOCK_PATIENCE = 3.0
IDLE_SECONDS = 20


def main(beside=None):
    """`beside` is another checkout, which plays the same games turn about with this one."""
    hosts = {"voicegm": (GAMES, True, Table), "voicegm on Whisper alone": (GAMES_ALONE, False, Table)}
    if beside:
        beside = str(Path(beside).resolve())
        command = ("env", "-C", beside, f"PYTHONPATH={beside}", "ORT_DISABLE_TELEMETRY=1", *COMMAND)
        hosts["the other checkout"] = (GAMES, True, partial(Table, command=command))
    answers = {name: Answers() for name in hosts}
    with Room() as room, room.tape() as tape, tempfile.TemporaryDirectory() as folder:
        delays, costs = defaultdict(list), defaultdict(lambda: defaultdict(list))
        for name, (_, both, kind) in hosts.items():
            Path(folder, name).mkdir()
            with pet_game(room, Path(folder, name), 0, both, kind) as table:
                table.next("question")  # So that every measured start is a warm one.
        for seed in range(GAMES):
            for name, (games, both, kind) in hosts.items():
                if seed < games:
                    with pet_game(room, Path(folder, name), seed, both, kind) as table:
                        delays[name] += play(table, tape, answers[name], costs[name])
        delays["stock Vosk"] = _stock(room, tape, answers["voicegm"].said)
        idle = _idle_share(room, Path(folder))
    _print_delays(delays, answers["voicegm"].source)
    _print_costs(costs, idle)


class Answers:
    """Adults' recordings, from speakers who were not tuned on; without them, synthetic voices."""

    def __init__(self):
        self.said = []
        self.source = "adults' recordings" if DATA.is_dir() else "synthetic voices"
        self._random = random.Random(0)

    def fitting(self, question):
        right = question["face"] == "right"
        word = self._random.choice([word for word in ANIMALS if (word in question["answers"]) == right])
        if DATA.is_dir():
            takes = [c for c in clips("words") if c.text == word and c.group == "adult" and not c.tuning]
            samples = self._random.choice(takes).samples()
        else:
            samples = speak(word, self._random.choice(list(FLITE)))
        self.said.append(samples * PEAK / np.abs(samples).max())
        return self.said[-1]


def pet_game(room, folder, seed, both=True, kind=Table):
    deck = folder / "deck.csv"
    with deck.open("w", newline="") as file:
        rows = [[n, "A pet.", "Which?", "animal", ANIMALS[n % len(ANIMALS)]] for n in range(1, 21)]
        csv.writer(file).writerows([["card", "description", "question", "category", "answers"], *rows])
    command = ("play", "whatwhat", "--players", "Ana", "--deck", deck, "--seed", seed)
    return kind(room, folder / "home", *command, settings="rate = 1.5", vosk=both)


def play(table, tape, answers, costs):
    """The delay of each answer; None for one that got a question or nothing."""
    costs["ready"].append(table.next("say")["time"] - table.started)
    delays = []
    with _metered(table, costs):
        for _ in range(5):
            question = table.next("question")
            table.await_call()
            time.sleep(0.4)
            samples = answers.fitting(question)
            start = len(tape)
            table.room.play(samples)
            event = table.next("verdict", "prompt", "score")
            time.sleep(0.4)
            name = CUES.get(event.get("verdict"))
            delays.append(name and _delay(tape.samples(start), name))
    return delays


def _delay(heard, name):
    """Finds the cue in the room's sound by its shape, and the end of speech before it by its level."""
    shape = soxr.resample(cue(name), RATE, SAMPLE_RATE)
    size = len(heard) + len(shape)
    match = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(shape, size).conj(), size)
    sounded = int(match[: len(heard)].argmax())
    if match[sounded] < LEAST_MATCH * (shape @ shape):
        return None
    return (sounded - _end_of_word(heard[:sounded])) / SAMPLE_RATE


def _end_of_word(samples):
    levels = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).std(axis=1)
    last = levels.argmax()
    for frame in np.flatnonzero(levels > SPEECH_RANGE * levels.max()):
        if last < frame <= last + CLOSURE:
            last = frame
    return (last + 1) * FRAME


def _stock(room, tape, said):
    """Stock Vosk behind the same devices: the same cue sounds as soon as its own endpoint gives any words."""
    vosk.SetLogLevel(-1)
    recogniser = vosk.KaldiRecognizer(vosk.Model(str(vosk_model_folder())), SAMPLE_RATE)
    ruled = threading.Event()

    def hear(block):
        sound = (np.clip(block.samples[:, 0], -1, 1) * 32767).astype("<i2").tobytes()
        if (
            recogniser.AcceptWaveform(sound)
            and json.loads(recogniser.Result())["text"]
            and not ruled.is_set()
        ):
            system.play(Clip(None, cue("win"), RATE))
            ruled.set()

    system, delays = SoundSystem(Wiring(), Health(print), hear, lambda progress: None), []
    with mock.patch.dict(os.environ, room.env), contextlib.closing(system):
        system.start()
        system.wait_open()
        for samples in said:
            time.sleep(1.0)  # For its endpoint to pass the last cue.
            start = len(tape)
            ruled.clear()
            room.play(samples)
            in_time = ruled.wait(STOCK_PATIENCE)
            time.sleep(0.4)
            delays.append(_delay(tape.samples(start), "win") if in_time else None)
    return delays


@contextlib.contextmanager
def _metered(table, costs):
    """Adds the share of a core, and the highest total of resident memory, of the command and its workers."""
    main, done = psutil.Process(table.process.pid), threading.Event()
    family = [main, *main.children()]

    def sample():
        while not done.wait(0.1):
            costs["memory"].append(sum(process.memory_info().rss for process in family) / 1e6)

    def spent():
        return sum(sum(process.cpu_times()[:4]) for process in family)

    sampler = threading.Thread(target=sample, daemon=True)
    sampler.start()
    began, before = time.monotonic(), spent()
    yield
    costs["core"].append((spent() - before) / (time.monotonic() - began))
    done.set()
    sampler.join()


def _idle_share(room, folder):
    costs = defaultdict(list)
    with Table(room, folder / "home", "listen") as table:
        table.next("say")
        time.sleep(IDLE_SECONDS / 2)  # Until it has finished speaking.
        with _metered(table, costs):
            time.sleep(IDLE_SECONDS)
    return costs["core"][0]


def _print_delays(delays, source):
    timed = {name: [delay * 1000 for delay in each if delay is not None] for name, each in delays.items()}
    print(f"End of speech to the verdict's first sound, on {source}\n")
    print("| Host | Answers timed | Median | p95 | Median against stock Vosk's |\n|---|---|---|---|---|")
    for name, each in timed.items():
        median, p95 = np.percentile(each, [50, 95])
        share = median / np.median(timed["stock Vosk"])
        print(
            f"| {name} | {len(each)} of {len(delays[name])} | {median:.0f} ms | {p95:.0f} ms | {share:.2f} |"
        )


def _print_costs(costs, idle):
    print("\n| Host | Share of one core in play | Peak resident memory | Warm start to first line |")
    print("|---|---|---|---|")
    for name, cost in costs.items():
        core, memory, ready = np.mean(cost["core"]), max(cost["memory"]), np.median(cost["ready"])
        print(f"| {name} | {core:.2f} | {memory:.0f} MB | {ready:.1f} s |")
    print(f"\nWaiting to be woken in a silent room: {idle:.1%} of one core.")


if __name__ == "__main__":
    main(*sys.argv[1:])
