"""What is still to be said, what is being said, and which wording of each line comes next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from voicegm.core.effects import Words
from voicegm.core.script import Item, Line, RoundOver
from voicegm.core.view import Caption
from voicegm.core.wordings import load_wordings

LINES = load_wordings(Path(__file__).with_name("lines.toml"))
_CAPTIONS = 6


def line(key: str, /, **slots: object) -> Line:
    return Line(key, {name: str(value) for name, value in slots.items()})


def phrase(key: str, /, **slots: object) -> str:
    """A piece of a sentence, which has one wording and fills a slot in another line."""
    return LINES[key][0].format_map(slots)


@dataclass(frozen=True)
class Queued:
    """A script item, with its wording chosen."""

    item: Item
    words: Words | None = None
    asked: bool = False
    """A player asked for it, so it runs on the clock."""


@dataclass(frozen=True)
class Sounding:
    """The line or sound that is being heard now."""

    id: int
    queued: Queued
    scripted: bool = False
    prompt: int | None = None
    """The id of the prompt that it puts, if it is a question."""


@dataclass(frozen=True)
class Speech:
    script: tuple[Queued, ...] = ()
    asides: tuple[Queued, ...] = ()
    """The host's own lines, which go before the script."""
    playing: Sounding | None = None
    cut: Sounding | None = None
    """What has been broken off, until the loudspeaker is told."""
    captions: tuple[Caption, ...] = ()
    wordings: Mapping[str, int] = field(default_factory=dict)
    """By line: the number of the wording that comes next."""

    def counted(self, key: str, first: int) -> tuple["Speech", int]:
        """Wordings are taken in turn, so that none comes twice running."""
        number = self.wordings.get(key, first)
        return replace(self, wordings={**self.wordings, key: number + 1}), number

    def started(self, sounding: Sounding) -> "Speech":
        words, captions = sounding.queued.words, self.captions
        if words:
            captions = (*captions, Caption(sounding.id, words.text, words.speaker))[-_CAPTIONS:]
        return replace(self, playing=sounding, captions=captions)

    def hushed(self) -> "Speech":
        """A line of the game's script that is cut will be said again."""
        if self.playing is None:
            return self
        again = (self.playing.queued,) if self.playing.scripted else ()
        return replace(self, playing=None, cut=self.playing, script=(*again, *self.script))

    def giving_way(self) -> "Speech":
        return replace(self.hushed(), asides=())

    def without_script(self) -> "Speech":
        """Drops what the game was saying, and what was asked of it."""
        playing = self.playing
        speech = self.hushed() if playing and (playing.scripted or playing.queued.asked) else self
        return replace(speech, script=(), asides=tuple(each for each in self.asides if not each.asked))

    def without(self, item: Line | RoundOver) -> "Speech":
        script, asides = (tuple(e for e in queue if e.item != item) for queue in (self.script, self.asides))
        return replace(self, script=script, asides=asides)

    @property
    def items(self) -> tuple[Item, ...]:
        """What is left of the game's script."""
        return tuple(each.item for each in self.script)
