"""Kinds of wording that the grammar settles with no model."""

import pytest

from tests.support.situations import PLAYERS, roll_call, yes_or_no
from voicegm.core.moves import Command
from voicegm.games.registry import GAMES
from voicegm.interpret.introductions import newcomers_in
from voicegm.interpret.meaning import Choice, Unsure
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import YES_NO, ReplyRule, wordings_of

BOOK = phrasebook(GAMES["whatwhat"], PLAYERS, ("Grandma's quiz", "dinosaurs", "80s (hard)"))


def each(table):
    return [(text, means) for means, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(
    ("text", "command"),
    each(
        {
            Command("counts", None, "spaghetti"): "she means spaghetti|no, he was trying to say spaghetti",
            Command("counts", "Mia", "rabbit"): "Mia meant a rabbit|Mia said rabbit",
            Command("counts", "Mia"): "Mia's answer counts|allow Mia's|what Mia said was right",
            Command("not_counts", "Ben"): "Ben's answer doesn't count",
            Command("undo"): "scrap that|no, cancel the last one",
            Command("give_up"): "Oh, I give up|I don't know, I give in|I'm sitting this one out",
            Command("give_up", "Mia"): "Mia gives up",
            Command("pass"): "pass|we give up|I pass",
            Command("other_game"): "no, the other game|no thanks, let's play the other one",
            Command("players"): "who's playing|read the list back|who have you got so far",
            Command("games"): "which one's better for little kids?|what's the difference",
            Command("forget"): "forget me|delete my voice",
            Command("forget", "Mia"): "forget Mia|forget all about Mia",
            Command("forget", "Noah"): "forget Noah|delete Noah's voice|please forget noah",
            Command("rename", "Mia", "Maya"): "it's Maya, not Mia|change Mia to Maya",
            Command("no_voices"): "don't remember our voices|please stop saving our voices",
            Command("blind"): "I'm blind|sorry, I can't see the screen",
            Command("blind", "Ben"): "Ben is partially sighted|Ben can't see",
            Command("blind", "Noah"): "Noah is blind",
            Command("easier", "Noah", 5): "Noah is five|game master, noah's only 5",
            Command("add", "Maria"): "Add Maria|add maria please",
            Command("play_quiz", None, "Grandma's quiz"): "play Grandma's quiz|can we do grandmas quiz",
            Command("play_quiz", None, "dinosaurs"): "let's play the dinosaur quiz",
            Command("play_quiz", None, "80s (hard)"): "play 80s hard",
            Command("quizzes"): "play a quiz|play the history quiz",
            None: "forget it|add salt|he means it|Mia said hello|at Maria|dinner is five",
        }
    ),
)
def test_commands(text, command):
    assert BOOK.match(text) == command


def test_one_player_gives_up_a_round_of_wherewolf_for_the_team():
    assert phrasebook(GAMES["wherewolf"]).match("oh, I give up") == Command("pass")


@pytest.mark.parametrize(
    ("text", "command"),
    [("At Maria.", Command("add", "Maria")), ("had Grandpa", Command("add", "Grandpa")), ("at Paris", None)],
)
def test_a_misheard_first_word(text, command):
    assert BOOK.misheard(text) == command


@pytest.mark.parametrize(
    ("text", "means"),
    each(
        {
            Choice("yes"): "yes but not too scary|sure, as long as it's not long|oh go on then, spend it"
            "|trade|let's trade them|go ahead, we need it|um, yeah but be quick",
            Choice("no"): "don't trade|yes but no|yeah but not now",
            Unsure(): "I'm not actually sure|yes but I don't know",
        }
    ),
)
def test_longer_replies(text, means):
    assert yes_or_no("He's got you! Trade two tokens to get ahead again?").meaning(text) == means


@pytest.mark.parametrize(
    ("text", "names"),
    each(
        {
            "Tom": "Dad. Well, Tom.|Dad, I mean Tom|I'm Thomas but they call me Tom|Thomas, Tom for short"
            "|Tim, no, Tom|my friends call me Tom|er, Tom I guess|at Tom|Dad or Tom",
            "Ana Tom": "Ana and, well, Tom|Ana, Tom|well, Ana and Tom|Ana and Dad, sorry, Tom",
        }
    ),
)
def test_introductions(text, names):
    assert [newcomer.name for newcomer in newcomers_in(text)] == names.split()


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("no, let's play wherewolf", "wherewolf"),
        ("yes, wherewolf please", "wherewolf"),
        ("no, not wherewolf", "no"),
    ],
)
def test_a_named_choice_outranks_the_yes_or_no_before_it(text, choice):
    again = ReplyRule(wordings_of({**YES_NO, "wherewolf": ("wherewolf",)}), BOOK)
    assert again.meaning(text) == Choice(choice)


def test_the_list_can_be_asked_for_at_the_roll_call():
    assert roll_call().meaning("can you read the names back") == Command("players")
