"""A stand-in satellite beside the sound card: are the same answers heard as well, and judged as soon?"""

import contextlib
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks import latency
from benchmarks.table import print_table
from tests.support.room import Room
from tests.support.satellite import KEY, StandIn
from tests.support.table import Table

DEVICES = {"card": None, "0.1": (0.1, 0.5), "0.5": (0.5, 0.5), "0.5-quiet": (0.5, 0.0), "1.0": (1.0, 0.5)}
"""Each satellite's delay in seconds, and how loud its microphone hears its loudspeaker."""
SEEDS = (0, 1)
"""There is a game of ten cards for each."""


def main(*names):
    """With names, only those devices are measured."""
    rows = []
    for name in names or DEVICES:
        outcomes, delays = measure(DEVICES[name])
        median = np.median([delay for delay in delays if delay is not None])
        own = DEVICES[name][0] if DEVICES[name] else 0.0
        counts = [outcomes[kind] for kind in ("accept", "ask", "reject", "unheard", "itself")]
        rows.append([name, *counts, f"{median * 1000:.0f} ms", f"{(median - own) * 1000:.0f} ms"])
    columns = ("Accepted", "Asked", "Refused", "Unheard", "Heard itself", "Median delay", "Less the device's")
    print(f"{10 * len(SEEDS)} right answers, from {latency.Answers().source}")
    print_table(("Device", *columns), rows)


def measure(satellite):
    """Every device gets the same seed and the same recordings."""
    outcomes, delays, answers = Counter(), [], latency.Answers()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        room = stack.enter_context(StandIn(*satellite, key=KEY, jitter=0.04) if satellite else Room())
        tape = None if satellite else stack.enter_context(room.tape())

        def table_for(room, home, *command, settings, vosk):
            device = f'satellite = "{room.address}"\nsatellite_key = "{KEY}"' if satellite else ""
            return Table(
                room, home, *command, "--option", "cards_to_win=10", settings=f"{settings}\n{device}"
            )

        for seed in SEEDS:
            with latency.pet_game(room, folder, seed, kind=table_for) as table:
                for _ in range(10):
                    question = next_question(table, outcomes)
                    table.await_call()
                    time.sleep(0.4)
                    began, place = time.time(), len(tape or ())
                    room.play(answers.fitting(question))
                    event = table.next("verdict", "prompt", "score")
                    outcome = event.get("verdict") or ("ask" if event["type"] == "prompt" else "unheard")
                    outcomes[outcome] += 1
                    time.sleep(0.5 + (satellite[0] if satellite else 0))
                    if outcome == "accept":
                        delays.append(
                            latency._delay(tape.samples(place) if tape else room.heard_since(began), "win")
                        )
    return outcomes, delays


def next_question(table, outcomes):
    """Nobody speaks meanwhile, so any ruling is on the host's own voice."""
    while (event := table.next("question", "verdict", "command"))["type"] != "question":
        outcomes["itself"] += 1
    return event


if __name__ == "__main__":
    main(*sys.argv[1:])
