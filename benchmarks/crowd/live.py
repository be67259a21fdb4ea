"""`python -m benchmarks.crowd.live`: the same races in real time, through the command and a virtual room."""

import csv
import os
import tempfile
from pathlib import Path
from unittest import mock

from benchmarks.crowd.game import Room as Sound
from benchmarks.crowd.players import NAMES
from benchmarks.crowd.report import HEADS, figures, memory_of, seated
from benchmarks.crowd.shouters import Shouters
from benchmarks.table import print_table
from tests.support.room import Room
from tests.support.table import Table
from voicegm.hearing.samples import frames_in
from voicegm.store.profiles import save_memory

GAMES = 4
TAIL = 0.3
"""Seconds of the room's echo that are played after the last word."""


def _write_deck(path, table, answers):
    rows = [[word, "A scene.", "Which?", table.category, word, "|".join(table.members)] for word in answers]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(
            [["card", "description", "question", "category", "answers", "members"], *rows]
        )


def play(room, home, seed):
    people, sound = seated("real", seed, False), Sound(seed)
    players, played = Shouters(people, seed, alone=False), 0.0
    with mock.patch.dict(os.environ, VOICEGM_HOME=str(home)):
        save_memory(memory_of("real", seed, False))
    _write_deck(home / "deck.csv", people, players.unasked)
    cards = len(players.unasked)
    command = ("play", "whatwhat", "--players", ",".join(NAMES), "--deck", home / "deck.csv", "--seed", seed)
    with Table(room, home, *command, settings="rate = 1.5") as table:
        while cards:
            event = table.next("question", "prompt", "score")
            cards -= event["type"] == "score"
            if event["type"] == "question":
                table.await_call()
            players.notice(event, sound, played)
            if sound.quiet_from > played:
                room.play(sound.sound[frames_in(played) : frames_in(sound.quiet_from + TAIL)])
                played = sound.quiet_from + TAIL
    return [each for each in players.rounds if len(each.shouts) > 1]


def main():
    with Room() as room, tempfile.TemporaryDirectory() as folder:
        rounds = [each for seed in range(GAMES) for each in play(room, Path(folder, str(seed)), seed)]
    print_table(("Per cent", *HEADS[:-1]), [("real, crowd, live", *figures(rounds)[:-1])])


if __name__ == "__main__":
    main()
