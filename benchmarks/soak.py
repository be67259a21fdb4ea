"""Long play, watched for growing memory and for leaked threads, processes and files.

Two hours of synthetic speech go through real hearing, the host and the journal on a virtual clock. The
workers and devices only exist in real time, so a shorter stretch follows in the virtual room.
"""

import asyncio
import os
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil

from tests.support.models import vosk_model_folder
from tests.support.players import TABLE, speak
from tests.support.room import Room
from tests.support.table import Table, furnish
from tests.support.typist import PLAYERS, winning_words
from voicegm.cards.builtin import CardDecks
from voicegm.core.memory import Memory
from voicegm.core.speech import SAMPLE_RATE
from voicegm.games.registry import GAMES
from voicegm.hearing.engines.loading import prepare_models
from voicegm.host.reducer import Launch
from voicegm.host.state import Venue
from voicegm.runtime.audio.replay import Replay
from voicegm.runtime.session import Session
from voicegm.store.settings import Settings
from voicegm.store.storage import Storage

SIMULATED_MINUTES, LIVE_MINUTES, ROWS = 120, 6, 8
BLOCK = SAMPLE_RATE // 10
COLUMNS = ("Minute", "Verdicts", "Games", "Resident MB", "Threads", "Processes", "Open files")
REPLIES = {
    "confirm": "yes",
    "ruling": "yes",
    "resume": "no",
    "paused": "resume",
    "again": "yes",
    "same_players": "yes",
}


class Players:
    """Four voices that answer whatever was last opened, and change game whenever one ends."""

    def __init__(self) -> None:
        self.verdicts = self.games = 0
        self._chance = random.Random(1)
        self._waiting: dict | None = None
        self._seat = 0

    def write(self, kind: str, fields: dict) -> None:
        self.verdicts += kind == "verdict"
        self.games += kind == "game_over"
        if kind in ("question", "part", "prompt"):
            self._waiting = {"type": kind, **fields}

    def next_words(self) -> tuple[str, str] | None:
        event, self._waiting = self._waiting, None
        if event is None:
            return None
        if event["type"] != "prompt":
            self._seat = self._chance.randrange(len(PLAYERS))
            text = "did anybody feed the fish" if self._chance.random() < 0.1 else winning_words(event)
        elif event["kind"] == "game":
            text = list(GAMES.values())[self.games % len(GAMES)].spoken[0]
        elif event["kind"] == "again":
            text = "new game"
        else:
            text = PLAYERS[self._seat] if event["kind"] == "who" else REPLIES.get(event["kind"], "no")
        return text, list(TABLE)[self._seat]


def row(minute: float, players: Players, root: psutil.Process) -> None:
    tree = [root, *root.children(recursive=True)]
    memory = sum(process.memory_info().rss for process in tree) / 1e6
    threads, files = sum(p.num_threads() for p in tree), sum(p.num_fds() for p in tree)
    cells = (round(minute), players.verdicts, players.games, round(memory), threads, len(tree), files)
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def speech(players: Players, session: Session) -> Iterator[np.ndarray]:
    noise = np.random.default_rng(1)
    seconds, reported, quiet = 0.0, 0, 0
    while reported < ROWS:
        words = players.next_words()
        quiet = 0 if words else quiet + 1
        if quiet > 20 and session.state.prompt:  # A reply was missed, and the host is waiting for ever.
            players.write("prompt", {"kind": session.shown.prompt.kind})
        sound = np.concatenate([speak(*words) if words else [], np.zeros(2 * SAMPLE_RATE)])
        sound = (sound + noise.normal(0, 0.001, len(sound))).astype(np.float32)
        yield from np.array_split(sound[:, None], len(sound) // BLOCK)
        seconds += len(sound) / SAMPLE_RATE
        if seconds >= (reported + 1) * 60 * SIMULATED_MINUTES / ROWS:
            reported += 1
            row(seconds / 60, players, psutil.Process())


def simulated(home: Path) -> None:
    os.environ.update(furnish(home))
    players = Players()
    session = Session(Storage(GAMES, Settings()), players, [], time.monotonic)
    replay = Replay(session, prepare_models(vosk_model_folder()).load(), channels=1, clips=None)
    session.start(Venue(GAMES, {"whatwhat": CardDecks()}), Memory(), Launch(1, "whatwhat", PLAYERS))
    asyncio.run(replay.run(speech(players, session)))


def live(home: Path) -> None:
    players = Players()
    with Room() as room, Table(room, home, "play", "whatwhat", "--players", ",".join(PLAYERS)) as table:
        for report in range(1, ROWS // 2 + 1):
            while time.time() < table.started + report * 60 * LIVE_MINUTES / (ROWS // 2):
                for event in table.drain():
                    players.write(event["type"], event)
                words = players.next_words()
                time.sleep(1.0 if words else 0.1)
                if words:
                    room.say(*words)
            row((time.time() - table.started) / 60, players, psutil.Process(table.process.pid))


def main() -> None:
    for title, play in (("On a virtual clock", simulated), ("In the virtual room", live)):
        print(f"\n{title}\n")
        print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
        with tempfile.TemporaryDirectory() as home:
            play(Path(home))
