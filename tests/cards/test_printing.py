import logging

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image
from pypdfium2.raw import FPDF_PAGEOBJ_TEXT

from voicegm.cards import typesetting
from voicegm.cards.builtin import builtin_deck
from voicegm.cards.printing import print_deck
from voicegm.cards.quiz_sheets import print_quiz
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Card, Deck, Question


def card(*questions, description="A plain card", picture=""):
    return Card(
        "card", description, tuple(Question(text, "animal", ("okapi",)) for text in questions), picture
    )


@pytest.fixture
def printed(tmp_path):
    def pages(*cards, paper="a4", answers=False):
        print_deck(Deck(cards), tmp_path / "cards.pdf", paper, answers=answers)
        return list(pdfium.PdfDocument((tmp_path / "cards.pdf").read_bytes()))

    return pages


def text_of(*pages):
    """In the order of drawing: PDFium's own order shuffles the lines of sideways text."""
    pieces = []
    for page in pages:
        text = page.get_textpage()
        pieces += [piece.extract() for piece in page.get_objects([FPDF_PAGEOBJ_TEXT], textpage=text)]
    return " ".join(" ".join(pieces).split())


def quarter(page, column, row):
    width, height = (length / 2 for length in page.get_size())
    box = (column * width, (1 - row) * height, (column + 1) * width, (2 - row) * height)
    return page.get_textpage().get_text_bounded(*box)


def pixels(page):
    return np.asarray(page.render(scale=1).to_pil().convert("RGB"), int)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_each_back_lies_behind_its_front(printed, paper, size):
    front, back, *_ = printed(*(card(f"Back{n}?", description=f"Front{n}") for n in range(4)), paper=paper)
    assert tuple(round(length) for length in front.get_size()) == size
    for number in range(4):
        row, column = divmod(number, 2)
        assert f"Front{number}" in quarter(front, column, row)
        assert f"Back{number}" in quarter(back, 1 - column, row)


def test_answers_go_on_the_back_only_when_asked_for(printed):
    questions = (
        Question("Who?", "animal", ("okapi", "forest giraffe")),
        Question("Eh?", "food", ()),
    )
    front, back = printed(Card("card", "A zoo", questions), answers=True)
    assert ("1. Who? (animal) okapi / forest giraffe 2. Eh? (food) nonsense: What? What!") in text_of(back)
    assert "okapi" not in text_of(front, *printed(Card("card", "A zoo", questions)))


def test_a_quiz_has_a_question_sheet_and_then_its_answers_on_pages_of_their_own(tmp_path):
    planet = Card("1", "", (Question("Which is hot?", "", ("Venus",), ("Mars", "Venus")),), topic="Space")
    others = [Card("", "", (Question(f"Who is {n}?", "", ("okapi", "giraffe")),)) for n in range(2, 41)]
    print_quiz(Deck((planet, *others)), "Ours", tmp_path / "quiz.pdf", "a4")
    pages = [text_of(page) for page in pdfium.PdfDocument((tmp_path / "quiz.pdf").read_bytes())]
    first = next(place for place, page in enumerate(pages) if page.startswith("Ours: answers"))
    asked, answered = " ".join(pages[:first]), " ".join(pages[first:])
    assert asked.startswith("Ours Space 1. Which is hot? A) Mars B) Venus 2. Who is 2?")
    assert all(f"{n}. Who is {n}?" in asked for n in range(2, 41)) and "okapi" not in asked
    assert "Answer: B) Venus" in answered and "40. Who is 40? Answer: okapi / giraffe" in answered


def test_built_in_cards_have_a_picture_and_numbered_questions_but_no_description(printed):
    cards = builtin_deck().cards[:2]
    front, back = printed(*cards)
    for one in cards:
        assert all(f"{n}. {q.text}" in text_of(back) for n, q in enumerate(one.questions, 1))
    assert "octopus" not in text_of(front)
    assert (pixels(front)[80:400, 50:280].min(axis=2) < 200).mean() > 0.6


@pytest.mark.parametrize(("count", "pages"), [(1, 2), (3, 2), (4, 4)])
def test_there_is_always_a_memory_aid_and_never_an_answer(printed, count, pages):
    sheets = printed(*[card("Which animal?")] * count)
    assert len(sheets) == pages
    assert "Say a wrong answer" in text_of(sheets[-2])
    assert "okapi" not in text_of(*sheets)


def test_many_long_questions_go_on_to_more_cards_and_none_is_lost(printed):
    text = text_of(*printed(card(*(f"Q{n} {'and on ' * 20}end{n}?" for n in range(1, 31)))))
    assert "More questions" in text
    assert all(f"{n}. Q{n} " in text and f"end{n}?" in text for n in range(1, 31))


def test_accents_cyrillic_and_markup_stay_text(printed):
    words = "Łódź, Việt, Привет <b>&amp;"
    assert words in text_of(*printed(card(words)))


def test_a_letter_that_no_font_has_is_named_and_the_rest_is_still_drawn(printed, caplog):
    with caplog.at_level(logging.WARNING):
        with_words = pixels(printed(card("Which animal is <this> \U000f0001?"))[1])
    assert "No font on this computer has \U000f0001." in caplog.text
    alone = pixels(printed(card("\U000f0001?"))[1])
    assert (with_words < 100).sum() > (alone < 100).sum() + 200


@pytest.mark.parametrize("text", ["W" * 400, "wide words " * 60, "字" * 200])
def test_text_stays_inside_its_box(text):
    panels = typesetting.fit([text], (200, 100), range(10, 20))
    assert "".join(line.text for panel in panels for line in panel.lines).replace(" ", "") == text.replace(
        " ", ""
    )
    for panel in panels:
        for line in panel.lines:
            assert line.baseline < 100
            assert typesetting.font().stringWidth(line.text, panel.size) <= 200


def test_a_users_picture_keeps_its_shape(printed, tmp_path):
    Image.new("RGB", (30, 30), "#0000ff").save(tmp_path / "square.png")
    front = pixels(printed(card("Which?", picture=f"file:{tmp_path / 'square.png'}"))[0])
    rows, columns = np.nonzero((front[..., 2] > 240) & (front[..., 0] < 20))
    assert np.ptp(rows) == pytest.approx(np.ptp(columns), abs=3)
    assert np.ptp(rows) > 200


def test_a_picture_that_cannot_be_drawn_is_named_and_the_old_file_is_kept(printed, tmp_path):
    (tmp_path / "cards.pdf").write_bytes(b"old")
    (tmp_path / "flat.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>')
    with pytest.raises(UserError, match="card 2"):
        printed(card("Which?"), card("Which?", picture=f"file:{tmp_path / 'flat.svg'}"))
    assert (tmp_path / "cards.pdf").read_bytes() == b"old"
