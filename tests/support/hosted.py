"""Drives the host's reducer on a virtual clock, with no audio and no disk."""

import itertools
import json

import msgspec

from voicegm.core import effects, events
from voicegm.core.deck import Card, Deck, Question
from voicegm.core.memory import Memory, Opened, Snapshot
from voicegm.core.speech import Heard, Hypothesis
from voicegm.games.registry import GAMES
from voicegm.host import reducer
from voicegm.host.dialogue.asking import open_form
from voicegm.host.state import Venue
from voicegm.host.view import view

SECONDS_A_LINE = 1.0


def deck_of(*answers, cards=20, category="animal", each=6):
    """Cards whose every question has these answers, so that a test knows what wins."""
    return Deck(
        tuple(
            Card(
                f"card {n}",
                f"Scene {n}.",
                tuple(Question(f"Question {n}.{q}?", category, answers) for q in range(each)),
            )
            for n in range(cards)
        )
    )


class Hosted:
    """With `slow`, each line takes a second, and the test moves time on with `wait`."""

    def __init__(
        self,
        *players,
        game="whatwhat",
        deck=None,
        seed=1,
        slow=False,
        shelf=False,
        memory=None,
        games=GAMES,
        timed=True,
        **request,
    ):
        self.now = 0.0
        self.slow = slow
        self.lines, self.events, self.cues, self.saves = [], [], [], []
        self.memory = memory or Memory()
        self.disk_error = ""
        self.exited = False
        self.volume = 1.0
        self.listening = None
        self._ends = None
        self._ids = itertools.count(1)
        self.deck = deck or deck_of("cat")
        venue = Venue(games, self.deck, lambda seed: deck_of("dog"), shelf=shelf, timed=timed)
        self._apply(
            reducer.start(venue, self.memory, reducer.Request(seed, game, players, **request), self.now)
        )

    def send(self, event):
        self._apply(reducer.step(self.state, event, self.now))

    def type(self, *lines):
        for line in lines:
            name, _, text = line.rpartition(": ")
            self.send(events.Typed(text, name or None))

    def decline(self):
        """Say no to the host's offer, if it has made one."""
        if self.asking == "offer":
            self.type("no")

    def press(self, command, player=None):
        """As the page does: a correction names the ruling on show, and undo the last entry."""
        shown = self.view
        entry = shown.undo if command == "undo" else shown.ruling and shown.ruling.id
        self.send(button := events.Pressed(command, player, entry))
        return button

    def begin(self, player=None, early=0.0):
        """Someone starts to speak. Gives the id to pass to `end`."""
        utterance = next(self._ids)
        self.send(events.Onset(utterance, self.now - early, self.listening.id, player))
        return utterance

    def end(self, utterance, text, probability=1.0, **heard):
        hypotheses = (Hypothesis(text, probability),) if text else ()
        self.send(events.Utterance(utterance, self.now, Heard(hypotheses, **heard)))

    def say(self, *texts, **heard):
        """Spoken, by nobody in particular."""
        for text in texts:
            self.end(self.begin(), text, **heard)

    def wait(self, seconds):
        until = self.now + seconds
        while not self.exited:
            due = min(filter(None, [reducer.alarm(self.state), self._ends and self._ends[0]]), default=None)
            if due is None or due > until:
                break
            self.now = max(self.now, due)
            if self._ends and self._ends[0] == due:
                finished, self._ends = self._ends[1], None
                self.send(events.Finished(finished))
            else:
                self.send(events.Tick())
        self.now = until

    def until(self, kind):
        """Let time pass until there is a new event of this kind."""
        count = len(self.of(kind))
        for _ in range(2000):
            if len(self.of(kind)) > count:
                return self.last(kind)
            self.wait(0.1)
        raise AssertionError(f"no {kind} event after {self.lines[-5:]}")

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def last(self, kind):
        return self.of(kind)[-1]

    @property
    def view(self):
        return view(self.state, self.now)

    @property
    def asking(self):
        return self.view.prompt and self.view.prompt.kind

    @property
    def form(self):
        """How the open question is put."""
        return open_form(self.state)

    @property
    def cards(self):
        return dict(self.view.standing)

    @property
    def winning(self):
        """For a deck of cats."""
        question = self.last("question")
        return "what what" if not question["answers"] else "cat" if question["face"] == "right" else "pig"

    @property
    def losing(self):
        return "pig" if self.winning == "cat" else "cat"

    def said(self, words, since=0):
        return any(words.lower() in line.lower() for line in self.lines[since:])

    def saved(self):
        """The last save, as it would come back from disk."""
        return msgspec.json.decode(
            json.dumps(msgspec.to_builtins(self.saves[-1])), type=tuple[Opened, Snapshot]
        )

    def _apply(self, step):
        self.state, todo = step
        for follower in [event for effect in todo if (event := self._perform(effect))]:
            self.send(follower)

    def _perform(self, effect):
        match effect:
            case effects.Speak() | effects.Play():
                if isinstance(effect, effects.Speak):
                    self.lines.append(effect.words.text)
                else:
                    self.cues.append(effect.cue)
                if not self.slow:
                    return events.Finished(effect.id)
                self._ends = (self.now + SECONDS_A_LINE, effect.id)
            case effects.Hush():
                self._ends = None
            case effects.Signal(cue):
                self.cues.append(cue)
            case effects.Volume(level):
                self.volume = level
            case effects.Listen():
                self.listening = effect
            case effects.Publish(kind, fields):
                self.events.append({"type": kind, **fields})
            case effects.Remember(memory):
                self.memory = memory
            case effects.Save(opened, snapshot):
                if not self.disk_error:
                    self.saves.append((opened, snapshot))
                return events.Stored(self.disk_error)
            case effects.Exit():
                self.exited = True
        return None
