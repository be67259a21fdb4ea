"""Performs one thing at a time: the host's own lines, then its question, then the game's script."""

from dataclasses import replace

from voicegm.core import script
from voicegm.core.effects import Hush, Play, Speak
from voicegm.core.moves import Reached
from voicegm.core.wordings import listed
from voicegm.host.commands import telling
from voicegm.host.dialogue.prompts import Prompt
from voicegm.host.dialogue.questions import GameAsks
from voicegm.host.lobby import starting, voice_check
from voicegm.host.match.clock import Clock
from voicegm.host.play import pause, playing
from voicegm.host.script.speech import Queued, Sounding, line
from voicegm.host.state import Asleep, Host
from voicegm.host.table import regulars


def break_off(host: Host) -> bool:
    """Silence whatever has been cut. A question that is no longer on top is not read to its end."""
    sounding = host.speech.playing
    if sounding and sounding.prompt not in (None, host.prompt and host.prompt.id):
        host.speech = host.speech.hushed()
    if host.speech.cut is None:
        return False
    host.emit(Hush())
    host.speech = replace(host.speech, cut=None)
    return True


def advance(host: Host) -> bool:
    """Start or do the next thing. False when there is nothing to do yet."""
    speech, prompt = host.speech, host.prompt
    if speech.playing:
        return False
    if speech.asides:
        host.speech = replace(speech, asides=speech.asides[1:])
        _sound(host, Sounding(host.next_id(), speech.asides[0]))
    elif prompt and not prompt.posed:
        _put(host, prompt)
    elif not prompt and host.pause and not isinstance(host.phase, Asleep):
        pause.announce(host)
    elif prompt or not speech.script:
        return False
    elif isinstance(speech.script[0].item, script.Mark) and host.current.round_stage == "over":
        _between_rounds(host)
    else:
        host.speech = replace(speech, script=speech.script[1:])
        host.dialogue = replace(host.dialogue, in_a_row=())
        _perform(host, speech.script[0])
    return True


def finished(host: Host, sound_id: int) -> None:
    heard = host.speech.playing
    if heard is None or heard.id != sound_id:
        return
    host.speech = replace(host.speech, playing=None)
    if heard.prompt is not None and heard.queued.words:
        how = host.form
        host.dialogue = host.dialogue.posed(host.now, how.wait if host.venue.timed or how.lapses else None)
        host.publish("prompt", kind=how.kind, text=heard.queued.words.text)


def _put(host: Host, prompt: Prompt) -> None:
    """No question is put a third time in a row. The host waits for one that it needs, and drops any other."""
    how, words = host.form, prompt.words
    if host.dialogue.worn_out and (how.needed or how.patient or how.new_names):
        host.dialogue = host.dialogue.waiting_quietly()
        telling.say_replies(host)
    elif host.dialogue.worn_out:
        host.dialogue = host.dialogue.answered(None)
    else:
        if prompt.second and how.again:
            slots = {**prompt.line.slots, "question": words.text, "players": listed(host.table.players, "or")}
            words = host.words(line(how.again, **slots))
        _sound(host, Sounding(host.next_id(), Queued(prompt.line, words), prompt=prompt.id))


def _sound(host: Host, sounding: Sounding) -> None:
    queued, host.speech = sounding.queued, host.speech.started(sounding)
    if queued.words:
        host.emit(Speak(sounding.id, queued.words))
    elif isinstance(queued.item, script.Sound):
        host.emit(Play(sounding.id, queued.item.cue))


def _between_rounds(host: Host) -> None:
    """This is the moment for whatever the host would not interrupt a round for."""
    host.current = replace(host.current, round_stage="quiet")
    if host.current.deserted:
        pause.start(host, "dozing")
        if host.venue.shelf:
            pause.check_in(host)
    else:
        voice_check.tell_of_voices(host)
        starting.ask_about_sight(host)
        voice_check.offer(host)


def _perform(host: Host, queued: Queued) -> None:
    match, table, memory = host.current, host.table, host.memory
    match queued.item:
        case script.Ask() as ask if queued.words:
            host.dialogue = host.dialogue.asking(
                Prompt(host.next_id(), GameAsks(ask), ask.line, queued.words)
            )
        case script.Mark(name):
            playing.play(host, Reached(name))
        case script.Report(kind, details):
            host.publish(kind, **{"seconds_left": match.clock and match.clock.shown(host.now), **details})
        case script.StartClock(seconds, warning, lead):
            host.current = replace(match, clock=Clock(seconds, seconds, warning, lead=lead))
        case script.StopClock():
            host.current = replace(match, clock=None)
        case script.SetOption(name, value):
            playing.change_rules(host, {name: value})
        case script.Seen(name):
            host.table = replace(table, seen=regulars.with_seen(table.seen, match.opened.game, name))
            host.memory = replace(memory, seen=regulars.with_seen(memory.seen, match.opened.game, name))
        case script.Highlight(player, answer):
            host.memory = regulars.updated(memory, player, highlight=answer)
        case script.RoundOver():
            host.publish("score", **match.score)
            host.current = match.round_ended()
        case script.GameOver(winners):
            starting.finish(host, winners)
        case _:
            _sound(host, Sounding(host.next_id(), queued, scripted=True))
