"""`voicegm deck`, and the warnings that it gives."""

import json

import pytest

from voicegm.cli.main import main

TOP = "card,description,question,category,answers,members\n"


@pytest.fixture(autouse=True)
def alone(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("VOICEGM_VOSK_MODEL", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(tmp_path, capsys):
    def run(rows, *flags):
        (tmp_path / "zoo.csv").write_text(TOP + rows)
        return main(["deck", "check", "zoo.csv", *flags]), capsys.readouterr()

    return run


def test_one_plain_card_passes_and_nothing_is_downloaded(check, tmp_path):
    status, printed = check("1,Two elephants.,Who is it?,Animals,elephant")
    assert (status, printed.out) == (0, "zoo.csv: 1 card, 1 question, no problems. It is ready to play.\n")
    assert not (tmp_path / "home/models").exists()


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("1,An elephant." + " La" * 24 + ",Who?,animal,elephant", "the description has 26 words"),
        ("1,An elephant.,Who?,aminal,elephant", 'Did you mean "animal"?'),
        ("1,A wizard.,Who?,chess piece,wizard", 'the category "chess piece" has no list'),
        ("1,A zorblax.,Who?,animal,zorblax", 'does not know "zorblax"'),
        ("1,A rook.,Who?,chess piece,rook,pawn|bishopp", 'does not know "bishopp"'),
        ("1,A mouse.,Who?,animal,mouse", '"mouse" sounds like "moose"'),
        ("1,A rook.,Who?,chess piece,knight,night", '"knight" sounds like "night"'),
        ('1,A bike.,What?,vehicle,"bike, bicycle"', "Put | between several"),
        ("1,A bike.,What?,vehicle,a really very big old bike", "long for an answer"),
        ("1,An elephant.,Who?,animal,giraffe", 'does not mention "giraffe"'),
        ("1,An elephant.,Who the fuck is it?,animal,elephant", "rude word"),
    ],
)
def test_a_warning_names_its_row_and_leaves_the_deck_playable(check, row, warning):
    status, printed = check(row)
    assert status == 0
    assert any(
        line.startswith("zoo.csv, row 2: warning: ") and warning in line for line in printed.out.splitlines()
    )
    assert "fuck" not in printed.out


@pytest.mark.parametrize("answer", ["Henry VIII", "Mt. Everest", "bicycle (bike, cycle)", "1066", "60 km/h"])
def test_an_answer_is_checked_as_it_is_said(check, answer):
    assert "no problems" in check(f'1,"{answer}",What?,thing,"{answer}",hat')[1].out


def test_one_fault_repeated_does_not_bury_another(check):
    rows = (
        "".join(f"{n},A hat.,Who is {n}?,animal,giraffe\n" for n in range(500))
        + "x,A zorblax.,Who?,animal,zorblax"
    )
    lines = check(rows)[1].out.splitlines()
    assert len(lines) == 8
    assert "495 more like this, up to row 501" in lines[5]
    assert "zorblax" in lines[6] and "501 warnings" in lines[7]
    assert len(check(rows, "--all")[1].out.splitlines()) == 502


def test_words_are_checked_against_the_recogniser_and_named_once(check, vosk_model):
    rows = "1,A wherewolf.,Who?,animal,wherewolf|elephant\n2,A wherewolf.,Who?,animal,wherewolf"
    _, printed = check(rows, "--vosk-model", str(vosk_model))
    assert printed.out.count("does not know") == 1
    assert 'the recogniser does not know "wherewolf"' in printed.out


def test_errors_fail_the_check_and_keep_json_off_stdout(check):
    rows = "1,A cow.,Who?,,cow\n1,A cow.,,animal,cow"
    status, printed = check(rows)
    assert status == 1
    assert [line.split(":")[0] for line in printed.out.splitlines()] == [
        "zoo.csv, row 2",
        "zoo.csv, row 3",
        "zoo.csv",
    ]
    status, printed = check(rows, "--json")
    assert (status, printed.out) == (1, "")
    assert "row 3" in printed.err


def test_json_is_the_deck_as_read_with_warnings_on_stderr(check):
    status, printed = check("1,A mouse.,Who?,animal,mouse\n,,Who flies?,animal,", "--json")
    assert status == 0 and "warning" in printed.err
    assert json.loads(printed.out)["cards"] == [
        {
            "description": "A mouse.",
            "questions": [
                {"text": "Who?", "category": "animal", "answers": ["mouse"]},
                {"text": "Who flies?", "category": "animal", "answers": []},
            ],
        }
    ]


def test_the_built_in_deck_passes(capsys):
    assert main(["deck", "check", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["cards"]) == 53


def test_a_new_deck_has_no_problems_and_never_replaces_a_file(tmp_path, capsys):
    assert main(["deck", "new", "class/zoo.txt"]) == main(["deck", "check", "class/zoo.txt"]) == 0
    assert "no problems" in capsys.readouterr().out
    (tmp_path / "mine.csv").write_text("precious")
    assert main(["deck", "new", "mine.csv"]) == main(["deck", "new", "zoo.docx"]) == 1
    assert (tmp_path / "mine.csv").read_text() == "precious"
    errors = capsys.readouterr().err
    assert "exists already" in errors and ".txt, .csv" in errors


def test_printing_makes_a_pdf_and_cannot_replace_the_deck(tmp_path):
    main(["deck", "new", "zoo.csv"])
    assert main(["deck", "print", "zoo.csv", "-o", "zoo.csv"]) == 1
    assert main(["deck", "print", "zoo.csv", "-o", "zoo.pdf", "--paper", "Letter"]) == 0
    assert (tmp_path / "zoo.pdf").read_bytes().startswith(b"%PDF")
