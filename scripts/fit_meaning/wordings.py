"""Reads the written examples and the public data, and draws texts from templates."""

import csv
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from tests.support.recordings import DATA
from voicegm import games
from voicegm.core.wordings import load_wordings
from voicegm.interpret.intent import TALK
from voicegm.interpret.templates import PIECES, tokens

EXAMPLES = Path(__file__).with_name("examples")
PLAYERS = ("Ana", "Ben", "Mia", "Grandpa")
FILLINGS = {**load_wordings(EXAMPLES / "fillings.toml"), "{name}": PLAYERS}

Fillings = Mapping[str, Sequence[str]]


def written(*paths: Path) -> Iterator[tuple[str, str]]:
    """Each example with the heading that it stands under. A semicolon separates the examples on a line."""
    for path in paths:
        label = TALK
        for line in path.read_text(encoding="utf-8").splitlines():
            if heading := re.fullmatch(r"\[([^][]*)\]", line):
                label = heading[1]
            elif line and not line.startswith("#"):
                yield from ((each.strip(), label) for each in line.split(";"))


def written_commands() -> Iterator[tuple[str, str]]:
    games_own = sorted(Path(games.__file__).parent.glob("*/examples.txt"))
    return written(EXAMPLES / "commands.txt", EXAMPLES / "replies.txt", *games_own)


def drawn(template: str, chance: Random, fillings: Fillings = FILLINGS) -> str:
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
            else:
                choices = PIECES[token[1:-1]] if token.startswith("<") else fillings.get(token)
                options[-1] += f" {drawn(chance.choice(choices), chance, fillings) if choices else token}"
        return chance.choice(options)

    return re.sub(r" (?=[,.!?]|'s\b)", "", " ".join(alternative(iter(tokens(template))).split()))


def crowd_requests(*, tuning: bool) -> list[tuple[str, str]]:
    """The rows of requests.csv with their meanings, without those that name no direction.

    Every second row is held out, and is never learnt from.
    """
    labels = tomllib.loads((EXAMPLES / "directions.toml").read_text(encoding="utf-8"))
    directions = {means: iter("".join(letters.split())) for means, letters in labels.items()}
    found = []
    with (DATA / "requests.csv").open(encoding="utf-8", newline="") as file:
        for at, row in enumerate(csv.DictReader(file)):
            letter = next(directions[row["means"]]) if row["means"] in directions else ""
            if (at % 2 == 1) == tuning:
                found += [(row["said"], each) for each in row["means"].split("|") if each.startswith(letter)]
    return found
