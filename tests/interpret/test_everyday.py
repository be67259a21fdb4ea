"""The shared everyday wordings, with the encoder and without it."""

import csv
from pathlib import Path

import pytest

from tests.support import situations
from tests.support.situations import SITUATIONS, called, is_right, understood

DATA = Path(__file__).parents[1] / "data"
ROWS = list(csv.DictReader((DATA / "everyday.csv").read_text(encoding="utf-8").splitlines()))


@pytest.fixture(params=["embedder", "no model"])
def embedder(request):
    return situations.embedder() if request.param == "embedder" else None


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["said"])
def test_what_people_say(row, embedder):
    result = understood(row["said"], SITUATIONS[row["situation"]](), embedder)
    assert is_right(called(result.meaning), row["situation"], row["means"])
    assert result.action != "confirm"
