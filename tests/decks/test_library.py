"""The user's own quizzes, in the data folder."""

import openpyxl
import pytest

from voicegm.cards import library
from voicegm.cards.library import QuizExists, QuizRow
from voicegm.core.errors import UserError

ROW = QuizRow("Who barks?", ("dog",))
AWKWARD = [
    QuizRow('=HYPERLINK("x")', ("=1+1", "@sum", "+44", "-3"), topic="=A1"),
    QuizRow("What is <b>&amp;</b> in **bold**?", ("3/4", "007", "3.0", "04-Mar", "a | b", "cow # or bull")),
    QuizRow("Which letter? A) x B) y", ("a",), ("b c", "a", "2")),
    QuizRow("# of legs, in {{c1::all}}", ("#N/A",)),
    QuizRow("Round 2 is the last", ("T",)),
    QuizRow("question", ("answers",), ("options", "answers"), "topic"),
    QuizRow("voicegm deck format 9", ("no",)),
]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path))


def test_what_was_saved_comes_back_the_same_and_stays_text_in_a_spreadsheet():
    name = library.save("Grandma\u2019s  quiz", AWKWARD)
    assert library.names() == [name] == ["Grandma\u2019s quiz"]
    assert [each.row for each in library.preview_saved("grandma's quiz").rows] == AWKWARD
    assert [card.questions[0].answers for card in library.load(name).cards] == [
        row.answers for row in AWKWARD
    ]
    cells = [
        cell for row in openpyxl.load_workbook(library.path_of(name)).active for cell in row if cell.value
    ]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}


def test_nothing_is_replaced_unless_it_was_asked_for():
    library.save("Pets", [ROW])
    with pytest.raises(QuizExists):
        library.save("PETS", AWKWARD)
    assert len(library.load("Pets").cards) == 1
    assert library.save("PETS", AWKWARD, replace=True) == "Pets"
    assert len(library.load("Pets").cards) == len(AWKWARD)
    library.delete("pets")
    assert list(library.folder().iterdir()) == []


def test_a_file_that_was_put_there_by_hand_is_played_and_is_kept_when_replaced():
    library.folder().mkdir()
    (library.folder() / "Farm.txt").write_text("Who moos? cow")
    assert library.load("farm").cards[0].questions[0].answers == ("cow",)
    library.save("Farm", [ROW], replace=True)
    assert sorted(path.name for path in library.folder().iterdir()) == ["Farm.txt.bak", "Farm.xlsx"]
    assert library.names() == ["Farm"]


@pytest.mark.parametrize(
    "name", ["", " ", "../x", "a/b", "a\\b", ".hidden", "CON", "nul.txt", "a.", "a:b", "x" * 61]
)
def test_a_name_that_no_file_can_have_is_refused(name, tmp_path):
    with pytest.raises(UserError):
        library.save(name, [ROW])
    assert list(tmp_path.iterdir()) == []


def test_a_later_format_is_refused_by_name():
    library.folder().mkdir()
    (library.folder() / "New.csv").write_text("voicegm quiz format 2\nquestion,answers\nWho?,dog")
    with pytest.raises(UserError, match="format version 2"):
        library.load("New")


def test_a_preview_keeps_a_faulty_row_so_that_it_can_be_mended():
    good, bad, last = library.preview_text(
        "Who led them? Nelson Mandela\nWho flies?\nHow many? 206 bones"
    ).rows
    assert (good.playable, good.reading) == (True, 'Nelson Mandela; "mandela" is enough')
    assert (bad.place, bad.row.question, bad.playable) == ("line 2", "Who flies?", False)
    assert bad.problems == ('the question "Who flies?" has no answer',)
    assert last.reading.startswith("A number")
    with pytest.raises(UserError, match="In row 2, the question"):
        library.save("Mixed", [good.row, bad.row])


@pytest.mark.parametrize("typed", ["b", "VENUS", " Venus "])
def test_a_typed_answer_names_its_option(typed):
    [read] = library.preview_rows([QuizRow("Which is hot?", (typed,), ("Mars", "Venus"))]).rows
    assert (read.row.answers, read.reading) == (("Venus",), "Option B")


def test_an_upload_reads_no_picture_and_picture_cards_are_not_edited():
    [read] = library.preview_file("a.csv", b"question,answer,picture\nWho?,dog,dog.png").rows
    assert read.playable and read.problems == ("the picture cannot be kept on the page, and is left out",)
    with pytest.raises(UserError, match="picture cards"):
        library.preview_text("Card: 1\nDescription: A cow.\nWho? (animal) cow")


def test_the_limits():
    with pytest.raises(UserError, match="2 MB"):
        library.preview_file("a.csv", bytes(library.MAX_UPLOAD_BYTES + 1))
    with pytest.raises(UserError, match="1,000 questions"):
        library.save("Long", [ROW] * (library.MAX_QUESTIONS + 1))
    with pytest.raises(UserError, match="1,000 characters"):
        library.save("Wide", [QuizRow("Who?", ("baa " * 300,))])
