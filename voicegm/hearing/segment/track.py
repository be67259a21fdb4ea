"""Cuts one voice's channel into utterances, and has each recognised as soon as it may be over."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

from voicegm.core.events import Onset, Utterance
from voicegm.core.speech import SAMPLE_RATE, Expectation, Heard
from voicegm.hearing.segment.activity import LOOK_BACK, NEARER, SWELL, Activity, first_sound
from voicegm.hearing.segment.speech import FRAME_SECONDS, POST_ROLL, Decoder, Frame, Result, Speech, Talk

PRE_ROLL = 6
"""Frames kept from before the onset, or "snail" becomes "nail"."""
SHORTEST = 3
"""Frames of voice. Less is a click."""
LONGEST = {"answer": 5.0, "reply": 5.0, "wake": 5.0, "name": 10.0, "sentence": 28.0}
"""Seconds. A longer sentence is cut there, and anything else is talk."""
EARLY_DECODE = 0.8
"""Seconds into a race's stretch at which the first answer is over, and may be judged while others go on."""
SHORTEST_TALK = 0.7
"""Seconds of recent talk from which an answer is taken to be given over it."""

Opener = Callable[[float, str | None], tuple[Onset, Expectation] | None]
"""Gives speech that began at some time its id and its expectation, or None when nobody was listening."""


class Track:
    def __init__(self, decoder: Decoder, opener: Opener, player: str | None) -> None:
        self._decoder = decoder
        self._opener = opener
        self._player = player
        self._activity = Activity()
        self._recent: deque[Frame] = deque(maxlen=PRE_ROLL + LOOK_BACK + 1)
        self._unclaimed = 0
        """Frames since the last that belonged to an utterance or to somebody else."""
        self._speech: Speech | None = None
        self._talk: Speech | None = None
        """Speech that ran too long, or a crowd whose race is won. It is followed to its end, unheard."""
        self._answered = -math.inf
        """When the last answer ended, if it was released without waiting for more."""
        self._talked = Talk()

    def hear(self, frame: Frame) -> Iterator[Onset | Utterance]:
        self._activity.hear(frame.samples.mean(axis=1), frame.dozing or (frame.foreign and not self.speaking))
        self._recent.append(frame)
        self._unclaimed = 0 if frame.foreign else self._unclaimed + 1
        if self._talk:
            yield from self._wait_out(self._talk, frame)
        elif self._speech:
            yield from self._follow(self._speech, frame)
        elif not frame.foreign and self._activity.starts():
            yield from self._begin(self._activity.lateness(self._unclaimed - 1))

    @property
    def speaking(self) -> bool:
        return bool(self._speech or self._talk)

    def give_up(self, since: float) -> Iterator[Onset | Utterance]:
        """Speech that began from then on has turned out to be another track's."""
        if self._speech and self._speech.onset.began >= since:
            yield from self._end(self._speech, Result())

    def flush(self) -> Iterator[Onset | Utterance]:
        self._talk = None
        if self._speech:
            yield from self._end(self._speech, self._speech.result or self._recognise(self._speech))

    def _begin(self, late: int) -> Iterator[Onset]:
        frames = list(self._recent)[-(PRE_ROLL + late + 1) :]
        late = min(late, len(frames) - 1)
        first = frames[-1 - late]
        began = first.time + first_sound(first.samples.mean(axis=1)) / SAMPLE_RATE
        if opened := self._opener(began, self._player):
            lead = len(frames) - late - 1
            level, background = self._activity.level, self._activity.background
            self._speech = Speech(*opened, frames, lead, level, late + 1, background, self._talked)
            self._speech.over_host = sum(frame.host for frame in frames[lead:])
            yield self._speech.onset

    def _follow(self, speech: Speech, frame: Frame) -> Iterator[Onset | Utterance]:
        speech.frames.append(frame)
        length, kind = len(speech.frames) - speech.lead, speech.expectation.kind
        goes_on = self._activity.goes_on(speech.peak, fluent=kind in ("sentence", "name"))
        if frame.foreign or not goes_on or self._is_only_talk(speech):
            speech.quiet += 1
            yield from self._wait(speech)
            return
        if kind != "sentence" and (peak := self._activity.drowned(length)) is not None:
            speech.peak = peak  # The new voice's rise is not its own.
            yield from self._end(speech, speech.result or Result())
            yield from self._begin(self._activity.lateness(length))
            return
        speech.peak = max(speech.peak, self._activity.level)
        speech.voiced, speech.over_host = speech.voiced + 1, speech.over_host + frame.host
        speech.quiet, speech.result = 0, None
        if leader := self._decode_early(speech, length * FRAME_SECONDS):
            yield from self._end(speech, Result(leader, settles=True))
            self._talk = speech
        elif length * FRAME_SECONDS < LONGEST[kind]:
            if not speech.setting.in_conversation:
                self._decoder.anticipate(speech.onset.id, speech.samples(), speech.expectation)
        elif kind == "sentence":
            yield from self._end(speech, self._recognise(speech))
        else:
            yield from self._end(speech, Result())
            self._talk = speech

    def _is_only_talk(self, speech: Speech) -> bool:
        """Whether an answer has died away into the far fainter talk that it was given over."""
        over_talk = speech.setting.recent_talk > SHORTEST_TALK and speech.setting.louder > NEARER
        return over_talk and speech.expectation.kind == "answer" and self._activity.level <= speech.after.peak

    def _decode_early(self, speech: Speech, seconds: float) -> Heard | None:
        if speech.decoded_early or seconds < EARLY_DECODE or speech.setting.in_conversation:
            return None
        speech.decoded_early = True
        return self._decoder.decode_early(speech.cut(), speech.expectation)

    def _wait(self, speech: Speech) -> Iterator[Onset | Utterance]:
        expectation, silent = speech.expectation, speech.quiet * FRAME_SECONDS
        # Half a frame of slack: the voice stopped somewhere inside its last one.
        paused, gone = (
            silent + FRAME_SECONDS / 2 >= wait for wait in (expectation.pause, expectation.patience)
        )
        brief = expectation.kind in ("answer", "reply")
        early = (paused or (brief and speech.quiet >= POST_ROLL)) and not speech.setting.in_conversation
        if speech.result is None and (gone or early):
            speech.result = self._recognise(speech)
        if speech.result and (gone or (paused and speech.result.settles)):
            yield from self._end(speech, speech.result)

    def _wait_out(self, talk: Speech, frame: Frame) -> Iterator[Onset]:
        talk.quiet = 0 if self._activity.goes_on(talk.peak) and not frame.foreign else talk.quiet + 1
        if talk.quiet * FRAME_SECONDS >= talk.expectation.pause:
            self._talk, self._unclaimed = None, talk.quiet
        elif not talk.quiet and self._talked.ended >= talk.onset.began:
            self._talked = replace(self._talked, ended=frame.time)
            if self._activity.level > talk.peak + NEARER:
                self._talk = None
                yield from self._begin(self._activity.lateness(SWELL))

    def _recognise(self, speech: Speech) -> Result:
        if speech.voiced < SHORTEST:
            return Result(settles=True)
        return self._decoder.recognise(speech.cut(), speech.expectation)

    def _end(self, speech: Speech, result: Result) -> Iterator[Onset | Utterance]:
        self._speech, self._unclaimed = None, min(self._unclaimed, speech.quiet)
        heard, expectation = result.heard, speech.expectation
        if expectation.kind == "answer":
            heard = replace(heard, after_answer=speech.onset.began - self._answered < expectation.patience)
            self._answered = speech.ended if result.settles and heard.hypotheses else self._answered
        if expectation.kind in ("answer", "reply") and not result.settles:
            self._talked = self._talked.joined(speech.onset.began, speech.ended, speech.peak)
        others = [
            (replace(opened[0], expectation=speech.onset.expectation), each)
            for seconds, each in result.others
            if (opened := self._opener(speech.frames[0].time + seconds, self._player))
        ]
        # The earliest speaker's words come last, so that the host has everyone's when it judges them.
        yield from (onset for onset, _ in others)
        for onset, each in *others, (speech.onset, heard):
            self._decoder.conclude(onset.id, speech.samples())
            yield Utterance(onset.id, speech.ended, each)
