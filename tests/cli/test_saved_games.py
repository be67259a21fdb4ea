"""Games saved by the first release resume whole, with their undo history."""

import shutil
from pathlib import Path

import pytest

from tests.support.typist import read_events, run

V1 = Path(__file__).parents[1] / "formats" / "v1"


@pytest.mark.parametrize(
    ("game", "resumed", "undone"),
    [
        ("whatwhat", {"cards": {"Ana": 2, "Ben": 0}}, {"cards": {"Ana": 1, "Ben": 0}}),
        ("wherewolf", {"team": 15, "wolf": 3, "tokens": 3}, {"team": 10, "wolf": 3}),
    ],
)
def test_a_saved_game(tmp_path, game, resumed, undone):
    (tmp_path / "games").mkdir()
    shutil.copy(V1 / f"{game}.jsonl", tmp_path / "games" / "000001.jsonl")
    run(tmp_path, "play", "--resume", "--text", "--events", tmp_path / "log", typed="undo\nundo\n")
    events = read_events(tmp_path / "log")
    scores = [event for event in events if event["type"] == "score"]
    assert resumed.items() <= scores[0].items()
    assert undone.items() <= scores[-1].items()
    assert {"question", "part"} & {event["type"] for event in events}
