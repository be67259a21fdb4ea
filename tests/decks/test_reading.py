"""Decks as people save them."""

import datetime
import random
import re
import zipfile

import openpyxl
import pytest

from voicegm.cards import writing
from voicegm.cards.files import tables, workbook
from voicegm.cards.reading import read_deck, read_with_problems
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Card, Deck, Question

SCENE = "The café\u2019s cow, in a hat, holds 3 pears."
HEADER = ["card", "description", "question", "category", "answers"]
ROWS = [
    ["1", SCENE, "Where is she?", "place", "café|coffee shop"],
    ["1", SCENE, "How many pears?", "number", "3"],
    ["1", SCENE, "What is the pear driving?", "vehicle", ""],
    ["2", "A goat.", "Who is it?", "animal", "goat"],
]
COW = (
    Question("Where is she?", "place", ("café", "coffee shop")),
    Question("How many pears?", "number", ("3",)),
    Question("What is the pear driving?", "vehicle", ()),
)
DECK = Deck((Card("1", SCENE, COW), Card("2", "A goat.", (Question("Who is it?", "animal", ("goat",)),))))
TOP = ",".join(HEADER) + "\n"


def sheet(rows=(HEADER, *ROWS), mark=","):
    return "".join(mark.join(f'"{cell}"' if "," in cell else cell for cell in row) + "\n" for row in rows)


CLEAN = sheet()
TEXT = f"""My zoo deck (draft)
CARD: 1
description : {SCENE}
- Where is she? (place) café | coffee shop
2. How many pears? [Number]: 3
Q: What is the pear driving? (vehicle)
-----
# The second card
Card: 2
Description: A goat.
  Who is it?  (animal)  goat
"""
SAVED_AS = {
    "clean": CLEAN,
    "semicolons": sheet(mark=";"),
    "tabs": sheet(mark="\t"),
    "spaces after commas": sheet(mark=", "),
    "a sep line": "sep=;\n" + sheet(mark=";"),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "a sheet's worth of empty rows": CLEAN + ",,,,\r" * 200_000 + "\r" * 200_000,
    "no last newline": CLEAN.rstrip(),
    "a title and blank rows": 'Our deck,,,,\n"Class 3, version 2"\n\n' + CLEAN.replace("\n", "\n,,,,\n\n"),
    "other headings": sheet([[" Card No. ", "DESCRIPTION", "Questions", "Category:", "Answer(s)"], *ROWS]),
    "reordered and extra columns": sheet([["", *row[::-1], "notes"] for row in (HEADER, *ROWS)]),
    "the card named once": sheet([HEADER, ROWS[0], *(["", "", *row[2:]] for row in ROWS[1:3]), ROWS[3]]),
    "sorted rows": sheet([HEADER, ROWS[0], ROWS[3], ROWS[1], ROWS[2]]),
    "the header again": sheet([HEADER, *ROWS[:3], HEADER, ROWS[3]]),
    "a note": CLEAN + "# more to come, one day\n",
    "a short row": CLEAN.replace("vehicle,", "vehicle"),
    "none for nonsense": CLEAN.replace("vehicle,", "vehicle,None"),
    "a dash for nonsense": CLEAN.replace("vehicle,", "vehicle,-"),
    "loose bars": CLEAN.replace("café|coffee shop", " café | coffee\u00a0shop |"),
    "answers on two lines": CLEAN.replace("café|coffee shop", '"café\ncoffee shop"'),
    "a column for each answer": CLEAN.replace("answers", "answer 1,answer 2").replace("|", ","),
    "numbers with a point": CLEAN.replace("number,3", "number,3.0").replace("\n1,", "\n1.0,"),
    "autocorrect": CLEAN.replace("place", "Place."),
    "split accents": CLEAN.replace("é", "e\u0301"),
    "a format mark": "# voicegm deck format 1\n" + CLEAN,
    "curly quotation marks": CLEAN.replace(',"', ",\u201c")
    .replace('",', "\u201d,")
    .replace("A goat.", "\u201cA goat.\u201d"),
    "a full stop after a name": CLEAN.replace("\n1,", "\n1.,").replace("\n1.,", "\n1,", 1),
    "a note after an answer": CLEAN.replace(",goat", ",goat # or a kid?").replace(
        "vehicle,", "vehicle,# none"
    ),
    "entities": CLEAN.replace("é", "&eacute;").replace("\u2019", "&amp;#8217;"),
    "text": TEXT,
    "text with notes": TEXT.replace("  goat", " goat #check")
    .replace("(vehicle)", "(vehicle) # nonsense")
    .replace("Card: 2", "Card: 2 # new"),
    "text in quotation marks": TEXT.replace("A goat.", "\u201cA goat.\u201d"),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="deck.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in (HEADER, *ROWS):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    return book


def refusal(path):
    with pytest.raises(UserError) as raised:
        read_deck(path)
    assert path.name in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize("way", SAVED_AS)
def test_every_way_of_saving_reads_the_same(saved, way):
    assert read_deck(saved(SAVED_AS[way])) == DECK


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac_roman"])
@pytest.mark.parametrize("way", ["clean", "text"])
def test_every_encoding_reads_the_same(saved, way, encoding):
    assert read_deck(saved(SAVED_AS[way].encode(encoding))) == DECK


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.tsv", "a.XLSX"])
def test_the_starter_reads_back_whole(tmp_path, name):
    writing.write_starter(tmp_path / name)
    deck = read_deck(tmp_path / name)
    assert deck == read_deck(writing.STARTER)
    assert deck.cards[0].questions[1] == Question(
        "What is the elephant riding?", "vehicle", ("bicycle", "bike")
    )
    assert "moat" in deck.categories["castle part"]


def test_without_a_card_column_each_description_is_a_card(saved):
    deck = read_deck(saved(sheet([row[1:] for row in (HEADER, *ROWS)])))
    assert [card.questions for card in deck.cards] == [card.questions for card in DECK.cards]


def test_none_is_an_answer_to_how_many(saved):
    [card] = read_deck(saved(TOP + "1,A cow.,How many hats?,number,none")).cards
    assert card.questions[0].answers == ("none",)


def test_names_that_differ_by_a_full_stop_stay_two_cards_if_they_show_two_things(saved):
    assert len(read_deck(saved(TOP + "Farm,A cow.,Who?,animal,cow\nFarm.,A pig.,Who?,animal,pig")).cards) == 2


@pytest.mark.parametrize(
    ("question", "written", "read", "warned"),
    [
        ("How much?", "04-Mar", "3/4", True),
        ("How much?", "Jan-02", "1/2", True),
        ("When is the party?", "04-Mar", "4 March", False),
        ("How much?", "03/04/2026", "03/04/2026", True),
        ("How much?", '"2,5"', "2.5", False),
        ("Which note?", "C#", "C#", False),
        ("Which door?", "door #4", "door #4", False),
    ],
)
def test_what_a_spreadsheet_did_to_an_answer(saved, question, written, read, warned):
    reading = read_with_problems(saved(f"{TOP}1,A pie.,{question},number,{written}"))
    assert reading.deck.cards[0].questions[0].answers == (read,)
    assert [f'row 2: warning: "{written}" looks like' in str(one) for one in reading.problems] == [
        True
    ] * warned


@pytest.mark.parametrize(("value", "shown_as", "read"), [(0.5, "0%", "50%"), (4 / 3, "# ?/?", "1 1/3")])
def test_a_number_is_read_as_the_workbook_shows_it(book, tmp_path, value, shown_as, read):
    book.active["E3"], book.active["E3"].number_format = value, shown_as
    book.save(tmp_path / "deck.xlsx")
    assert read_deck(tmp_path / "deck.xlsx").cards[0].questions[1].answers == (read,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (TOP, "the deck has no cards"),
        (sheet(ROWS), "no questions were found"),
        (
            CLEAN.replace("category", "catagory"),
            'row 1: there is no column "category". Is "catagory" misspelt?',
        ),
        (CLEAN.replace("card,", "question,"), 'row 1: there are two columns for "question"'),
        ("Title\n\n" + CLEAN.replace("number", ""), 'row 5: the question "How many pears?" has no category'),
        (CLEAN.replace("Who is it?", ""), "row 5: there is an answer here, but no question"),
        (CLEAN.replace("A goat.", ""), 'row 5: card "2" needs a description or a picture'),
        (CLEAN.replace("\n2,", "\n1,"), 'row 5: card "1" already has another description'),
        (CLEAN + "3,A pig.,,,", 'row 6: card "3" has no questions'),
        (CLEAN.replace(",goat", ",goat,kid"), "row 5: there are 6 cells, and the header has 5"),
        (TOP + "1,A cow, a pig,Who flies?,animal,", 'row 2: the category is "Who flies?"'),
        (CLEAN.replace(",goat", ',"goat'), "row 5: a quotation mark opens a cell here and is never closed"),
        (TOP + '1,"A cow,Who?,animal,cow\n2,"A pig",Who?,animal,pig', "row 2: a quotation mark"),
        (CLEAN.replace(",goat", ",???"), 'row 5: the answer "???" is not a word'),
        (CLEAN.replace(",goat", ",#N/A"), "row 5: the answers cell shows the error #N/A"),
        (
            CLEAN.replace("A goat.", "baa " * 300),
            'row 5: the text under "description" has more than the limit of 1,000',
        ),
        (TOP + ",,Who?,animal,cow", "row 2: this question comes before any card"),
        (TEXT.replace("(animal)", ""), "line 11: this line is not understood"),
        (TEXT + "Category pets:\n", 'line 12: the category "pets" has no members'),
        ("voicegm deck format 2\n" + CLEAN, "format version 2"),
        ("# voicegm deck format 2\n" + TEXT, "format version 2"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe" + bytes(range(256)), "not a text file"),
        (TOP + "\n" * tables.MAX_ROWS + "1", "limit of 100,000 rows"),
        (
            TEXT + "".join(f"Category pet: a{n}|b{n}|c{n}\n" for n in range(7000)),
            "limit of 20,000 category members",
        ),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx or .csv"),
        (b"{\\rtf1 Card: 1}", "rich text"),
        (b"PK\x03\x04 cut short", "workbook is damaged"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_is_named_with_its_place(saved, content, message):
    assert message in refusal(saved(content))


def test_all_faults_are_listed_at_once_up_to_a_point(saved):
    assert len(refusal(saved(TOP + "1,A cow.,Who?,,cow\n" * 3)).splitlines()) == 3
    *shown, more, stopped = refusal(saved(TOP + "1,A cow.,Who?,,cow\n" * 999)).splitlines()
    assert f"{tables.MAX_ERRORS - len(shown)} more like this, up to row 101" in more
    assert "the rest was not read" in stopped


def test_any_number_of_warnings_leaves_a_deck_playable(saved):
    assert read_deck(saved(CLEAN + sheet(ROWS[3:]) * 300)) == DECK


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    assert "no such file" in refusal(tmp_path / "gone.csv")
    assert "a folder" in refusal(tmp_path)


def test_the_limits_on_size_and_cards(saved):
    rows = [f"{number},A cow.,Who?,animal,cow\n" for number in range(tables.MAX_CARDS + 1)]
    assert len(read_deck(saved(TOP + "".join(rows[1:]))).cards) == tables.MAX_CARDS
    path = saved(TOP + "".join(rows))
    assert "limit of 5,000 cards" in refusal(path)
    with path.open("ab") as file:
        file.truncate(tables.MAX_FILE_BYTES + 1)
    assert "the limit is 20 MB" in refusal(path)


def test_a_workbook_with_numbers_merged_cells_and_other_sheets(book, tmp_path):
    cards = book.active
    cards.append([2, None, "Who is not here?", None, "hen"])
    for block in ("A2:A4", "B2:B4", "D5:D6"):
        cards.merge_cells(block)
    book.create_sheet("Read me", 0).append(["Write a question, a category and answers."])
    pets = book.create_sheet("Pets")
    for row in (["Category", "Members"], ["pet", "cat|dog"], ["pet", "goat"]):
        pets.append(row)
    book.copy_worksheet(cards)
    book.save(tmp_path / "deck.xlsx")
    reading = read_with_problems(tmp_path / "deck.xlsx")
    assert reading.deck.cards[0] == DECK.cards[0]
    assert reading.deck.cards[1].questions[1] == Question("Who is not here?", "animal", ("hen",))
    assert reading.deck.categories == {"pet": ("cat", "dog", "goat")}
    assert ['"Sheet Copy": warning: these cards are left out' in str(one) for one in reading.problems] == [
        True
    ]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("=1+2", "is a formula with no saved result"),
        ("#REF!", "shows the error #REF!"),
        (datetime.date(2020, 1, 2), "has been turned into a date"),
    ],
)
def test_a_cell_that_would_be_misread_is_refused(book, tmp_path, value, cause):
    book.active["E3"] = value
    book.save(tmp_path / "deck.xlsx")
    assert f"row 3: the answers cell {cause}" in refusal(tmp_path / "deck.xlsx")


def test_a_formula_gives_its_saved_result(book, tmp_path):
    book.active["E3"] = "=1+2"
    book.save(tmp_path / "raw.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "raw.xlsx") as raw,
        zipfile.ZipFile(tmp_path / "deck.xlsx", "w") as worked,
    ):
        for name in raw.namelist():
            worked.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>3</v>", raw.read(name)))
    assert read_deck(tmp_path / "deck.xlsx") == DECK


def test_a_workbook_that_unpacks_too_large_is_refused(book, tmp_path):
    book.save(path := tmp_path / "deck.xlsx")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(workbook.MAX_UNPACKED_BYTES))
    assert "the limit is 40 MB" in refusal(path)


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.xlsx"])
def test_a_mangled_file_gives_a_playable_deck_or_a_message(saved, tmp_path, name):
    writing.write_starter(tmp_path / name)
    chance, whole = random.Random(1), (tmp_path / name).read_bytes()
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(3):
            start = chance.randrange(len(data))
            data[start : start + chance.randrange(30)] = chance.choices(
                b'",|\n(:#\xff ', k=chance.randrange(4)
            )
        try:
            deck = read_deck(saved(data))
        except UserError as error:
            assert "deck.txt" in str(error)
        else:
            assert deck.cards and all(card.questions and card.description for card in deck.cards)
