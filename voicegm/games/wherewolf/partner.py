"""The host makes up parts: as a lone player's partner, as a suggestion, or as an example."""

import re
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

from voicegm.games.wherewolf.referee import PartReferee
from voicegm.games.wherewolf.state import Part
from voicegm.games.wherewolf.view import PartName
from voicegm.language.initials import SMALL_WORDS, read_phrase
from voicegm.language.sounds import phonemes

_WORDS: dict[str, dict[str, list[str]]] = tomllib.loads(
    Path(__file__).with_name("partner.toml").read_text(encoding="utf-8")
)
_SLOTS = {
    "who": ("adjectives", "characters"),
    "what": ("verbs", "things"),
    "where": ("adjectives", "places"),
    "when": ("adjectives", "times"),
}
_GAP = "_"


def every_part(letters: str, part: PartName) -> Iterator[str]:
    firsts, seconds = (_WORDS[letter][slot] for letter, slot in zip(letters, _SLOTS[part], strict=True))
    for first, second in product(firsts, seconds):
        frame = second if _GAP in second else f"{'a ' if part == 'who' else ''}{_GAP} {second}"
        if phonemes(first)[0][0] in "AEIOU":
            frame = re.sub(rf"\ba {_GAP}", f"an {_GAP}", frame)
        yield frame.replace(_GAP, first)


def make_up(referee: PartReferee, seed: object) -> Part:
    """A part that this referee accepts, with no word that the sentence has already if that can be helped."""
    texts = list(every_part(referee.letters, referee.part))
    Random(f"wherewolf partner {seed} {referee.part}").shuffle(texts)
    used = set(read_phrase(" ".join(referee.sentence)).plain) - SMALL_WORDS
    texts.sort(key=lambda text: len(used.intersection(read_phrase(text).plain)))
    text = next((text for text in texts if referee.examine(text).kind == "accept"), texts[0])
    return Part(text, referee.examine(text).keys)
