"""Plays the reducer of What? What! as the host would, without the host."""

from voicegm.core.moves import Reached, Setup
from voicegm.core.script import Ask, Line, Mark, Report, Seen
from voicegm.games.whatwhat.box import BOX


class Table:
    def __init__(self, deck, *players, seed=1, seen=(), screen=False, **options):
        self.game, self.script = BOX.rules(deck), []
        defaults = {option.name: option.default for option in BOX.options}
        setup = Setup(players, defaults | options, seed, quick=True, screen=screen, seen=tuple(seen))
        self._perform(*self.game.start(setup))

    def _perform(self, state, script):
        self.state = state
        self.script += script
        for item in script:
            if isinstance(item, Mark):
                self._perform(*self.game.step(self.state, Reached(item.name)))

    def move(self, move):
        """Returns the part of the script that follows from it."""
        done = len(self.script)
        self._perform(*self.game.step(self.state, move))
        return self.script[done:]

    @property
    def questions(self):
        return [item.fields for item in self.script if isinstance(item, Report)]

    @property
    def asked(self):
        return [question["text"] for question in self.questions]

    @property
    def lines(self):
        lines = (item.line if isinstance(item, Ask) else item for item in self.script)
        return [BOX.lines[line.key][0].format_map(line.slots) for line in lines if isinstance(line, Line)]

    @property
    def described(self):
        lines = (item for item in self.script if isinstance(item, Line) and item.key == "description")
        return [line.slots["description"] for line in lines]

    @property
    def seen(self):
        return [item.name for item in self.script if isinstance(item, Seen)]
