"""How the time to check a deck grows with its size: 53 cards against 530, as CSV and as a workbook."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from voicegm.cards.builtin import endless_deck
from voicegm.cards.checking import warnings_for
from voicegm.cards.reading import read_with_problems
from voicegm.cards.writing import as_sheet, card_rows
from voicegm.games.whatwhat.deck import Deck

SIZES = (53, 530)
RUNS = 5


def distinct_cards(size: int) -> Deck:
    """Fresh scenes and not copies, which caches would flatter."""
    cards = endless_deck(seed=1, size=size).cards
    return Deck(tuple(replace(card, name=str(number)) for number, card in enumerate(cards, 1)))


def whole_command(path: Path) -> None:
    """In an empty home, so that it uses the pronouncing dictionary on every machine."""
    environment = {**os.environ, "VOICEGM_HOME": str(path.parent), "VOICEGM_VOSK_MODEL": ""}
    subprocess.run(
        [sys.executable, "-m", "voicegm", "deck", "check", path],
        env=environment,
        capture_output=True,
        check=True,
    )


def without_start_up(path: Path) -> None:
    warnings_for(read_with_problems(path))


def cpu_seconds() -> float:
    """Of this process and its finished children. Unlike the clock, it hardly minds a busy machine."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def median_milliseconds(check, path: Path) -> float:
    check(path)
    times = []
    for _ in range(RUNS):
        start = cpu_seconds()
        check(path)
        times.append(cpu_seconds() - start)
    return 1000 * statistics.median(times)


def main() -> None:
    decks = [distinct_cards(size) for size in SIZES]
    print(f"| File | Timed | {SIZES[0]} cards | {SIZES[1]} cards | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("csv", "xlsx"):
            paths = [Path(folder, f"{size}.{kind}") for size in SIZES]
            for path, deck in zip(paths, decks, strict=True):
                path.write_bytes(as_sheet(card_rows(deck), f".{kind}"))
            for label, check in (
                ("the whole command", whole_command),
                ("without start-up", without_start_up),
            ):
                small, large = (median_milliseconds(check, path) for path in paths)
                print(f"| {kind} | {label} | {small:,.0f} ms | {large:,.0f} ms | {large / small:.1f} |")
