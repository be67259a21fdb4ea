"""A Raspberry Pi's speed: a spoken game on a third of one core, and what light hearing costs in accuracy."""

import sys
import tempfile
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import latency
from benchmarks.answer_cases import trials
from benchmarks.answers import outcome
from benchmarks.confinement import confine
from tests.support.models import both_engines
from tests.support.room import Room
from tests.support.table import Table
from tests.support.typist import COMMAND
from voicegm.hearing.listener import hear_clip

SHARE = 1 / 3
GAMES = 3
ADULTS, TALK = 100, 40
"""Clips, each heard clean and in a room."""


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
    reported, tally = trials(tuning=False), defaultdict(Counter)
    adults = [each for each in reported if each.group == "adult" and "fitting" in each.questions[0].rules]
    talk = [each for each in reported if each.group == "talk"]
    systems = {"Full": both_engines(), "Light": both_engines().lightened()}
    for number, trial in enumerate(_spread(adults, ADULTS) + _spread(talk, TALK)):
        question = trial.questions[number % len(trial.questions)]
        for room in False, True:
            samples = trial.samples(room)
            for name, engines in systems.items():
                heard = hear_clip(engines, samples, question.expectation())
                for row, rule in question.rules.items():
                    won = outcome(row, trial, rule, heard) == "accept"
                    tally[name, "talk" if trial.group == "talk" else row, room][won] += 1
    print("| Per cent accepted, clean / room | Adults' fitting answers | Unfitting | Talk and noise |")
    print("|---|---|---|---|")
    for name in systems:
        cells = [
            [tally[name, row, room] for room in (False, True)] for row in ("fitting", "unfitting", "talk")
        ]
        shares = [" / ".join(f"{100 * each[True] / each.total():.0f}" for each in cell) for cell in cells]
        print(f"| {name} hearing | {' | '.join(shares)} |")


def _spread(some, count):
    return some[:: max(len(some) // count, 1)][:count]


def main():
    speed()
    print()
    accuracy()


if __name__ == "__main__":
    speed(int(sys.argv[1]))
