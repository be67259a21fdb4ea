"""Plays the games, and prints where the cards went."""

import re
from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks.crowd import players
from benchmarks.crowd.game import Game, enrolled
from benchmarks.crowd.races import winner
from benchmarks.crowd.stock_listener import StockListener
from tests.support.models import both_engines
from voicegm.core.memory import Memory
from voicegm.hearing.listener import Listener

GAMES = 24
TABLES = {"real": players.real, "equalised": players.equalised, "synthetic": players.synthetic}
SYSTEMS = ("both engines", "Whisper alone", "stock Vosk")
HEADS = ("Races", "Right player", "With no question", "Wrong player", "Questions a race", "Verdict, ms")


def _listener(system):
    if system == "stock Vosk":
        return StockListener()
    return Listener(both_engines() if system == "both engines" else replace(both_engines(), vosk=None))


@cache
def seated(voices, seed, tuning):
    return TABLES[voices](np.random.default_rng(seed), tuning)


@cache
def memory_of(voices, seed, tuning):
    return enrolled(seated(voices, seed, tuning), _listener("Whisper alone"), seed)


def game(voices, system, alone, seed, tuning=False):
    memory = Memory() if system == "stock Vosk" else memory_of(voices, seed, tuning)
    return Game(seated(voices, seed, tuning), _listener(system), memory, seed, alone)


def figures(rounds):
    """Of races in which an answer fits. A card given in any other counts as going to a wrong player."""
    won = [(each, winner(each.shouts).player) for each in rounds if winner(each.shouts)]
    right = [each for each, player in won if each.taker == player]
    unasked = [each for each in right if not each.questions]
    wrong = sum(each.taker is not None for each in rounds) - len(right)
    delays = [each.delay for each in right if each.delay is not None and len(each.questions) < 2]
    return (
        str(len(won)),
        *(f"{100 * count / len(won):.0f}" for count in (len(right), len(unasked), wrong)),
        f"{np.mean([len(each.questions) for each in rounds]):.1f}",
        f"{1000 * np.median(delays):.0f}" if delays else "",
    )


def report(games=GAMES, only="", tuning=False):
    print(f"| Per cent | {' | '.join(HEADS)} |\n|{'---|' * (len(HEADS) + 1)}", flush=True)
    for voices in TABLES:
        for alone in False, True:
            for system in SYSTEMS:
                title = f"{voices}, {'winner alone' if alone else 'crowd'}, {system}"
                if re.search(only, title):
                    seeds = range(games)
                    rounds = [r for seed in seeds for r in game(voices, system, alone, seed, tuning).play()]
                    crowded = [each for each in rounds if alone or len(each.shouts) > 1]
                    print(f"| {title} | {' | '.join(figures(crowded))} |", flush=True)
