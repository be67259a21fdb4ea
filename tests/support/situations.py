"""The situations of everyday.csv, and what a meaning is called there."""

import os
from functools import cache
from unittest import mock

from tests.support.models import models_home
from voicegm.core.moves import Command
from voicegm.core.speech import Heard
from voicegm.decision.cases import situation_for
from voicegm.decision.policy import decide
from voicegm.embedding import ENCODER, LocalEmbedder
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.games.wherewolf.little import LittleReferee
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.meaning import Answer, Choice, Introduction, Players
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import YES_NO, ReplyRule, naming, stock, wordings_of
from voicegm.store import models

PLAYERS = ("Ana", "Ben", "Mia")
FAMILY = ("Dad", "Mummy", "Leo", "Mia", "Ben")


def question(players=PLAYERS, category="animal", answer="lion", face="right"):
    book = phrasebook(GAMES["whatwhat"], players)
    return AttemptRule(AnswerReferee(category, (answer,), face), book, players)


def part(letters="QZ", kind="who", players=PLAYERS):
    """A single letter is a little one's."""
    referee = PartReferee(letters, kind) if letters[1:] else LittleReferee(letters * 2, kind, letter=letters)
    return AttemptRule(referee, phrasebook(GAMES["wherewolf"], players))


def yes_or_no(asked="Is a quokka an animal?"):
    return ReplyRule(wordings_of(YES_NO), phrasebook(GAMES["whatwhat"], PLAYERS), question=asked)


def who(players=PLAYERS):
    return ReplyRule(wordings_of(naming(players)), phrasebook(GAMES["whatwhat"], players), players)


def roll_call():
    return ReplyRule(
        wordings_of(stock("everyone", "wrong_name")), phrasebook(GAMES["whatwhat"]), new_names=True
    )


SITUATIONS = {"question": question, "part": part, "ruling": yes_or_no, "roll call": roll_call}


def of_case(case):
    """The situation of a case of `voicegm judge`."""
    box = GAMES[case["game"]]
    return situation_for(box.case(case), case.get("players", ()), box, case["text"])


def of_line(line):
    """The text and situation of "category / right answer / face / text", or of "letters / part / text"."""
    *setting, text = line.split(" / ")
    return text, part(*setting, FAMILY) if len(setting) == 2 else question(FAMILY, *setting)


@cache
def embedder():
    with mock.patch.dict(os.environ, VOICEGM_HOME=str(models_home())):
        return LocalEmbedder(models.ensure(ENCODER))


def understood(text, situation, embedder=None):
    return decide(Heard.exactly(text), situation, embedder)


def called(meaning):
    """A request's or a choice's name, the names given, the kind of an attempt, or "nothing"."""
    match meaning:
        case Command(name) | Choice(name):
            return name
        case Introduction(newcomers):
            return "|".join(each.name for each in newcomers)
        case Players(names):
            return "|".join(names)
        case Answer(verdict) if verdict.kind != "ignore":
            return verdict.kind
    return "nothing"


def is_right(name, situation, means):
    """Whether a meaning that is called `name` is what a row of everyday.csv asks for."""
    if situation == "roll call":
        return name == (means or "nothing")
    return name not in ("yes", "no") if means == "neither" else name in means.split("|")
