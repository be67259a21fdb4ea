"""Model-labelled samples of quiz files as people write them, and of lines that are hard to read aloud."""

import json
from pathlib import Path

import pytest

from voicegm.cards.reading import read_deck
from voicegm.language.rude import clean
from voicegm.voice.text import sentences, speakable

SAMPLES = Path(__file__).parents[1] / "data" / "quizzes"
FILES, LINES = (json.loads((SAMPLES / name).read_bytes()) for name in ("files.json", "spoken.json"))


@pytest.mark.parametrize("name", FILES)
def test_a_file_gives_its_questions_and_answers(name):
    questions = [card.questions[0] for card in read_deck(SAMPLES / name).cards]
    assert [[one.text, "|".join(one.answers)] for one in questions] == FILES[name]


@pytest.mark.parametrize("case", LINES, ids=[case["kind"] for case in LINES])
def test_a_line_is_said_as_it_is_meant(case):
    said = " ".join(map(speakable, sentences(clean(case["line"], written=True))))
    assert [words for words in case["must_not_say"] if words in said] == []
    assert [words for words in case["must_say"] if words not in said] == []
