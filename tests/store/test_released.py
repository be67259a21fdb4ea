"""What released commits stored opens whole, can be undone, and plays on."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from tests.store.sitting import Sitting
from voicegm.games.registry import GAMES
from voicegm.store.journal import Journal
from voicegm.store.memory import load_memory

FORMATS = Path(__file__).parents[1] / "formats"

# Each sample's score, and its score after so many undos, as the release that wrote it gives them.
SAMPLES = {
    "v1/whatwhat": ({"cards": {"Ana": 2, "Ben": 0}}, 2, {"cards": {"Ana": 1, "Ben": 0}}),
    "v1/wherewolf": ({"team": 15, "wolf": 3, "tokens": 3}, 2, {"team": 10, "wolf": 3}),
    "v1-ledger/whatwhat-little": (
        {"cards": {"Ana": 1, "Zoë": 3, "Mia": 1}},
        3,
        {"cards": {"Ana": 1, "Zoë": 1, "Mia": 1}},
    ),
    "v1-ledger/whatwhat-quiz": (
        {"cards": {"Ana": 3, "Mia": 1, "Raj": 0}},
        4,
        {"cards": {"Ana": 1, "Mia": 1}},
    ),
    "v1-ledger/wherewolf-little": ({"team": 8, "wolf": 0, "tokens": 3}, 6, {"team": 4, "wolf": 0}),
    "v1-ledger/wherewolf-teams": ({"team": 5, "wolf": 5, "wolf_tokens": 3}, 4, {"team": 5, "wolf": 1}),
}


def install(home, sample):
    (home / "games").mkdir()
    shutil.copy(FORMATS / "v1-ledger/memory.json", home)
    return Path(shutil.copy(FORMATS / f"{sample}.jsonl", home / "games/000001.jsonl"))


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_saved_game_resumes_with_its_score_and_its_ledger(home, sample):
    resumed, undos, undone = SAMPLES[sample]
    install(home, sample)
    table = Sitting("--resume")
    assert resumed.items() <= table.score.items()
    assert undone.items() <= table.type(*["undo"] * undos).score.items()
    assert "damaged" not in table.said


@pytest.mark.parametrize("sample", [name for name in SAMPLES if "ledger" in name])
def test_a_saved_game_plays_on_with_its_little_one(home, sample):
    install(home, sample)
    table = Sitting("--resume")
    resumed = table.score
    table.win(*["Ana"] * (1 if "cards" in resumed else 6)).close()
    assert table.score != resumed
    [(_, snapshot)] = Journal(GAMES).to_resume().saves
    assert snapshot.setup.options["little:Mia"] is True


def test_memory_opens_whole(home):
    stored = json.loads(Path(shutil.copy(FORMATS / "v1-ledger/memory.json", home)).read_bytes())
    del stored["version"]
    assert holds(json.loads(msgspec.json.encode(load_memory())), stored)


def holds(loaded, stored):
    """Whether `loaded` is `stored`, apart from fields that have been added since."""
    if isinstance(stored, dict):
        return all(holds(loaded[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return all(holds(*pair) for pair in zip(loaded, stored, strict=True))
    return loaded == stored
