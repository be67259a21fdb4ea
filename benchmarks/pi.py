"""A Raspberry Pi's speed: a spoken game on a third of one core, and what light hearing costs in accuracy."""

import sys
import tempfile
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import latency, material
from benchmarks.confinement import confine
from benchmarks.hearing_trials import trials
from benchmarks.table import print_table, share, wrong_face
from tests.support.models import both_engines, hear_clip
from tests.support.room import Room
from tests.support.table import Table
from tests.support.typist import COMMAND
from voicegm.core.speech import SAMPLE_RATE
from voicegm.decision.cases import verdict_on

SHARE = 1 / 3
GAMES = 3
ROWS = ("Adults' digits and pets: accepted", "Near outside words that win")


def speed(games=GAMES):
    """The games and the timing are those of the latency benchmark."""
    answers, delays, costs = latency.Answers(), [], defaultdict(list)
    slow = partial(Table, command=[*confine(SHARE), *COMMAND])
    with Room() as room, room.tape() as tape, tempfile.TemporaryDirectory() as folder:
        for seed in range(games):
            with latency.pet_game(room, Path(folder), seed, kind=slow) as table:
                delays += latency.play(table, tape, answers, costs)
    timed = [delay for delay in delays if delay is not None]
    print(
        "| Answers timed | Median | Slowest | Of its share of the core | Peak memory | Start to first line |"
    )
    print("|---|---|---|---|---|---|")
    print(
        f"| {len(timed)} of {len(delays)} | {np.median(timed):.2f} s | {max(timed):.2f} s "
        f"| {np.mean(costs['core']) / SHARE:.0%} | {max(costs['memory']):.0f} MB "
        f"| {np.median(costs['ready']):.0f} s |"
    )


def accuracy():
    tally, systems = defaultdict(Counter), {"Full": both_engines(), "Light": both_engines().lightened()}
    for trial in trials():
        for case in (each for each in trial.cases if each.row in ROWS):
            for name, engines in systems.items():
                heard = hear_clip(engines, trial.sound(), case.situation.expectation())
                tally[case.row, name][case.hoped(verdict_on(heard, case.situation))] += 1
    print_table(
        ("Per cent, clean", *systems), ((r, *(share(tally[r, n], True) for n in systems)) for r in ROWS)
    )


def conversation():
    """Processor time for each second of conversation. Above 1, verdicts fall further and further behind."""
    sound = np.concatenate([material.conversation(seed, tuning=False)[:-SAMPLE_RATE] for seed in range(6)])
    engines, expectation = (
        both_engines().lightened(),
        wrong_face("animal", "cow", material.PLAYERS).expectation(),
    )
    hear_clip(engines, sound[:SAMPLE_RATE], expectation)
    started = time.process_time()
    hear_clip(engines, sound, expectation)
    load = (time.process_time() - started) * SAMPLE_RATE / len(sound)
    print(f"\nConversation takes {load:.2f} of a core, which is {load / SHARE:.2f} of a Pi's.")


def main():
    speed()
    conversation()
    accuracy()


if __name__ == "__main__":
    speed(int(sys.argv[1]))
    conversation()
