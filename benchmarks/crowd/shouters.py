"""What four truthful players do about each of the host's events."""

import re
from dataclasses import dataclass, field

import numpy as np

from benchmarks.crowd.players import NAMES
from benchmarks.crowd.races import Shout, race, winner
from tests.support.players import speak
from voicegm.core.speech import SAMPLE_RATE

MOST_CARDS = 5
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


class Shouters:
    """No clip is an answer twice in a game, because the host may have learnt a voice from it."""

    def __init__(self, table, seed, alone):
        self._table, self._seed, self._alone = table, seed, alone
        self._unused = {name: table.words(name) for name in NAMES}
        common = sorted(set.intersection(*map(set, self._unused.values())))
        cards = min(MOST_CARDS, min(map(len, self._unused.values())) - 1)
        self.unasked = [str(word) for word in np.random.default_rng(seed).permutation(common)[:cards]]
        """The right answer of each card that is left."""
        self.rounds, self._cards = [], dict.fromkeys(NAMES, 0)

    def notice(self, event, room, now):
        """Makes in the room whatever sound the event calls for."""
        latest = self.rounds[-1] if self.rounds else None
        if event["type"] == "question" and event["answers"][0] in self.unasked:
            self._race(event["answers"][0], event["face"], room, now)
        elif event["type"] == "prompt" and latest:
            latest.questions += [event["text"]] * (event["kind"] != "offer")
            if reply := self._reply(latest, event["kind"], event["text"].lower()):
                room.say(*reply, max(now, room.quiet_from) + REPLY_AFTER)
        elif event["type"] == "verdict" and event["verdict"] == "accept" and latest.delay is None:
            latest.delay = now - latest.won_at
        elif event["type"] == "score" and latest:
            latest.taker = next((p for p in NAMES if event["cards"][p] > self._cards[p]), latest.taker)
            self._cards = event["cards"]

    def _race(self, answer, face, room, now):
        random = np.random.default_rng([self._seed, len(self.rounds)])
        spare = {name: [w for w in words if w not in self.unasked] for name, words in self._unused.items()}
        self.unasked.remove(answer)
        self.rounds.append(Round(race(random, spare, answer, face, self._alone)))
        for shout in self.rounds[-1].shouts:
            clip, start = self._table.clips[shout.player][shout.word], now + shout.start
            self._unused[shout.player].remove(shout.word)
            room.say(shout.player, clip, start)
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
