"""Plays Wherewolf's reducer as the host would, without the host."""

import string
from dataclasses import replace

from voicegm.core.moves import Answered, Attempt, Changed, Command, Reached, Setup
from voicegm.core.script import Ask, GameOver, Interrupt, Line, Mark, SetOption, StartClock
from voicegm.games.wherewolf.box import BOX
from voicegm.games.wherewolf.referee import PARTS
from voicegm.games.wherewolf.rules import Wherewolf

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo")

ADJECTIVES = (
    "angry bashful clever dizzy enormous fluffy gloomy hungry invisible jolly kindly lazy musical nervous "
    "orange purple quiet rusty sleepy tiny ugly violet wobbly xenial yellow zany"
)
PEOPLE = (
    "actor baker cowboy dentist elephant farmer giant hamster inspector juggler king lawyer monkey nurse "
    "octopus pirate queen robot sailor teacher uncle vampire wizard xylophonist youngster zebra"
)
VERBS = (
    "admires borrows collects delivers examines fetches gathers hides imports juggles kicks loses makes "
    "needs orders paints questions repairs steals tickles unpacks values washes xeroxes yanks zaps"
)
THINGS = (
    "apples bananas carrots diamonds envelopes feathers gloves hammers insects jackets kettles lemons "
    "mushrooms noodles onions potatoes quilts rockets sausages trumpets umbrellas vegetables windows "
    "xylophones yachts zippers"
)
PLACES = (
    "airport bakery castle desert embassy forest garden hospital island jungle kitchen library museum "
    "nursery office palace quarry restaurant station tunnel university village warehouse xyst yard zoo"
)
TIMES = (
    "afternoon birthday century decade evening fortnight generation holiday interval July kickoff lunchtime "
    "morning November October period quarter recess summer Tuesday upheaval vacation winter xmas year zenith"
)
FRAMES = {
    "who": ("the {} {}", ADJECTIVES, PEOPLE),
    "what": ("{} {}", VERBS, THINGS),
    "where": ("in the {} {}", ADJECTIVES, PLACES),
    "when": ("during the {} {}", ADJECTIVES, TIMES),
}


def fitting(letters, part, between=""):
    """Words that complete this part, or that would for a token. A little one's letter is used twice."""
    if part == "recital":
        return " ".join(fitting(letters, name) for name in FRAMES)
    letters = (letters * 2)[:2]
    frame, *lists = FRAMES[part]
    first, second = (
        words.split()[string.ascii_uppercase.index(letter)]
        for words, letter in zip(lists, letters, strict=True)
    )
    return frame.format(f"{first} {between}".strip(), second)


def setup_for(players, seed=1, quick=True, teach=False, **options):
    names = NAMES[:players] if isinstance(players, int) else players
    return Setup(names, {option.name: option.default for option in BOX.options} | options, seed, teach, quick)


class Table:
    def __init__(self, players=4, **setup):
        self.game = Wherewolf()
        self.script = []
        self.asked = None
        self._held = ()
        self.winners = None
        self.setup = setup_for(players, **setup)
        self._perform(*self.game.start(self.setup))

    def _perform(self, state, script):
        self.state = state
        self.script += script
        if any(isinstance(item, Interrupt) for item in script):
            self.asked, self._held = None, ()
        self._go_through(script)

    def _go_through(self, script):
        """An offer holds up the rest of its script until `reply`."""
        for at, item in enumerate(script):
            match item:
                case Ask(kind, once=True):
                    self.asked, self._held = kind, script[at + 1 :]
                    return
                case Mark(name):
                    self._perform(*self.game.step(self.state, Reached(name)))
                case SetOption(name, value):
                    self.setup = replace(self.setup, options={**self.setup.options, name: value})
                    self._perform(*self.game.step(self.state, Changed(self.setup)))
                case Ask(kind):
                    self.asked = kind
                case GameOver(winners):
                    self.winners = winners

    def move(self, move):
        """Returns the part of the script that follows from it."""
        done = len(self.script)
        self._perform(*self.game.step(self.state, move))
        return self.script[done:]

    def say(self, text, player=None):
        verdict = self.game.opening(self.state).referee.rule(text)
        return self.move(Attempt(verdict, player, certain=player is not None))

    def command(self, name):
        return self.move(Command(name))

    def reply(self, reply, player=None):
        kind, held, done = self.asked, self._held, len(self.script)
        self.asked, self._held = None, ()
        self.move(Answered(kind, reply, player))
        self._go_through(held)
        return self.script[done:]

    def starting_with(self, player):
        """Declines the quick night, at a table that is asked things before play."""
        self.reply("no")
        self.reply(player)
        return self

    def place(self, *positions, **changes):
        """Moves the markers, and deals letters that carry no bonus unless others are given."""
        teams = tuple(
            replace(team, position=at) for team, at in zip(self.state.teams, positions, strict=True)
        )
        self.state = replace(self.state, **{"teams": teams, "letters": "BS"} | changes)
        return self

    def play(self, parts=5, letters="BS", offer="no"):
        """Gives this many parts, of which the recital is the fifth, and passes if that is not all."""
        self.state = replace(self.state, letters=letters)
        for part in PARTS[:parts]:
            self.say(fitting(letters, part))
        if parts < len(PARTS):
            self.command("pass")
        if self.asked == "offer":
            self.reply(offer)
        return self

    @property
    def score(self):
        return tuple(self.game.score(self.state)[name] for name in ("team", "wolf", "tokens"))

    @property
    def seconds(self):
        return [item.seconds for item in self.script if isinstance(item, StartClock)]


def told(script):
    """The first wording of each line."""
    lines = (item.line if isinstance(item, Ask) else item for item in script)
    return " ".join(BOX.lines[line.key][0].format_map(line.slots) for line in lines if isinstance(line, Line))


def keys(script):
    return [item.key for item in script if isinstance(item, Line)]
