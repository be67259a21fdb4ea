import io

import pytest

from voicegm.cli.main import main
from voicegm.core.memory import Memory, Regular
from voicegm.store.memory import load_memory, save_memory

RULINGS = {"animal": {"sea pig": True, "yeti": False}, "food": {"sea pig": False}}


@pytest.fixture(autouse=True)
def remembered(home):
    save_memory(Memory({"Ana": Regular(1, 1)}, rulings=RULINGS))


def test_rulings_are_listed(capsys):
    assert main(["rulings"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "animal: sea pig counts",
        "animal: yeti does not count",
        "food: sea pig does not count",
    ]


@pytest.mark.parametrize("word", ["Sea-Pig", "sea pigs"])
def test_a_word_is_forgotten_in_every_category(word):
    assert main(["rulings", "forget", word]) == 0
    assert load_memory().rulings == {"animal": {"yeti": False}}


def test_an_unknown_word_is_named_and_changes_nothing(capsys):
    assert main(["rulings", "forget", "dodo"]) == 1
    assert 'no ruling on "dodo"' in capsys.readouterr().err
    assert load_memory().rulings == RULINGS


def test_forgetting_all_keeps_the_regulars():
    assert main(["rulings", "forget", "--all"]) == 0
    assert load_memory() == Memory({"Ana": Regular(1, 1)})


@pytest.mark.parametrize(("reply", "left"), [("y\n", {}), ("n\n", RULINGS), ("\n", RULINGS), ("", RULINGS)])
def test_at_a_terminal_forgetting_all_is_confirmed(monkeypatch, capsys, reply, left):
    terminal = io.StringIO(reply)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    main(["rulings", "forget", "--all"])
    assert "3 in all" in capsys.readouterr().err
    assert load_memory().rulings == left
