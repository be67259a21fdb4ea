"""One game through the real listener and the real host, in recorded time, with truthful players."""

import re
import time
from dataclasses import dataclass, field

import numpy as np
from scipy.signal import lfilter

from benchmarks.corpus import loudest
from benchmarks.crowd.players import ENROLMENT, NAMES
from benchmarks.crowd.races import Shout, race, winner
from benchmarks.seating import seating
from tests.support.hosted import Hosted
from tests.support.players import speak
from voicegm.core.deck import Card, Deck, Question
from voicegm.core.events import Onset, Utterance
from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import SAMPLE_RATE, Expectation
from voicegm.hearing.samples import frames_in

try:
    from voicegm.host.floor.voices import enrol
except ImportError:
    from voicegm.host.voices import enrol  # Where release 0.1.0 has it, for `benchmarks.checkout`.

LEVEL, SPREAD_DB, NOISE_DB = 0.05, 1.5, -40
BLOCK = 512
MOST_CARDS = 5
LONGEST_GAME = 400
"""Seconds."""
REPLY_AFTER = 0.4
NAMING_VOICE = "flite-rms"
"""The real speakers never say a name."""


@dataclass
class Round:
    shouts: list[Shout]
    won_at: float = 0.0
    """When the winning word ended."""
    questions: list[str] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    """In reply to "Who was first?" and "Who was next?"."""
    repeated: Shout | None = None
    """The last that its player was asked to say again."""
    taker: str | None = None
    delay: float | None = None
    """From the end of the winning word to the first accepting verdict, with the processor's time."""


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
    """No clip is an answer twice in a game, because the host may have learnt a voice from it."""

    def __init__(self, table, listener, memory, seed, alone):
        self._table, self._listener, self._seed, self._alone = table, listener, seed, alone
        self._room = Room(seed)
        self._unused = {name: table.words(name) for name in NAMES}
        common = sorted(set.intersection(*map(set, self._unused.values())))
        cards = min(MOST_CARDS, min(map(len, self._unused.values())) - 1)
        self._unasked = [str(word) for word in np.random.default_rng(seed).permutation(common)[:cards]]
        deck = Deck(
            tuple(Card(w, "A scene.", (Question("Which?", table.category, (w,)),)) for w in self._unasked),
            {table.category: table.members} if table.members else {},
        )
        self.host = Hosted(*NAMES, deck=deck, seed=seed, slow=True, memory=memory)
        self.rounds, self._cards = [], dict.fromkeys(NAMES, 0)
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
                self._notice(event, time.process_time() - started)
            self._seen = len(host.events)
        return self.rounds

    def _notice(self, event, work):
        now, latest = self.host.now, self.rounds[-1] if self.rounds else None
        if event["type"] == "question" and event["answers"][0] in self._unasked:
            self._race(event["answers"][0], event["face"])
        elif event["type"] == "prompt" and latest:
            latest.questions += [event["text"]] * (event["kind"] != "offer")
            if reply := self._reply(latest, event["kind"], event["text"].lower()):
                self._room.say(*reply, max(now, self._room.quiet_from) + REPLY_AFTER)
        elif event["type"] == "verdict" and event["verdict"] == "accept" and latest.delay is None:
            latest.delay = now + work - latest.won_at
        elif event["type"] == "score":
            latest.taker = next((p for p in NAMES if event["cards"][p] > self._cards[p]), latest.taker)
            self._cards = event["cards"]

    def _race(self, answer, face):
        random = np.random.default_rng([self._seed, len(self.rounds)])
        spare = {name: [w for w in words if w not in self._unasked] for name, words in self._unused.items()}
        self._unasked.remove(answer)
        self.rounds.append(Round(race(random, spare, answer, face, self._alone)))
        for shout in self.rounds[-1].shouts:
            clip, start = self._table.clips[shout.player][shout.word], self.host.now + shout.start
            self._unused[shout.player].remove(shout.word)
            self._room.say(shout.player, clip, start)
            if shout is winner(self.rounds[-1].shouts):
                self.rounds[-1].won_at = start + len(clip) / SAMPLE_RATE

    def _reply(self, round, kind, text):
        """Who replies, and with which clip. Nobody does when there is nothing true to say."""
        words = re.findall(r"\w+", text.removeprefix("all at once"))
        meant = next((each for each in round.shouts if each.word in words), None)
        addressed = next((each for each in round.shouts if each.player.lower() in words), None)
        if kind == "who":
            if "first" in words or "next" in words:
                # Whoever was first speaks up, unless it is their word that the host has just refused.
                round.named += [meant.player] if meant is round.shouts[0] else []
                meant = next((each for each in round.shouts if each.player not in round.named), None)
                round.named += [meant.player] if meant else []
            elif not set(words) & set(self._table.words(NAMES[0])):
                meant = winner(round.shouts)
            return meant and (meant.player, speak(meant.player, NAMING_VOICE))
        if kind == "answer":
            who = round.repeated = addressed or round.repeated or winner(round.shouts) or round.shouts[0]
            return who.player, self._table.clips[who.player][who.word]
        if round.repeated and kind == "confirm":
            addressed, meant = round.repeated, round.repeated.word in words
        truth = {"confirm": meant, "second_answer": addressed and addressed.word in words}.get(kind)
        player, word = (addressed or meant or round.shouts[0]).player, "yes" if truth else "no"
        return player, self._table.clips[player].get(word, speak(word, NAMING_VOICE))
