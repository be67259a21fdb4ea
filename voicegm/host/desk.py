"""Scratch space for one step of the host: the state as it changes, and the effects so far."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from voicegm.core.effects import Effect, Hush, Prepare, Publish, Remember, Words
from voicegm.core.game import GameBox
from voicegm.core.script import Ask, Item, Line, Speaker
from voicegm.core.wordings import Wordings, load_wordings
from voicegm.host.state import HostState, Match, Prompt, Queued
from voicegm.language.rude import clean

LINES = load_wordings(Path(__file__).with_name("lines.toml"))


class Desk:
    def __init__(self, state: HostState, now: float) -> None:
        self.state = state
        self.now = now
        self.effects: list[Effect] = []

    @property
    def match(self) -> Match:
        assert self.state.match is not None, "only called during a game"
        return self.state.match

    @property
    def box(self) -> GameBox | None:
        return self.state.venue.games[self.state.game] if self.state.game else None

    @property
    def prompt(self) -> Prompt | None:
        return self.state.prompts[-1] if self.state.prompts else None

    def set(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)  # type: ignore[arg-type]

    def set_match(self, **changes: object) -> None:
        self.set(match=replace(self.match, **changes))  # type: ignore[arg-type]

    def remember(self, **changes: object) -> None:
        self.set(memory=replace(self.state.memory, **changes))  # type: ignore[arg-type]
        self.emit(Remember(self.state.memory))

    def emit(self, *effects: Effect) -> None:
        self.effects.extend(effects)

    def next_id(self) -> int:
        self.set(serial=self.state.serial + 1)
        return self.state.serial

    def publish(self, kind: str, /, **fields: object) -> None:
        self.emit(Publish(kind, {**round_of(self.state), **fields}))

    def words(self, key: str, /, **slots: object) -> Words:
        """One of the host's own lines."""
        return self.pick(LINES, key, slots)

    def pick(
        self, lines: Wordings, key: str, slots: Mapping[str, object], speaker: Speaker = "host"
    ) -> Words:
        """Wordings are taken in turn, from a start that the seed sets, so none comes twice running."""
        counter = key if lines is LINES else f"{self.state.game} {key}"
        count = self.state.line_counts.get(counter, self.state.seed)
        self.set(line_counts={**self.state.line_counts, counter: count + 1})
        text = lines[key][count % len(lines[key])].format_map(slots)
        return self.voiced(text, speaker)

    def voiced(self, text: str, speaker: Speaker = "host") -> Words:
        rate = round(self.state.venue.rate * self.state.memory.rate, 2)
        return Words(clean(text[:1].upper() + text[1:]), speaker, rate)

    def say(self, key: str, /, *, asked: bool = False, **slots: object) -> None:
        words = self.words(key, **slots)
        self.emit(Prepare((words,)))
        self.set(asides=(*self.state.asides, Queued(words, words, asked)))

    def queue(self, items: Iterable[Item], *, asked: bool = False) -> tuple[Queued, ...]:
        """A game's items with their wordings chosen, and sent to be rendered."""
        queued = tuple(Queued(item, self._words_for(item), asked) for item in items)
        if lines := tuple(each.words for each in queued if each.words):
            self.emit(Prepare(lines))
        return queued

    def _words_for(self, item: Item) -> Words | None:
        line = item.line if isinstance(item, Ask) else item
        return (
            self.pick(self.box.lines, line.key, line.slots, line.speaker)
            if self.box and isinstance(line, Line)
            else None
        )

    def hush(self, *, keep_script: bool = True) -> None:
        """Stop talking. A line of the game's script that is cut will be said again."""
        if playing := self.state.playing:
            self.emit(Hush())
            again = (playing.queued,) if playing.scripted and keep_script else ()
            self.set(playing=None, script=(*again, *self.state.script))

    def clear(self) -> None:
        """Drop everything that was still to be said, asked or judged."""
        self.hush()
        self.set(script=(), asides=(), prompts=(), floor=(), passed_over=None)


def round_of(state: HostState) -> dict[str, int]:
    return {"round": state.match.game.round(state.match.state)} if state.match else {}
