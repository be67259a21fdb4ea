"""Turns the wordings of commands and options into a table that words can be looked up in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from voicegm.core.game import GameBox
from voicegm.core.options import Option, Value
from voicegm.core.wordings import load_wordings
from voicegm.language.normalise import FILLERS, normalise, words

COMMANDS = load_wordings(Path(__file__).with_name("commands.toml"))
OPTION = "option "
"""Starts the name of an order that sets an option."""

_ADDRESSES = (("game", "master"), ("gamemaster",), ("games", "master"))
_COURTESIES = frozenset({"please", "hey", "okay", "ok", "oh"})
_CONTRACTIONS = {
    word.replace("'", ""): word
    for word in (
        "that's",
        "what's",
        "who's",
        "it's",
        "let's",
        "didn't",
        "doesn't",
        "isn't",
        "shouldn't",
        "wasn't",
    )
}
_LONGEST_NAME = 2


@dataclass(frozen=True)
class Order:
    name: str
    player: str | None = None
    """The player whom it is about, who need not be the speaker."""
    value: Value | None = None


Phrasebook = Mapping[str, Order]


def with_names(template: str, players: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """Each normalised wording of a template, and the player that it names."""
    if "{name}" not in template:
        yield normalise(template), None
        return
    for player in players:
        yield normalise(template.replace("{name}", player)), player


def _option_orders(option: Option, players: Sequence[str]) -> Iterator[tuple[str, Order]]:
    for template, fixed in option.phrases.items():
        for value in option.choices if fixed is None else (fixed,):
            for wording, player in with_names(template.replace("{number}", str(value)), players):
                yield wording, Order(OPTION + option.name, player, value)


def phrasebook(box: GameBox | None = None, players: Sequence[str] = ()) -> Phrasebook:
    """The host's commands, and the game's, which win where both use a wording."""
    book = {
        wording: Order(name, player)
        for commands in (COMMANDS, box.commands if box else {})
        for name, templates in commands.items()
        for template in templates
        for wording, player in with_names(template, players)
    }
    for option in box.options if box else ():
        book.update(_option_orders(option, players))
    return book


def bare(text: str) -> str:
    """The words of a text, without hesitations or politeness, and with the apostrophes that typists skip."""
    kept = (word for word in words(text) if word not in FILLERS and word not in _COURTESIES)
    return " ".join(_CONTRACTIONS.get(word, word) for word in kept)


def after_address(text: str) -> str | None:
    """What follows "game master", or None when the text does not start that way."""
    spoken = tuple(bare(text).split())
    for address in _ADDRESSES:
        if spoken[: len(address)] == address:
            return " ".join(spoken[len(address) :])
    return None


def _newcomer(wording: str, starts: Sequence[str]) -> Order | None:
    for start in starts:
        name = wording.removeprefix(start + " ")
        if name != wording and len(name.split()) <= _LONGEST_NAME:
            return Order("add", name.title())
    return None


def find_order(text: str, book: Phrasebook) -> Order | None:
    """A command must be the whole utterance, unless it follows "game master"."""
    addressed = after_address(text)
    if addressed is None:
        return book.get(normalise(text)) or book.get(bare(text)) or _newcomer(bare(text), COMMANDS["add"])
    if not addressed:
        return Order("attention")
    if order := book.get(addressed) or _newcomer(addressed, (*COMMANDS["add"], "add")):
        return order
    # A lone "what" means repeat, but inside a sentence it means nothing.
    inside = [wording for wording in book if wording != "what" and f" {wording} " in f" {addressed} "]
    return book[max(inside, key=len)] if inside else Order("unknown")
