from pathlib import Path
from types import SimpleNamespace

import pytest

from voicegm.core.errors import UserError
from voicegm.core.options import Option, personal
from voicegm.store.settings import Settings, load_settings, settings_path

OPTIONS = (
    Option("cards_to_win", "", 5, tuple(range(1, 21)), {"{name} needs {number} cards": None}),
    Option("no_repeats", "", False, (False, True)),
)
GAMES = [SimpleNamespace(name="quiz", options=OPTIONS)]


def load(text, encoding="utf-8"):
    settings_path().write_bytes(text.encode(encoding))
    return load_settings(GAMES)


def test_no_file_and_an_empty_one_give_the_defaults():
    assert load_settings(GAMES) == load("") == Settings()


def test_options_are_by_game_and_by_player():
    settings = load(
        '[quiz]\nNo-Repeats = true\ncards_to_win = "7"\n[quiz.players."Mia Li"]\ncards_to_win = 3'
    )
    own = personal("cards_to_win", "Mia Li")
    assert settings.options == {"quiz": {"no_repeats": True, "cards_to_win": 7, own: 3}}


def test_a_number_may_be_in_quotation_marks():
    assert load('version = "1"\nrate = "1.5"\nport = "80"') == Settings(rate=1.5, port=80)


def test_paths_start_from_the_settings_folder(home):
    settings = load('deck = "zoo.csv"\nvosk_model = "~/vosk"\nsave_audio = true')
    assert (settings.deck, settings.vosk_model) == (home / "zoo.csv", Path.home() / "vosk")
    assert settings.save_audio == home / "clips"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman"])
def test_any_editor_will_do(encoding):
    assert load('grown_up\u00a0= "Zoë"\r\nrate = 1\r\n', encoding) == Settings(grown_up="Zoë", rate=1.0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('micorphone = "USB"', 'no setting "micorphone". Did you mean "microphone"?'),
        ("[quizz]", 'Did you mean "quiz"?'),
        ("[quiz]\ncard_to_win = 3", 'no setting "card_to_win" under [quiz]. Did you mean "cards_to_win"?'),
        ("no_repeats = true", "It belongs under [quiz]"),
        ("[quiz]\nrate = 1.5", "Move it above the first [table]"),
        ("[quiz.players.Mia]\nno_repeats = true", 'no setting "no_repeats" under [quiz.players.Mia]'),
        ("[quiz.players]\nMia = 3", "quiz.players.Mia must be a table"),
        (
            "[quiz]\ncards_to_win = true",
            "quiz.cards_to_win cannot be true: it must be a whole number from 1 to 20",
        ),
        ("[quiz]\ncards_to_win = -3", "cannot be -3"),
        ('voice = "pipr"', 'it must be "auto", "piper" or "system"'),
        ("rate = nan", "it must be a number from 0.5 to 2.0"),
        ("port = 70000", "from 0 to 65535"),
        ("lan = 1", "it must be true or false"),
        ("microphone = 3", "text in quotation marks"),
        ("voice = piper", "line 1, column 9). Text needs quotation marks"),
        ("voice = \u201cpiper\u201d\n", "straight quotation marks"),
        ('deck = "C:\\Decks\\zoo.csv"\n', "single quotation marks"),
        ('deck = "C:\\temp\\new.csv"', "single quotation marks"),
        ("version = 2\nunheard_of = 1", "format version 2"),
        ('version = "one"', "version must be a whole number"),
    ],
)
def test_a_mistake_is_named_with_its_cure(text, message):
    with pytest.raises(UserError) as raised:
        load(text)
    assert message in str(raised.value)
    assert str(settings_path()) in str(raised.value)


def test_every_mistake_is_named_in_one_go():
    with pytest.raises(UserError, match=r'(?s)"prot".*"port".*rate cannot be 9'):
        load("prot = 1\nrate = 9")
