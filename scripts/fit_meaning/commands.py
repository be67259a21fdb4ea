"""The examples from which the model of commands and replies learns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from scripts.fit_meaning.wordings import (
    EXAMPLES,
    FILLINGS,
    PLAYERS,
    crowd_requests,
    drawn,
    written,
    written_commands,
)
from tests.support.recordings import table_talk
from voicegm.games.registry import GAMES
from voicegm.interpret import polarity
from voicegm.interpret.intent import TALK, Input, command_input
from voicegm.interpret.meaning import Embedder
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.polarity import NO, UNSURE, YES
from voicegm.interpret.templates import clauses, plain
from voicegm.language.lexicon import commonest

BOOKS = {name: phrasebook(box, PLAYERS) for name, box in GAMES.items()}
_REPLIES = (YES, NO, UNSURE)
_CROWD_LABELS = {"nothing": TALK, "neither": UNSURE}
_DRAWS = 5
"""How many texts are drawn from each of the grammar's wordings."""
_FRAMED = 45
"""A command is also taught inside about this many frames, which makes up for one with few examples."""
_SINGLE_WORDS = slice(100, 4000, 10)

# These shares are the model's priors: how often each kind of text is said to the host by name, or just after
# the host has asked for a yes or a no.
_ADDRESSED = {"command": 0.25, "reply": 0.05, TALK: 0.02}
_ASKED = {"command": 0.15, "reply": 0.85, TALK: 0.2}


@dataclass(frozen=True)
class CommandExample:
    text: str
    label: str
    game: str
    asked: bool

    def given(self, embedder: Embedder | None) -> Input:
        return command_input(self.text, BOOKS[self.game], embedder, asked=self.asked)


def examples() -> Iterator[CommandExample]:
    chance = Random(0)
    for text, label in _labelled(chance).items():
        group = "reply" if label in _REPLIES else TALK if label == TALK else "command"
        games = [name for name, book in BOOKS.items() if any(each.key == label for each in book.phrasings)]
        asked = chance.random() < _ASKED[group] and not (group == TALK and _starts_like_a_reply(text))
        said = f"game master, {text}" if chance.random() < _ADDRESSED[group] else text
        yield CommandExample(
            said, TALK if group == "reply" and not asked else label, chance.choice(games or [*BOOKS]), asked
        )


def wordings(chance: Random) -> list[tuple[str, str]]:
    """Each written command or reply with its label, and some drawn from the grammar."""
    own = [(drawn(template, chance), label) for template, label in written_commands()]
    grammar = {
        (wording, each.key) for book in BOOKS.values() for each in book.phrasings for wording in each.wordings
    }
    grammar |= {(wording, kind) for kind in _REPLIES for wording in polarity.WORDINGS[kind]}
    taught = {label for _, label in own}
    return own + [
        (drawn(each, chance), key) for each, key in sorted(grammar) if key in taught for _ in range(_DRAWS)
    ]


def talk(chance: Random) -> list[str]:
    """Written talk and a real table's, without what the grammar takes for a command."""
    own = [drawn(template, chance) for template, _ in written(EXAMPLES / "talk.txt")]
    return own + [
        line for line in table_talk(tuning=True) if not any(book.match(line) for book in BOOKS.values())
    ]


def _labelled(chance: Random) -> dict[str, str]:
    texts = wordings(chance) + [
        (text, _CROWD_LABELS.get(means, means)) for text, means in crowd_requests(tuning=True)
    ]
    counts = Counter(label for _, label in texts)
    for text, label in list(texts):
        if chance.random() < _FRAMED / counts[label]:
            frames = "reply_frames" if label in _REPLIES else "frames"
            texts.append((drawn(chance.choice(FILLINGS[frames]), chance).replace("_", text), label))
        if label not in _REPLIES and chance.random() < 0.1:
            texts.append((drawn(chance.choice(FILLINGS["not_to_the_host"]), chance).replace("_", text), TALK))
    others = [text for text, _ in written(EXAMPLES / "wordnet.txt", EXAMPLES / "no_commands.txt")]
    others += commonest(_SINGLE_WORDS.stop)[_SINGLE_WORDS]
    texts += [(text, TALK) for text in (*talk(chance), *(drawn(each, chance) for each in others))]
    return {text: label for text, label in reversed(texts) if plain(text)}


def _starts_like_a_reply(text: str) -> bool:
    """Such talk would be a reply if the host had asked, so it cannot be taught as talk there."""
    return any(map(polarity.polarity, (*clauses(text), *text.split()[:1])))
