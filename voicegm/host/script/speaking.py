"""Choosing words, and the queues of what is still to be said."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from voicegm.core.effects import Hush, Play, Prepare, Speak, Words
from voicegm.core.script import Ask, Item, Line, Sound, Speaker
from voicegm.core.view import Caption
from voicegm.core.wordings import Wordings, load_wordings
from voicegm.host.state import Host, Playing, Queued
from voicegm.language.rude import clean

LINES = load_wordings(Path(__file__).with_name("lines.toml"))
_CAPTIONS = 6


def words(host: Host, key: str, /, **slots: object) -> Words:
    """One of the host's own lines."""
    return pick(host, LINES, key, slots)


def pick(
    host: Host, lines: Wordings, key: str, slots: Mapping[str, object], speaker: Speaker = "host"
) -> Words:
    """Wordings are taken in turn, from a start that the seed sets, so none comes twice running."""
    counter = key if lines is LINES else f"{host.table.game} {key}"
    counts = host.speech.line_counts
    count = counts.get(counter, host.table.seed)
    host.speech = replace(host.speech, line_counts={**counts, counter: count + 1})
    return _voiced(host, lines[key][count % len(lines[key])].format_map(slots), speaker)


def _voiced(host: Host, text: str, speaker: Speaker = "host") -> Words:
    return Words(
        polite(host, text[:1].upper() + text[1:]), speaker, round(host.venue.rate * host.memory.rate, 2)
    )


def polite(host: Host, text: str) -> str:
    """Fit to be spoken or shown. A player's name is never bleeped."""
    return clean(text, keep=(*host.table.players, *host.memory.last_players))


def prepare_stock(host: Host, lines: Wordings) -> None:
    """Have the lines that never change rendered when there is time."""
    fixed = (text for wordings in lines.values() for text in wordings if "{" not in text)
    host.emit(Prepare(tuple(_voiced(host, text) for text in fixed), soon=False))


def say(host: Host, key: str, /, *, asked: bool = False, **slots: object) -> None:
    aside(host, [words(host, key, **slots)], asked=asked)


def unsay(host: Host, key: str, /, **slots: object) -> bool:
    """Drop one of the host's lines if it is still waiting, and say whether it was."""
    waiting = host.speech.asides
    stale = {_voiced(host, wording.format_map(slots)) for wording in LINES[key]}
    host.speech = replace(host.speech, asides=tuple(each for each in waiting if each.words not in stale))
    return host.speech.asides != waiting


def aside(host: Host, items: Iterable[Item | Words], *, asked: bool = False) -> None:
    queued = _queued(host, items, asked)
    host.speech = replace(host.speech, asides=(*host.speech.asides, *queued))


def extend_script(host: Host, items: Iterable[Item], *, asked: bool = False) -> None:
    queued = _queued(host, items, asked)
    host.speech = replace(host.speech, script=(*host.speech.script, *queued))


def _queued(host: Host, items: Iterable[Item | Words], asked: bool) -> tuple[Queued, ...]:
    """The items with their wordings chosen, and sent to be rendered."""
    queued = tuple(Queued(item, _words_for(host, item), asked) for item in items)
    if lines := tuple(each.words for each in queued if each.words):
        host.emit(Prepare(lines))
    return queued


def _words_for(host: Host, item: Item | Words) -> Words | None:
    line = item.line if isinstance(item, Ask) else item
    if host.box and isinstance(line, Line):
        return pick(host, host.box.lines, line.key, line.slots, line.speaker)
    return line if isinstance(line, Words) else None


def sound(host: Host, queued: Queued, *, scripted: bool = False, prompt: int | None = None) -> None:
    """Start a line or a cue."""
    playing, captions = Playing(host.next_id(), queued, scripted, prompt), host.speech.captions
    if queued.words:
        captions = (*captions, Caption(playing.id, queued.words.text, queued.words.speaker))[-_CAPTIONS:]
        host.emit(Speak(playing.id, queued.words))
    elif isinstance(queued.item, Sound):
        host.emit(Play(playing.id, queued.item.cue))
    host.speech = replace(host.speech, playing=playing, captions=captions)


def hush(host: Host) -> None:
    """Stop talking. A line of the game's script that is cut will be said again."""
    if playing := host.speech.playing:
        host.emit(Hush())
        again = (playing.queued,) if playing.scripted else ()
        host.speech = replace(host.speech, playing=None, script=(*again, *host.speech.script))


def give_way(host: Host) -> None:
    """Stop talking, and drop the host's own lines."""
    hush(host)
    host.speech = replace(host.speech, asides=())


def drop_script(host: Host) -> None:
    """Drop what the game was saying, and what was asked of it."""
    playing = host.speech.playing
    if playing and (playing.scripted or playing.queued.asked):
        hush(host)
    unasked = tuple(each for each in host.speech.asides if not each.asked)
    host.speech = replace(host.speech, script=(), asides=unasked)
