"""The shared everyday wordings, with the paraphrase model and without it."""

import csv
import json
from pathlib import Path

import pytest

from tests.support import situations
from tests.support.situations import SITUATIONS, called, is_right, understood
from voicegm.core.speech import Heard
from voicegm.games.registry import GAMES
from voicegm.interpret.understanding import understand

DATA = Path(__file__).parents[1] / "data"
ROWS = list(csv.DictReader((DATA / "everyday.csv").read_text(encoding="utf-8").splitlines()))
CASES = [
    json.loads(line) for line in (DATA / "everyday-cases.jsonl").read_text(encoding="utf-8").splitlines()
]


@pytest.fixture(params=["paraphraser", "no model"])
def paraphraser(request):
    return situations.paraphraser() if request.param == "paraphraser" else None


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["said"])
def test_what_people_say(row, paraphraser):
    result = understood(row["said"], SITUATIONS[row["situation"]](), paraphraser)
    assert is_right(called(result.meaning), row["situation"], row["means"])
    assert not result.confirm


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_cases(case, paraphraser):
    box = GAMES[case["game"]]
    assert (
        understand(Heard.exactly(case["text"]), box.case(case), box=box, paraphraser=paraphraser).kind
        in case["expect"]
    )
