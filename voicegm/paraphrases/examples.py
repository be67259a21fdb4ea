"""What the model learns from: the examples in `data` and in each game's folder, and the grammar."""

import hashlib
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from voicegm import games
from voicegm.core.wordings import load_wordings
from voicegm.games.registry import GAMES
from voicegm.interpret import polarity
from voicegm.interpret.guessing import TALK
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.templates import PIECES, PLAYER, plain, tokens
from voicegm.language.lexicon import commonest

DATA = Path(__file__).with_name("data")
VERSION = 2
"""Raised whenever the way of learning changes, so that what was learnt before is not used."""

_FILLINGS = load_wordings(DATA / "fillings.toml")
_MARK = "xplayerx"
"""Comes through `plain`, where `PLAYER` would not."""
_DRAWS = 5
"""From each of the grammar's wordings."""
_FRAMED, _MOST_FRAMES = 30, 4
"""Examples of each meaning are also taught with a word round them, which makes up for a meaning with few."""
_REPORTED = 0.05
"""The share of requests that are also taught as what someone else said."""
_SINGLE_WORDS = slice(100, 4000, 10)
"""Out of the commonest words, as examples of talk."""


def sentence(said: str) -> str:
    """A plain text as the encoder gets it."""
    return said.replace(PLAYER, _FILLINGS["any_player"][0]).strip()


def digest() -> str:
    """Changes whenever the examples would."""
    sources = (VERSION, [*written()], _grammar(), PIECES, _FILLINGS)
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:12]


def labelled() -> dict[str, str]:
    """Each plain text, and a request's key, a kind of reply or talk."""
    chance, own = random.Random(0), [*written()]
    labels = Counter(label for _, label in own)
    texts = []
    for template, label in own:
        texts.append((text := drawn(template, chance), label))
        framings = int(_FRAMED / labels[label] + chance.random())
        frames = chance.sample(_FILLINGS["frames"], min(framings, _MOST_FRAMES))
        texts += [(frame.format(drawn(template, chance)), label) for frame in frames]
        if label not in (TALK, *polarity.WORDINGS) and chance.random() < _REPORTED:
            texts.append((chance.choice(_FILLINGS["reported"]).format(text), TALK))
    texts += [(drawn(each, chance), key) for each, key in _grammar() if key in labels for _ in range(_DRAWS)]
    texts += [(word, TALK) for word in commonest(_SINGLE_WORDS.stop)[_SINGLE_WORDS]]
    found: dict[str, str] = {}
    for text, label in texts:
        if said := plain(text).replace(_MARK, PLAYER):
            found.setdefault(said, label)
    return found


def written() -> Iterator[tuple[str, str]]:
    """Each example in the files, with its label."""
    for path in (*sorted(DATA.glob("*.txt")), *sorted(Path(games.__file__).parent.glob("*/examples.txt"))):
        label = TALK
        for line in path.read_text(encoding="utf-8").splitlines():
            if heading := re.fullmatch(r"\[(.*)\]", line):
                label = heading[1]
            elif line and not line.startswith("#"):
                yield from ((each.strip(), label) for each in line.split(";"))


def _grammar() -> list[tuple[str, str]]:
    requests = (request for box in GAMES.values() for request in phrasebook(box).requests)
    wordings = {(wording, request.key) for request in requests for wording in request.wordings}
    return sorted(wordings | {(each, kind) for kind, some in polarity.WORDINGS.items() for each in some})


def drawn(template: str, chance: random.Random) -> str:
    """One of the wordings that a template stands for."""

    def alternative(left: Iterator[str]) -> str:
        options = [""]
        for token in left:
            if token in ")]":
                break
            if token == "|":
                options.append("")
            elif token in "([":
                inner = alternative(left)
                options[-1] += f" {inner}" if token == "(" or chance.random() < 0.5 else ""
            elif token.startswith("<"):
                options[-1] += f" {drawn(chance.choice(PIECES[token[1:-1]]), chance)}"
            else:
                words = _MARK if token == "{name}" else chance.choice(_FILLINGS.get(token, [token]))
                options[-1] += words if words.startswith("'") else f" {words}"
        return chance.choice(options)

    return alternative(iter(tokens(template)))
