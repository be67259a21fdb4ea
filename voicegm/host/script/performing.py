"""Performs one thing at a time: the host's own lines, then its question, then the game's script."""

from dataclasses import replace

from voicegm.core.moves import Reached
from voicegm.core.script import (
    Ask,
    GameOver,
    Highlight,
    Mark,
    Report,
    RoundOver,
    Seen,
    SetOption,
    StartClock,
    StopClock,
)
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import GameAsks
from voicegm.host.floor import shouts
from voicegm.host.lobby import regulars, screens, welcome
from voicegm.host.match import pause, playing, timing
from voicegm.host.requests import house_rules
from voicegm.host.script import speaking
from voicegm.host.state import Host, Queued

QUIET_ROUNDS = 3


def advance(host: Host) -> bool:
    """Start or do the next thing. False when there is nothing to do yet."""
    speech, prompt = host.speech, host.prompt
    if speech.playing:
        return False
    if speech.asides:
        host.speech = replace(speech, asides=speech.asides[1:])
        speaking.sound(host, speech.asides[0])
    elif prompt:
        if prompt.posed:
            return False
        speaking.sound(host, Queued(prompt.words, prompt.words), prompt=prompt.id)
    elif host.pause and not host.table.asleep:
        pause.announce(host)
    elif not speech.script or host.saves.writing:
        return False
    elif isinstance(speech.script[0].item, Mark) and host.current.between_rounds:
        _between_rounds(host)
    else:
        host.speech = replace(speech, script=speech.script[1:])
        _perform(host, speech.script[0])
    return True


def finished(host: Host, sound_id: int) -> None:
    heard = host.speech.playing
    if heard and heard.id == sound_id:
        host.speech = replace(host.speech, playing=None)
        if heard.prompt is not None:
            asking.posed(host)


def _between_rounds(host: Host) -> None:
    """The moment for whatever the host would not interrupt a round for."""
    playing.start_round(host)
    if host.current.quiet_rounds >= QUIET_ROUNDS:
        pause.doze(host)
    else:
        screens.ask_about_sight(host)
        shouts.offer(host)


def _perform(host: Host, queued: Queued) -> None:
    match queued.item:
        case Ask() as ask if queued.words:
            asking.ask(host, GameAsks(ask), queued.words)
        case Mark(name):
            playing.play(host, Reached(name))
        case Report(kind, details):
            clock = host.current.clock
            host.publish(kind, **{"seconds_left": clock.shown(host.now) if clock else None, **details})
        case StartClock() | StopClock() as order:
            timing.set_clock(host, order)
        case SetOption(name, value):
            house_rules.change(host, {name: value})
        case Seen(name):
            regulars.note_seen(host, name)
        case Highlight():
            pass
        case RoundOver():
            playing.end_round(host)
        case GameOver(winners):
            welcome.finish(host, winners)
        case _:
            speaking.sound(host, queued, scripted=True)
