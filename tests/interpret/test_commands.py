import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.fit_meaning.wordings import FILLINGS, drawn, written_commands
from tests.support import situations
from tests.support.situations import PLAYERS, called, part, question, understood
from voicegm.core.moves import Command
from voicegm.embedding import LocalEmbedder
from voicegm.games.registry import GAMES
from voicegm.interpret import intent
from voicegm.interpret.classifier import Classifier
from voicegm.interpret.meaning import ME, Talk
from voicegm.interpret.meanings import meanings
from voicegm.interpret.phrasebook import HOLD, phrasebook


def meaning(text, situation=None):
    return understood(text, situation or question(), situations.embedder()).meaning


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
def test_every_usual_wording_means_its_own_command(box):
    book = phrasebook(box, PLAYERS)
    for phrasing in book.phrasings:
        for wording in phrasing.usual:
            text = wording.format(name="Mia", number=next(iter(phrasing.numbers), None))
            assert book.match(text).name == phrasing.name, text


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
def test_no_command_is_obeyed_when_it_is_forbidden(box):
    situation = question() if box.name == "whatwhat" else part()
    for wording in situation.book:
        if wording.split()[0] in (
            "skip",
            "stop",
            "quit",
            "pause",
            "undo",
            "drop",
            "forget",
            "start",
            "use",
            "speak",
        ):
            for text in (
                f"don't {wording}",
                f"game master, please do not {wording}",
                f"I never said {wording}",
            ):
                assert not isinstance(meaning(text, situation), Command), text


@pytest.mark.parametrize(
    ("text", "guess", "means"),
    [
        ("game master, don't skip this card", "harder", "nothing"),
        ("game master, don't skip this card", "not_counts", "nothing"),
        ("game master, don't skip this card", "option describe false", "nothing"),
        ("game master, don't make it easier for Mia", "harder", "harder"),
        ("game master, don't mollycoddle Mia", "harder", "harder"),
    ],
)
def test_a_forbidden_command_is_at_most_its_opposite_whatever_the_model_has_learnt(
    text, guess, means, monkeypatch
):
    certain = {**dict.fromkeys(Classifier.load("commands").labels, 0.0), intent.ATTEMPT: 0.0, guess: 1.0}
    monkeypatch.setattr(intent, "chances", lambda *_: dict(certain))
    assert called(meaning(text)) == means


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("sorry, could you just skip this one please", Command("skip")),
        ("skip skip skip", Command("skip")),
        ("no, that was me!", Command("claim")),
        ("that was Ben, not me", Command("credit", "Ben")),
        ("don't talk so fast", Command("slower")),
        ("don't speak so quietly", Command("louder")),
        ("what's the score, game master?", Command("score")),
        ("can I have a head start", Command("option head_start", ME, True)),
        ("Mia doesn't need a head start", Command("option head_start", "Mia", False)),
        ("Ben only needs 2 cards", Command("option cards_to_win", "Ben", 2)),
        ("play to twenty", Command("option cards_to_win", None, 20)),
        ("I'm six", Command("easier", None, 6)),
        ("can Aunt May play too", Command("add", "Aunt May")),
        ("game master, add tom", Command("add", "Tom")),
        ("there's no hippo!", Command("explain", None, "hippo")),
        ("that's not fair", Command("unfair")),
        ("can you speak French", Command("language")),
        ("game master, tell me a joke", Command("cannot")),
        ("game master, the wardrobe is purple", Command("unknown")),
        ("hey game master", Command("attention")),
    ],
)
def test_commands_with_their_player_and_number(text, command):
    assert meaning(text) == command


@pytest.mark.parametrize(
    "text",
    [
        *("Mia, slow down", "tell me a joke", "add salt", "the dog wants to play", "Tom has gone to bed"),
        *("there's no way", "Ben is forty", "so what", "no time", "let's not stop", "wait"),
    ],
)
def test_talk_stays_talk(text):
    assert called(meaning(text)) == "nothing"


@pytest.mark.parametrize("text", ["Mia is thirty five", "I'm 62 years old", "Ben's only nineteen"])
def test_a_grown_ups_age_asks_for_nothing(text):
    assert called(meaning(text)) == "nothing"


def test_the_host_is_told_what_not_to_do():
    assert meaning("game master, don't skip") == Talk(addressed=True)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("my hearing isn't great, I need more volume", "louder"),
        ("would you be so kind as to repeat", "repeat"),
    ],
)
def test_the_encoder_understands_what_the_grammar_lacks(text, name):
    assert (question().book.match(text), called(meaning(text))) == (None, name)


def test_a_command_is_found_in_one_clause_without_the_model():
    assert understood("speak up, Grandpa is deaf", question()).meaning == Command("louder")


def test_part_of_a_name_means_the_only_player_whom_it_fits():
    assert meaning("drop Jo", question(("Grandma Jo", "Ben"))) == Command("drop", "Grandma Jo")
    assert question(("Grandma Jo", "Grandma Sue")).book.match("drop Grandma") is None
    assert meaning("will you repeat that", question(("Will", "Ben"))) == Command("repeat")


def test_hang_on_is_thinking_aloud_while_a_part_is_open():
    assert [called(meaning(text, part())) for text in ("hang on", "game master, hang on", "pause")] == [
        "nothing",
        "pause",
        "pause",
    ]


def test_an_answer_that_fits_outranks_a_command_and_waits_for_no_model():
    def embedder(_):
        raise AssertionError("an answer was encoded")

    assert (
        called(understood("skip it", question(category="saying", answer="skip it"), embedder).meaning)
        == "accept"
    )
    assert called(understood("a tiger", question(), embedder).meaning) == "reject"
    assert called(understood("help me", part("HM", "what"), embedder).meaning) == "accept"


def test_hearing_is_sent_a_rule_that_knows_the_grammar():
    rule = pickle.loads(pickle.dumps(question().expectation())).rule
    assert rule("can we have a different one").answer == "skip"


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
def test_wordings_drawn_from_the_grammar_are_commands(box):
    book, chance = phrasebook(box, FILLINGS["{name}"]), random.Random(0)
    for phrasing in book.phrasings:
        for wording in phrasing.wordings:
            text = f"game master {drawn(wording, chance)}"
            assert book.match(text) or phrasing.name == HOLD, text


def test_every_example_is_of_a_command_that_exists():
    keys = {phrasing.key for box in GAMES.values() for phrasing in phrasebook(box).phrasings}
    assert {label for _, label in written_commands()} - keys == {"yes", "no", "unsure"}


@pytest.mark.parametrize("weights", ["commands", "commands-words-only"])
def test_the_shipped_weights_know_every_command_that_has_examples(weights):
    assert set(Classifier.load(weights).labels) == {intent.TALK, *(label for _, label in written_commands())}


def test_a_damaged_encoder_is_reported_and_done_without(tmp_path, caplog):
    (tmp_path / "model_quantized.onnx").write_text("not a model")
    assert called(understood("nice weather today", question(), LocalEmbedder(tmp_path)).meaning) == "nothing"
    assert "cannot be read" in caplog.text


WORDS = st.sampled_from(
    [
        "game",
        "master",
        "don't",
        "not",
        "no",
        "yes",
        "Mia",
        "'s",
        "skip",
        ",",
        "?",
        "five",
        "1/2",
        "§",
        "@",
        "{name}",
        "(",
        "*",
        "and",
        "I'm",
        "名",
        "um",
    ]
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(WORDS, max_size=7).map(" ".join))
def test_any_text_has_a_meaning(text):
    for situation in (question(), part(), situations.yes_or_no(), situations.who(), situations.roll_call()):
        assert sum(meanings(text, situation).values()) == pytest.approx(1)
