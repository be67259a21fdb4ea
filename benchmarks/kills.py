"""Kills typed games at random moments, and checks each resumed score against the last announced one."""

import random
import tempfile
from pathlib import Path

from tests.support.typist import kill_repeatedly
from voicegm.games.registry import GAMES

KILLS = 200


def main() -> None:
    print("| Game | Kills | Same score | Saved just before its announcement | Game already over | Lost |")
    print("|---|---|---|---|---|---|")
    for game in GAMES:
        with tempfile.TemporaryDirectory() as home:
            tally = kill_repeatedly(Path(home), game, KILLS // len(GAMES), random.Random(game))
        print(f"| {game} | {tally.kills} | {tally.same} | {tally.ahead} | {tally.finished} | {tally.lost} |")
