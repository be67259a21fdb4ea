"""What the microphones show of who spoke: by voice and seat on a shared one, and by order on one each."""

from collections import Counter, defaultdict

import numpy as np

from benchmarks.material import LEVEL, PLAYERS
from benchmarks.seating import SEATS, seating
from benchmarks.table import attempts, print_table, share, systems, wrong_face
from tests.support.models import both_engines
from tests.support.recordings import clips, in_room, loudest, trimmed
from voicegm.core.speech import Voice
from voicegm.hearing.decode.dispatch import OPENING
from voicegm.hearing.listener import Listener
from voicegm.hearing.samples import frames_in
from voicegm.host.floor.voices import enrol, identify

TABLES, ROOMS, PAIRS = 20, 10, 60
SHOUT_WORDS = 4
GAPS = (0.15, 0.4)
LEAD_IN, LENGTH = 0.5, 2.5


def _clean(sound, table, seat, random):
    return sound[:, np.newaxis]


def _room(sound, table, seat, random):
    """One room and one crowd for a whole table, so that neither gives a player away."""
    return in_room(sound, table)[frames_in(0.5) :][: len(sound), np.newaxis]


def _stereo(sound, table, seat, random):
    room = seating(table % ROOMS + ROOMS)
    return room.over_chatter(room.said(sound, seat, random), random)[: len(sound)]


CONDITIONS = {"One channel, clean": _clean, "One channel, room": _room, "Two channels, room": _stereo}


def tables(condition, tuning, count=TABLES):
    """For each table, the prints from a name and a shout of four words, and the voices of later answers."""
    words = defaultdict(list)
    for clip in clips("voices"):
        if clip.tuning == tuning:
            words[clip.speaker].append(trimmed(clip.samples()))
    people, read = list(words.values()), both_engines().voices.read
    for table in range(count):
        random, known, answers = np.random.default_rng(table), {}, {}
        for seat, person in enumerate(random.choice(len(people), SEATS, replace=False)):
            name, *rest = (people[person][at] for at in random.permutation(len(people[person])))
            said = [name, np.concatenate(rest[:SHOUT_WORDS])]
            said += [word[: frames_in(OPENING)] for word in rest[SHOUT_WORDS:]]
            voices = [read(condition(sound, table, seat, random)) or Voice() for sound in said]
            known[PLAYERS[seat]], answers[PLAYERS[seat]] = enrol(enrol((), voices[0]), voices[1]), voices[2:]
        yield known, answers


def _who_spoke():
    for title, condition in CONDITIONS.items():
        outcomes = Counter()
        for known, answers in tables(condition, tuning=False):
            guesses = ((identify(voice, known), player) for player, said in answers.items() for voice in said)
            outcomes.update("asked" if guess is None else guess == player for guess, player in guesses)
        yield title, outcomes.total(), share(outcomes, True), share(outcomes, False)


def _order(seed):
    """Two real voices answer 150 to 400 ms apart, and each reaches all four microphones through the room."""
    random, room = np.random.default_rng(seed), seating(seed % ROOMS, own=True)
    numbers = [c for c in clips("words") if (c.category, c.group, c.tuning) == ("number", "adult", False)]
    seats, sound = random.choice(SEATS, 2, replace=False), 0
    for seat, start in zip(seats, (LEAD_IN, LEAD_IN + random.uniform(*GAPS)), strict=True):
        word = trimmed(random.choice(numbers).samples())
        placed = np.pad(word / loudest(word), (frames_in(start), frames_in(LENGTH)))[: frames_in(LENGTH)]
        sound += room.said(placed * 10 ** (random.uniform(-3, 3) / 20), seat, random)[: frames_in(LENGTH)]
    listener = Listener(systems()["both engines"], SEATS, PLAYERS)
    heard = attempts(listener, wrong_face("number", "twelve"), sound * np.float32(LEVEL / loudest(sound)))
    order, (earlier, later) = tuple(onset.player for onset, _ in heard), (PLAYERS[seat] for seat in seats)
    if len(order) > len(set(order)) or set(order) - {earlier, later}:
        return "extra"
    return {(earlier, later): "both", (earlier,): "earlier"}.get(order, "later")


def main():
    print_table(("Per cent", "Answers", "Named rightly, unasked", "Named wrongly"), _who_spoke())
    own = Counter(map(_order, range(PAIRS)))
    heads = "A microphone each, per cent", "Earlier judged first", "Both judged", "One voice became two"
    print_table(
        heads, [(f"{PAIRS} pairs", share(own, "both", "earlier"), share(own, "both"), share(own, "extra"))]
    )
