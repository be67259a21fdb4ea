"""A damaged journal resumes at its true score, or says which score it recovered, or says that it is lost."""

import json
import random
from pathlib import Path

import pytest

from tests.store.sitting import Sitting, sit
from voicegm.games.registry import GAMES
from voicegm.store import snapshots
from voicegm.store.journal import Journal

RELEASED = Path(__file__).parents[1] / "formats" / "v1-ledger"


def damaged(data, chance):
    """Mostly in the last line, where damage changes the score."""
    start = chance.choice([0, *[data.rindex(b"\n", 0, -1) + 1] * 4])
    at = chance.randrange(start + 1, len(data) - 1)
    digit = chance.choice([place for place in range(start, len(data)) if data[place] in b"0123456789"])
    return chance.choice(
        [
            data[:at],
            data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :],
            data[:digit] + b"%d" % ((data[digit] + chance.randrange(1, 10) - 48) % 10) + data[digit + 1 :],
            data[:at] + bytes(len(data[at : at + 4096])) + data[at + 4096 :],
            data[:at] + data[at + chance.randrange(1, 200) :],
        ]
    )


@pytest.mark.parametrize("game", GAMES)
def test_no_damage_changes_the_score_in_silence(home, game):
    sit(game).win("Ana", "Ben", "Ana", "Mia", "Ana").close()
    path, chance = home / "games/000001.jsonl", random.Random(1)
    whole, [true] = path.read_bytes(), Journal(GAMES).to_resume().saves
    outcomes = set()
    for _ in range(150):
        path.write_bytes(damaged(whole, chance))
        found = Journal(GAMES).to_resume()
        if not found.saves:
            assert "000001.jsonl" in found.notices[0]
            outcomes.add("lost")
        elif found.saves[0] != true:
            assert snapshots.score_in_words(GAMES[game], *found.saves[0]) in found.notices[0]
            outcomes.add("recovered")
    assert "recovered" in outcomes


def test_the_table_hears_the_recovered_score_once(home):
    sit().win("Ana", "Ben").close()
    path = home / "games/000001.jsonl"
    path.write_bytes(path.read_bytes()[:-40])
    assert "The score that I recovered is: Ana 1, Ben 1, Mia 0." in Sitting("--resume").close().said
    assert "damaged" not in Sitting("--resume").said


@pytest.mark.parametrize(
    ("sample", "field", "value"),
    [
        ("whatwhat-little", "card", 999),
        ("whatwhat-little", "pile", [999]),
        ("whatwhat-quiz", "question", 7),
        ("wherewolf-teams", "playing", 2),
        ("wherewolf-little", "teams", []),
    ],
)
def test_an_impossible_state_without_a_checksum_is_passed_over(home, sample, field, value):
    *earlier, last = (RELEASED / f"{sample}.jsonl").read_text(encoding="utf-8").splitlines()
    snapshot = json.loads(last)
    snapshot["state"][field] = value
    (home / "games").mkdir()
    (home / "games/000001.jsonl").write_text(
        "\n".join([*earlier, json.dumps(snapshot), ""]), encoding="utf-8"
    )
    assert "The score that I recovered" in Sitting("--resume").win("Ana").said
