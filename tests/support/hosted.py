"""Drives the host's reducer on a virtual clock, with no audio and no disk."""

import itertools

import msgspec

from voicegm.core import effects, events
from voicegm.core.errors import UserError
from voicegm.core.memory import Memory, Saved
from voicegm.core.speech import Heard, Hypothesis
from voicegm.core.view import DeckView
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.deck import Card, Deck, Question
from voicegm.host import reducer
from voicegm.host.state import Venue
from voicegm.host.view import view
from voicegm.store.snapshots import restored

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


class SomeDecks:
    """The usual deck, an endless one of dogs, and quizzes by their titles. A quiz of None is unreadable."""

    def __init__(self, usual, **quizzes):
        self.decks = {"usual": usual, "endless": deck_of("dog"), **quizzes}

    def choices(self):
        return tuple(DeckView(name, name, own=name not in ("usual", "endless")) for name in self.decks)

    def deal(self, name, setup):
        if self.decks[name or "usual"] is None:
            raise UserError("That quiz cannot be read.")
        return self.decks[name or "usual"]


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
        saved=None,
        decks=None,
        screen=False,
        **launch,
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
        self.games = games
        self.forgets, self.attributed = [], {}
        self.unnamed_clips = 0
        venue = Venue(games, {"whatwhat": decks or SomeDecks(self.deck)}, shelf=shelf, timed=timed)
        launch.setdefault("unfinished", (saved,) if saved else ())
        self._apply(
            reducer.start(venue, self.memory, reducer.Launch(seed, game, players, **launch), self.now)
        )
        if screen:
            self.send(events.Watched(screen=True))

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
        entry = shown.undo if command == "undo" else shown.rulings[-1].id if shown.rulings else None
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
        return self.state.form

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
        opened, snapshot = msgspec.json.decode(msgspec.json.encode(self.saves[-1]), type=Saved)
        return restored(self.games[opened.game], opened, snapshot)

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
            case effects.Forget(player):
                self.forgets.append(player)
                return events.Forgot(player, self.disk_error, self.unnamed_clips if player else 0)
            case effects.Attribute(utterance, player):
                self.attributed[utterance] = player
            case effects.Exit():
                self.exited = True
        return None
