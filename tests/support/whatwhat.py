"""Plays the reducer of What? What! as the host would, without the host."""

from voicegm.core.moves import Command, Reached, Setup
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


def games_in_one_home(decks, games, rounds=12, first_seed=100):
    """Each card and question that comes up, in order, when every game is told what the last ones saw."""
    seen, played = [], []
    for seed in range(first_seed, first_seed + games):
        deck = decks.deal(None, Setup((), {}, seed))
        table = Table(deck, "Ana", "Ben", seed=seed, seen=seen)
        for _ in range(rounds - 1):
            table.move(Command("pass"))
        played += [(deck.cards[card], deck.cards[card].questions[place]) for card, place in table.state.asked]
        seen = [*(mark for mark in seen if mark not in table.seen), *table.seen]
    return played
