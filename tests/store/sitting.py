"""A typed run of the host in this process, with its real storage."""

from dataclasses import replace

from tests.support.typist import winning_words
from voicegm.cli.main import _parser
from voicegm.cli.play import _plan
from voicegm.core.events import Closed
from voicegm.runtime.session import Session
from voicegm.runtime.typed_lines import parse_line
from voicegm.runtime.wiring import with_saved_games
from voicegm.store.storage import Storage


class Sitting:
    def __init__(self, *arguments, shelf=False):
        plan = _plan(_parser().parse_args(["play", "--text", *map(str, arguments)]))
        self.events = []
        self.storage = Storage(plan.venue.games, plan.settings)
        self.session = Session(self.storage, self, [], lambda: 0.0)
        launch = with_saved_games(plan, self.storage.journal)
        self.session.start(replace(plan.venue, timed=False, shelf=shelf), self.storage.recall(), launch)

    def write(self, kind, fields):
        self.events.append({"type": kind, **fields})

    def last(self, *kinds):
        return next(event for event in reversed(self.events) if event["type"] in kinds)

    @property
    def score(self):
        return {key: value for key, value in self.last("score").items() if key not in ("type", "round")}

    @property
    def said(self):
        return " ".join(event["text"] for event in self.events if event["type"] == "say")

    def type(self, *lines):
        for line in lines:
            self.session.handle(parse_line(line))
        return self

    def win(self, *players):
        """Each in turn gives a winning answer. In Wherewolf, whoever has the part gives it."""
        for player in players:
            if self.session.state.prompt:
                self.type("no")
            opened = self.last("question", "part")
            self.type(f"{opened.get('player') or player}: {winning_words(opened)}")
        return self

    def close(self):
        self.session.handle(Closed())
        self.storage.close()
        return self


def sit(game="whatwhat", players="Ana,Ben,Mia", *arguments, seed=1):
    return Sitting(game, "--players", players, "--seed", seed, *arguments)
