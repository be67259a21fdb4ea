"""Files as the first release wrote them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.store.test_journal import Journal
from voicegm.cards.reading import read_deck
from voicegm.cli.main import main
from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import Voice
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.deck import Question
from voicegm.store import manifest
from voicegm.store.memory import load_memory
from voicegm.store.settings import load_settings

V1 = Path(__file__).parents[1] / "formats" / "v1"


def test_a_journal(home):
    """Its state is a stand-in, so it is opened as a game whose state can be anything."""
    (home / "games").mkdir()
    shutil.copy(V1 / "journal.jsonl", home / "games/000001.jsonl")
    [(opened, snapshot)] = Journal().to_resume().saves
    assert (opened.game, opened.seed, opened.deck) == ("whatwhat", 7, read_deck(V1 / "deck.txt"))
    assert (snapshot.state, snapshot.series, snapshot.seconds_left) == ({"cards": [0, 1]}, {"Ana": 2}, 6.5)
    assert snapshot.setup.options["head_start:Zoë"] is True
    assert snapshot.history[0].attempt.verdict.answer == "hen"


def test_memory(home):
    shutil.copy(V1 / "memory.json", home)
    assert load_memory() == Memory(
        regulars={"Zoë": Regular(3, 2, (Voice((0.6, 0.8), (0.25,), 1.5),))},
        last_players=("Ana", "Zoë"),
        rulings={"animal": {"quokka": True, "yeti": False}},
        options={"whatwhat": {"cards_to_win": 3}},
        rate=1.2,
    )


def test_settings(home):
    shutil.copy(V1 / "settings.toml", home)
    settings = load_settings(list(GAMES.values()))
    assert (settings.microphone, settings.port, settings.deck) == ("USB", 8123, home / "deck.csv")
    assert settings.options["whatwhat"]["cards_to_win:Mia"] == 2
    assert settings.options["wherewolf"]["leniency"] == "strict"


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv", "deck.xlsx"])
def test_decks(name):
    deck = read_deck(V1 / name)
    assert [card.name for card in deck.cards] == ["Circus", "Castle"]
    assert deck.cards[0].questions[1] == Question(
        "What is the elephant riding?", "vehicle", ("bicycle", "bike")
    )
    assert deck.cards[0].questions[-1].answers == ()
    assert "moat" in deck.categories["castle part"]


def test_the_list_of_an_unpacked_models_files():
    [file] = manifest.unpacked(V1 / "model")
    assert file.fault(V1 / "model" / file.name, thorough=True) == ""


def test_kept_audio_is_replayed_by_judge(model_home, vosk_model, monkeypatch, capsys):
    monkeypatch.setenv("VOICEGM_HOME", str(model_home))
    assert main(["judge", str(V1 / "clips/cases.jsonl"), "--vosk-model", str(vosk_model)]) == 0
    assert json.loads(capsys.readouterr().out)["verdict"] == "ignore"


def test_the_manual_lists_every_setting_and_its_examples_load(home):
    docs = Path(__file__).parents[2] / "docs/reference"
    manual, decks = ((docs / name).read_text(encoding="utf-8") for name in ("commands.md", "decks.md"))
    (home / "settings.toml").write_text(manual.split("```toml")[1].split("```")[0])
    keys = set(vars(load_settings(list(GAMES.values())))) - {"options"}
    keys |= {option.name for game in GAMES.values() for option in game.options}
    assert [key for key in keys if f"`{key}`" not in manual] == []
    (home / "zoo.txt").write_text(decks.split("```text")[1].split("```")[0].replace("Picture:", "#"))
    assert [each.answers for each in read_deck(home / "zoo.txt").cards[0].questions] == [("elephant",), ()]
