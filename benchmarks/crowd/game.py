"""One game through the real listener and the real host, in recorded time, with truthful players."""

import time

import numpy as np
from scipy.signal import lfilter

from benchmarks.crowd.players import ENROLMENT, NAMES
from benchmarks.crowd.shouters import Shouters
from benchmarks.seating import seating
from tests.support.hosted import Hosted
from tests.support.recordings import loudest
from voicegm.core.events import Onset, Utterance
from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import SAMPLE_RATE, Expectation
from voicegm.games.whatwhat.deck import Card, Deck, Question
from voicegm.hearing.samples import frames_in
from voicegm.host.floor.voices import enrol

LEVEL, SPREAD_DB, NOISE_DB = 0.05, 1.5, -40
BLOCK = 512
LONGEST_GAME = 400
"""Seconds."""


class Room:
    """The sound at the microphone."""

    def __init__(self, seed):
        self._seats, self._random = seating(seed), np.random.default_rng(seed)
        hiss = lfilter([1], [1, -0.9], self._random.normal(size=frames_in(LONGEST_GAME + 30)))
        self.sound = (hiss * LEVEL * 10 ** (NOISE_DB / 20) / hiss.std()).astype(np.float32)
        self.quiet_from = 0.0

    def say(self, player, clip, start):
        heard = self._seats.said(clip, NAMES.index(player), self._random)[:, 0]
        gain = LEVEL / loudest(heard) * 10 ** (self._random.uniform(-SPREAD_DB, SPREAD_DB) / 20)
        self.sound[frames_in(start) :][: len(heard)] += heard * np.float32(gain)
        self.quiet_from = max(self.quiet_from, start + len(clip) / SAMPLE_RATE)


def enrolled(table, listener, seed):
    """What the host would remember after each player had won with `ENROLMENT`'s words."""
    room, regulars, at = Room(seed), {}, 0.0
    listener.expect(0, Expectation("answer", dict.fromkeys(ENROLMENT, 1.0)), 0.0)
    for name in NAMES:
        prints = ()
        for word in filter(table.clips[name].__contains__, ENROLMENT):
            room.say(name, table.clips[name][word], at + 0.5)
            events = listener.feed(room.sound[frames_in(at) : frames_in(at + 2.5), np.newaxis], None, at)
            voices = [each.heard.voice for each in events if isinstance(each, Utterance) and each.heard.voice]
            prints, at = enrol(prints, voices[0]) if voices else prints, at + 2.5
        regulars[name] = Regular(voices=prints)
    return Memory(regulars)


class Game:
    def __init__(self, table, listener, memory, seed, alone):
        self._listener, self._room, self._players = listener, Room(seed), Shouters(table, seed, alone)
        deck = Deck(
            tuple(
                Card(w, "A scene.", (Question("Which?", table.category, (w,)),))
                for w in self._players.unasked
            ),
            {table.category: table.members} if table.members else {},
        )
        self.host = Hosted(*NAMES, deck=deck, seed=seed, slow=True, memory=memory)
        self._open, self._expecting, self._seen = set(), None, 0

    def play(self):
        host = self.host
        while not host.of("game_over") and host.now < LONGEST_GAME:
            if host.listening is not self._expecting:
                self._expecting = host.listening
                self._listener.expect(host.listening.id, host.listening.expectation, host.now)
            began, started = host.now, time.process_time()
            host.wait(BLOCK / SAMPLE_RATE)
            # Long silences are skipped, to save time.
            if self._open or began < self._room.quiet_from + 1:
                block = self._room.sound[frames_in(began) :][:BLOCK, np.newaxis]
                for event in self._listener.feed(block, None, began):
                    (self._open.add if isinstance(event, Onset) else self._open.discard)(event.id)
                    host.send(event)
            for event in host.events[self._seen :]:
                work = time.process_time() - started if event["type"] == "verdict" else 0
                self._players.notice(event, self._room, host.now + work)
            self._seen = len(host.events)
        return self._players.rounds
