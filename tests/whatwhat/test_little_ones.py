"""A little one's questions, lessons and hints, and a table that is kept close."""

import os
from pathlib import Path

import pytest

from tests.support.family import Family, Player
from tests.support.hosted import Hosted, deck_of
from voicegm.cards.builtin import builtin_deck
from voicegm.core.events import Pressed
from voicegm.games.whatwhat.deck import Question
from voicegm.games.whatwhat.pile import child_can_answer
from voicegm.games.whatwhat.remarks import LINES

LITTLE = {"little:Mia": True}


def on_face(table, face):
    while table.last("question")["face"] != face:
        table.type("pass")
    return table


def test_easier_is_announced_in_a_sentence_remembered_and_shared_by_both_games():
    table = Hosted("Dad", "Mia")
    before = len(table.lines)
    table.send(Pressed("easier"))
    table.say("Mia")
    assert table.lines[before + 1 :] == ["Mia gets easier questions, hints and a second try."]
    for game in ("whatwhat", "wherewolf"):
        assert Hosted("Dad", "Mia", game=game, memory=table.memory).view.options["little:Mia"]
    table.say("undo")
    assert "little:Mia" not in Hosted("Dad", "Mia", game="wherewolf", memory=table.memory).view.options


def test_a_little_one_gets_only_questions_whose_words_they_know():
    def hard(options):
        table = Hosted("Dad", "Mia", deck=builtin_deck(), options=options)
        table.type(*["pass"] * 40)
        asked = (Question(each["text"], each["category"], each["answers"]) for each in table.of("question"))
        return sum(not child_can_answer(question) for question in asked)

    assert hard(LITTLE) == 0 < hard({})


def test_a_deck_of_hard_questions_still_plays():
    table = Hosted("Dad", "Mia", deck=deck_of("axolotl"), options=LITTLE)
    on_face(table, "right").type("Mia: axolotl")
    assert table.cards["Mia"] == 1


@pytest.mark.parametrize("timed", [True, False])
def test_a_silence_brings_one_hint(timed):
    table = on_face(Hosted("Dad", "Mia", options=LITTLE, timed=timed), "right")
    before = len(table.lines)
    table.wait(4.9)
    assert len(table.lines) == before
    table.wait(9)
    _, hint = table.lines[before:]
    assert "Mia" in hint and "cat" in hint and " or " in hint


def test_a_miss_brings_a_warm_word_a_hint_and_one_more_try():
    table = on_face(Hosted("Dad", "Mia", options=LITTLE), "right")
    table.type("Mia: pig")
    assert table.lines[-3] in LINES["near_miss"]
    assert "cat" in table.lines[-1] and "pig" not in table.lines[-1]
    table.type("Mia: cat")
    assert table.cards["Mia"] == 1
    word = table.winning
    table.type("Mia: carrot", "Mia: turnip", f"Mia: {word}")
    assert table.cards["Mia"] == 1


@pytest.mark.parametrize("cause", ["silence", "miss", "lesson"])
def test_after_a_hint_or_a_lesson_she_has_a_moment_alone(cause):
    table = on_face(Hosted("Dad", "Mia", options=LITTLE), "wrong" if cause == "lesson" else "right")
    word = table.winning
    if cause == "silence":
        table.wait(5.1)
    elif cause == "miss":
        table.type("Mia: pig")
    table.type(f"Dad: {word}")
    assert table.cards["Dad"] == 0
    table.wait(4.1)
    assert table.cues[-1] == "chime"
    table.type(f"Dad: {word}")
    assert table.cards["Dad"] == 1


def test_each_lesson_comes_once_with_the_first_question_that_needs_it():
    table = Hosted("Dad", "Mia", deck=builtin_deck(), options=LITTLE, seeded=False)
    lessons = {"wrong": "on purpose", "nonsense": "something silly"}
    met = set()
    for _ in range(30):
        question = table.last("question")
        met.add(question["face"] if question["answers"] else "nonsense")
        assert {kind: sum(words in line for line in table.lines) for kind, words in lessons.items()} == {
            kind: int(kind in met) for kind in lessons
        }
        table.type("pass")
    assert met == {"right", *lessons}
    later = Hosted("Dad", "Mia", deck=builtin_deck(), options=LITTLE, seeded=False, memory=table.memory)
    later.type(*["pass"] * 30)
    assert not any(map(later.said, lessons.values()))


@pytest.mark.parametrize("face", ["right", "wrong"])
def test_explaining_gives_nothing_away(face):
    told = []
    for answers in (("cat",), ()):
        table = on_face(Hosted("Ana", "Ben", deck=deck_of(*answers)), face)
        before = len(table.lines)
        table.send(Pressed("explain"))
        told.append(table.lines[before:])
    assert told[0] == told[1]
    assert f"said {face}" in told[0][0] and "cat" not in " ".join(told[0])


def win(table, player, cards):
    for _ in range(cards):
        if table.state.match.state.hinted:
            table.wait(4.1)
        table.wait(table.state.match.state.lead + 0.1)
        table.type(f"{player}: {table.winning}")


def test_a_runaway_brings_one_offer():
    table = Hosted("Dad", "Mia")
    win(table, "Dad", 3)
    assert table.asking == "offer"
    table.type("no")
    win(table, "Dad", 2)
    table.type("yes")
    win(table, "Dad", 4)
    assert [prompt["kind"] for prompt in table.of("prompt")] == ["offer", "again"]
    assert "chime" not in table.cues


def test_an_offer_that_nobody_answers_lapses_even_in_typed_play():
    table = Hosted("Dad", "Mia", timed=False)
    win(table, "Dad", 3)
    table.wait(9)
    assert (table.asking, len(table.of("question"))) == (None, 4)


@pytest.mark.parametrize(("line", "verdicts", "dad"), [("Dad: carrot", 4, 3), ("no", 3, 3), ("undo", 3, 2)])
def test_a_scripts_line_that_meets_an_offer_goes_to_the_next_question(line, verdicts, dad):
    table = Hosted("Dad", "Mia", timed=False)
    win(table, "Dad", 3)
    table.type(line)
    assert (table.asking, len(table.of("verdict")), table.cards["Dad"]) == (None, verdicts, dad)


def test_the_head_start_follows_the_score_and_the_childs_speed_and_is_told():
    table = Hosted("Dad", "Mia", options=LITTLE)
    win(table, "Dad", 2)
    table.type("yes")
    leads = []
    for _ in range(3):
        leads.append(table.state.match.state.lead)
        assert table.said(f"Mia first: {round(leads[-1])} seconds")
        table.wait(2)
        table.type(f"Mia: {table.winning}")
    assert leads == sorted(set(leads), reverse=True)
    assert (table.state.match.state.lead, table.said("No head start")) == (0, True)


def test_evening_out_for_everyone_helps_whoever_is_behind():
    table = Hosted("Ana", "Ben", "Mia")
    table.type("even things out", "pass")
    assert table.state.match.state.early == ()
    win(table, "Ben", 1)
    assert table.state.match.state.early == ("Ana", "Mia")


def test_an_age_past_seven_ends_the_help():
    table = Hosted("Dad", "Mia")
    table.type("Mia is five", "Mia is eight")
    assert "little:Mia" not in table.view.options


def test_the_host_says_few_words_a_round():
    family = Family(*(Player(name, 1.2, 0.7) for name in ("Ana", "Ben", "Raj")), seed=2, deck=builtin_deck())
    family.play()
    words = sorted(family.words_a_round())
    assert 0 < words[len(words) // 2] <= 6


class Evening(Family):
    """Keeps what the players say among the host's lines."""

    def end(self, utterance, text, *rest, **heard):
        turn = next(turn for turn in self.state.floor.turns if turn.onset.id == utterance)
        self.lines.append(f"    {turn.onset.player or 'Table'}: {text}")
        super().end(utterance, text, *rest, **heard)


def test_a_first_evening_with_a_five_year_old():
    players = Player("Dad", 2.0, 0.9), Player("Mia", 3.5, 0.7)
    evening = Evening(*players, seed=5, deck=builtin_deck(), lobby=True)
    evening.say("what what", "I'm Dad", "I'm Mia and I'm five", "that's everyone")
    evening.play()
    evening.play()
    evening.say("no")
    golden, transcript = Path(__file__).with_name("first_evening.txt"), "\n".join(evening.lines) + "\n"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(transcript, encoding="utf-8")
    assert transcript == golden.read_text(encoding="utf-8")
