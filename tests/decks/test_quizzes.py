"""Plain quiz tables, as quiz sites and flash-card apps export them."""

import csv
import io
import json
import random

import openpyxl
import pytest

from voicegm.cards.reading import read_deck, read_with_problems
from voicegm.cli.main import main
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Question

ASKED = [
    Question("Who painted the café\u2019s sign, in 1890?", "", ("Monet",), ("Dalí", "Klee", "Monet")),
    Question("How many legs has an ant?", "", ("6",), ("2", "6", "10")),
    Question("Which is a supper?", "", ("fish & chips",), ("fish & chips", "soap", "None of the above")),
]
PLAIN = [Question(one.text, "", one.answers) for one in ASKED]


def wrong(one):
    return [option for option in one.options if option not in one.answers]


def place(one):
    return one.options.index(one.answers[0])


def escaped(text):
    return text.replace("&", "&amp;").replace("é", "&eacute;").replace("\u2019", "&#8217;")


# The rows above the questions, each question's row, and what is read.
LAYOUTS = {
    "question and answer": ([["Question", "Answer"]], lambda q: [q.text, *q.answers], PLAIN),
    "answer first, under a title": (
        [["Pub night"], [], ["No.", "A", "Q"]],
        lambda q: ["1", *q.answers, q.text],
        PLAIN,
    ),
    "front and back": ([["Front", "Back", "Tags"]], lambda q: [q.text, *q.answers, "x"], PLAIN),
    "no header": ([], lambda q: [q.text, *q.answers], PLAIN),
    "no header, answer first": ([], lambda q: [*q.answers, q.text], PLAIN),
    "options from right to left": (
        [["Correct", "Answer 3", "Answer 2", "Answer 1", "Question"]],
        lambda q: [str(place(q) + 1), *q.options[::-1], q.text],
        ASKED,
    ),
    "anki": (
        [["#separator:tab"], ["#html:true"], ["#guid column:1"], ["#tags column:4"]],
        lambda q: ["a1b2", f"<div><b>{escaped(q.text)}</b></div>", f"{q.answers[0]}<br>[sound:a.mp3]", "x"],
        PLAIN,
    ),
    "wrong columns": (
        [["Question", "Correct Answer", "Incorrect Answer 1", "Incorrect Answer 2 (Optional)"]],
        lambda q: [q.text, *q.answers, *wrong(q)[::-1]],
        ASKED,
    ),
    "a trivia site": (
        [["type", "category", "question", "correct_answer", "incorrect_answers"]],
        lambda q: ["multiple", "Animals", escaped(q.text), escaped(q.answers[0]), json.dumps(wrong(q))],
        ASKED,
    ),
    "wrong ones in a cell": (
        [["question", "answer", "distractors"]],
        lambda q: [q.text, *q.answers, ", ".join(wrong(q))],
        ASKED,
    ),
    "options that are all wrong": (
        [["question", "answer", "option1", "option2"]],
        lambda q: [q.text, *q.answers, *wrong(q)],
        ASKED,
    ),
    "a letter": (
        [["Question", "A", "B", "C", "Answer"]],
        lambda q: [q.text, *q.options, "ABC"[place(q)]],
        ASKED,
    ),
    "the option's text": (
        [["question", "optionA", "optionB", "optionC", "correctAnswer"]],
        lambda q: [q.text, *q.options, q.answers[0].upper()],
        ASKED,
    ),
    "labelled options in a cell": (
        [["question", "choices", "answer"]],
        lambda q: [
            q.text,
            "|".join(f"{k}) {o}" for k, o in zip("abc", q.options, strict=True)),
            "abc"[place(q)],
        ],
        ASKED,
    ),
    "a template with numbered answers": (
        [
            ["", "Add questions, and at least two answers"],
            ["Question #", "Question - max 120 characters"]
            + [f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4)]
            + ["Time limit (sec)", "Correct answer(s) - choose at least one"],
            ["0", "", "", "", "", "", "20", ""],
        ],
        lambda q: ["1", q.text, *q.options, "", "20", str(place(q) + 1)],
        ASKED,
    ),
}


def rows_of(layout):
    top, row, _ = LAYOUTS[layout]
    return [*top, *map(row, ASKED)]


def as_text(rows, mark=","):
    csv.writer(text := io.StringIO(), delimiter=mark).writerows(rows)
    return text.getvalue()


def questions(path):
    return [question for card in read_deck(path).cards for question in card.questions]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "quiz.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "quiz.txt"

    return save


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_alike_in_every_encoding_and_separator(saved, layout):
    for mark in ",;\t":
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            path = saved(as_text(rows_of(layout), mark).encode(encoding))
            assert questions(path) == LAYOUTS[layout][2], (mark, encoding)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_alike_in_a_workbook(tmp_path, layout):
    book = openpyxl.Workbook()
    for row in rows_of(layout):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(tmp_path / "quiz.xlsx")
    assert questions(tmp_path / "quiz.xlsx") == LAYOUTS[layout][2]


def test_a_topic_is_not_a_category(saved):
    [card] = read_deck(saved("category,question,answer\nAnimals,Who barks?,dog")).cards
    assert (card.topic, card.questions[0].category, card.questions[0].allows_wrong) == ("Animals", "", False)


@pytest.mark.parametrize(
    ("table", "read"),
    [
        ("question,answer\nBats are birds.,FALSE", "Bats are birds. True or False?"),
        ("question,answer\nTrue or false: bats fly,true", "True or false: bats fly"),
        ("question,answer\n# of legs on a snake?,none", "# of legs on a snake?"),
        (
            "lava\tHot rock that flows from a volcano\nash\tFine dust from a big eruption",
            "Hot rock that flows from a volcano",
        ),
        ("Why?\tHot rock flows from a volcano\nHow?\tFine dust falls after an eruption", "Why?"),
        ("Statement,Answer\nA bat lays eggs,F", "A bat lays eggs. True or False?"),
        ("question,a,b,answer\nA bat lays eggs,T,F,F", "A bat lays eggs. T or F?"),
        ("question,answer\nWhich letter follows S?,T", "Which letter follows S?"),
        ("{{c1::Paris::a city}} is in {{c2::France}}.", "____ is in France."),
        ("term,definition\nFrance,Paris", "France"),
        ("term,definition\nlava,Hot rock that flows from a volcano", "Hot rock that flows from a volcano"),
        ("question,a,b,answer\n" + "".join(f"Q{n}?,yak,cow,A\n" for n in range(4)), "Q0? A, cow. Or B, yak."),
    ],
)
def test_what_is_read_out(saved, table, read):
    assert questions(saved(table))[0].in_full == read


def test_a_number_is_a_place_or_an_answer_by_the_whole_table(saved):
    top = "question,option 1,option 2,option 3,correct\nOne and one?,2,3,4,"
    assert questions(saved(top + "2\nFive and five?,9,10,11,10"))[0].answers == ("2",)
    assert questions(saved(top + "1\nFive and five?,9,10,11,2"))[0].answers == ("2",)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("question,answer\nWho?,", 'row 2: the question "Who?" has no answer'),
        ("question,a,b,answer\nWho?,cat,dog,0\nWhat?,cat,dog,2", "Name the right option by its letter"),
        ('question,answer\nWho?,"dog\nWhat?,hat', "row 2: a quotation mark opens a cell"),
        ("Dear Ann,\n\nHow are you? I am well.\nWe went to the sea.\nIt rained.\nLove, Bo", "no questions"),
        ('[{"question": "Who?", "answer": "dog"', "this JSON is damaged"),
        ('{"name": "x", "size": 3}', "this JSON has no objects with"),
        ("::Q1:: Who barks? {=dog ~cat}", "GIFT"),
        ('<?xml version="1.0"?><quiz/>', "XML"),
        ("question,answer\n,dog", "row 2: there is an answer here, but no question"),
        ("question,answer\nWho, then?,dog", "row 2: there are 3 cells"),
        ("question,answer 1,answer 2,correct\nWho?,cat,dog,2nd", 'row 2: the answer "2nd" is none of'),
        ("question,a,b,c,answer\nOne and one?,2,3,4,2", "Name the right option by its letter"),
        ("question,answer 1,answer 2,answer 3\nWho?,cat,dog,pig", "no column says which"),
        ("Who?,cat,dog\nWhat?,hat,cap", "head columns question and answer"),
        ("card,descripton,question,category,answers\n1,A cow.,Who?,animal,cow", 'Is "descripton" misspelt?'),
    ],
)
def test_a_table_that_could_be_misread_is_refused(saved, table, message):
    with pytest.raises(UserError) as raised:
        read_deck(saved(table))
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("Who?,cat,dog,pig", 'the answer "pig" is none of'),
        ("Total,,,2", 'the answer "2" is none of'),
        ("Did you have fun?,Yes,No,", "has no answer"),
        ("Your question goes here,First option,Second option,The right one (1-2)", "is none of"),
        ("Which sign adds?,,,#NAME?", "shows the error #NAME?"),
        ('"<img src=""a.png"">",,,Paris', "but no question"),
        ("Who, then?,cat,dog,1", "there are 5 cells"),
        ("Who barks?,cat,dog,2", "has this question already"),
    ],
)
def test_a_row_that_cannot_be_played_is_left_out_with_a_warning(saved, caplog, row, warning):
    path = saved(f"question,a,b,correct\nWho barks?,cat,dog,2\n{row}\nWho purrs?,cat,dog,1")
    assert [one.answers for one in questions(path)] == [("dog",), ("cat",)]
    [message] = caplog.messages
    assert "row 3: warning: " in message and warning in message and message.endswith("It is left out")


@pytest.mark.parametrize(
    ("keys", "answers", "warned"),
    [("01", "cat dog", False), ("13", "cat hen", False), ("12", "cat dog", True)],
)
def test_options_count_from_zero_only_where_a_zero_occurs(saved, keys, answers, warned):
    rows = "".join(f"Who is {place}?,cat,dog,hen,{key}\n" for place, key in enumerate(keys))
    reading = read_with_problems(saved(f"question,a,b,c,answerIndex\n{rows}"))
    assert [card.questions[0].answers[0] for card in reading.deck.cards] == answers.split()
    assert ["counted from 1" in each.cause for each in reading.problems] == [True] * warned


def test_a_table_without_a_header_says_what_was_assumed(saved):
    [problem] = read_with_problems(saved("English,French\ndog,chien")).problems
    assert "row 1: warning: there is no header" in str(problem)


def test_the_check_asks_a_quiz_for_no_picture_or_category(saved, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path))
    monkeypatch.delenv("VOICEGM_VOSK_MODEL", raising=False)
    path = saved("topic,question,answer,wrong\nPets,Who barks?,dog,\nWords,Whose?,their,there")
    assert main(["deck", "check", str(path)]) == 0
    warning, summary = capsys.readouterr().out.splitlines()
    assert '"their" and "there" sound the same' in warning
    assert "a quiz of 2 questions, 1 with options" in summary


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_mangled_table_gives_a_playable_quiz_or_a_message(saved, layout):
    chance = random.Random(1)
    for _ in range(40):
        data = bytearray(as_text(rows_of(layout)).encode())
        for _ in range(3):
            start = chance.randrange(len(data))
            data[start : start + chance.randrange(9)] = chance.choices(b'",|\n[#1 ', k=chance.randrange(4))
        try:
            read = questions(saved(data))
        except UserError as error:
            assert "quiz.txt" in str(error)
        else:
            assert all(one.answers and (not one.options or one.answers[0] in one.options) for one in read)
