"""How often the winner is named without asking, and how often a spoken name is understood."""

from collections import Counter, defaultdict

import numpy as np

from benchmarks.corpus import clips, in_room, trimmed
from benchmarks.seating import SEATS, seating
from benchmarks.stock import StockVosk
from benchmarks.table import print_table, share, systems, voices, wrong_face
from tests.support.models import both_engines, vosk_model_folder
from tests.support.players import speak
from voicegm.core.speech import Voice
from voicegm.hearing.listener import hear_clip
from voicegm.hearing.samples import frames_in
from voicegm.host.floor.voices import enrol, identify
from voicegm.interpret.introductions import names_in
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import ReplyRule, naming, stock, wordings_of
from voicegm.interpret.understanding import first_attempt
from voicegm.interpret.weighing import weigh

TABLES = 30
NAME_TABLES = 12
ROOMS = 10
SHOUT_WORDS = 4
BEFORE, AFTER = frames_in(0.19), frames_in(0.19)
"""What the listener keeps on either side of a word."""

NAMES = (
    {"Aoife": "eefa", "Xiaoming": "shaoming", "Nkechi": "n kaychee", "Jack": "Jack"},
    {"Siobhan": "shivawn", "Tadhg": "tyge", "Chinonso": "cheenonso", "Emma": "Emma"},
    {"Nguyen": "nwin", "Aditya": "aaditya", "Zsofia": "zhofia", "Oliver": "Oliver"},
)
"""Tables of players, each spelt as they write it and as a synthesiser needs it."""


def _clean(sound, table, seat, random):
    return sound[:, np.newaxis]


def _room(sound, table, seat, random):
    """One room and one crowd for a whole table, so that neither gives a player away."""
    start = frames_in(0.5)
    return in_room(sound, table)[start - BEFORE : start + len(sound) + AFTER, np.newaxis]


def _stereo(sound, table, seat, random):
    room = seating(table % ROOMS + ROOMS)
    return room.over_chatter(room.said(np.pad(sound, (BEFORE, 0)), seat, random), random)[
        : BEFORE + len(sound) + AFTER
    ]


def _tables(condition, tuning):
    """For each table, each player's voices: a name, a shout of four words, and then answers."""
    words = defaultdict(list)
    for clip in clips("voices"):
        if clip.tuning == tuning:
            words[clip.speaker].append(trimmed(clip.samples()))
    people, read = list(words.values()), both_engines().voices.read
    for table in range(TABLES):
        random, players = np.random.default_rng(table), {}
        for seat, person in enumerate(random.choice(len(people), SEATS, replace=False)):
            name, *rest = (people[person][at] for at in random.permutation(len(people[person])))
            said = [name, np.concatenate(rest[:SHOUT_WORDS]), *rest[SHOUT_WORDS:]]
            players[str(seat)] = [read(condition(sound, table, seat, random)) or Voice() for sound in said]
        yield players


def _nearest(voice, known):
    """The baseline: always name the nearest voice."""

    def likeness(name):
        prints = [each.embedding for each in known[name] if each.embedding and voice.embedding]
        return np.mean([np.dot(each, voice.embedding) for each in prints] or [0])

    return max(known, key=likeness)


def _seat_alone(voice, known):
    return identify(Voice((), voice.direction, voice.seconds), known)


def _named(tables, choose):
    outcomes = Counter()
    for players in tables:
        known = {player: enrol(enrol((), said[0]), said[1]) for player, said in players.items()}
        for player, said in players.items():
            guesses = (choose(voice, known) for voice in said[2:])
            outcomes.update("asked" if guess is None else guess == player for guess in guesses)
    return f"{share(outcomes, True)} / {share(outcomes, False)}"


def who_spoke(tuning):
    conditions = {"One channel, clean": _clean, "One channel, room": _room, "Two channels, room": _stereo}
    for title, condition in conditions.items():
        tables = list(_tables(condition, tuning))
        answers = sum(len(said) - 2 for players in tables for said in players.values())
        seats = _named(tables, _seat_alone) if condition is _stereo else ""
        yield title, answers, _named(tables, identify), seats, _named(tables, _nearest)


def _reply_rule(players):
    return ReplyRule(wordings_of(naming(players)), phrasebook(None, players), players)


def _chosen(verdict, name):
    return verdict.answer == name if verdict.kind == "accept" else "asked"


def _one_table(hear, table, speakers, tally):
    players = tuple(table)
    roll_call = ReplyRule(wordings_of(stock("everyone")), phrasebook(None, ()), new_names=True)
    spelt = []
    for (name, sound), voice in zip(table.items(), speakers, strict=True):
        reply, signed = speak(sound, voice), speak(f"chicken {sound}", voice)
        for title, clip in ("clean", reply), ("room", in_room(reply, len(reply))):
            verdict = hear(clip, _reply_rule(players))
            tally[f"A typed name as the reply, {title}"][_chosen(verdict, name)] += 1
        player = hear(signed, wrong_face("animal", "cow", players)).player
        tally["A typed name after an answer"]["asked" if player is None else player == name] += 1
        introduced = hear(speak(f"I'm {sound}", voice, 0.9), roll_call)
        heard = names_in(introduced.heard) if introduced.kind == "accept" else ()
        spelt.append(heard[0] if len(heard) == 1 else f"Player {len(spelt)}")
    for name, sound, voice in zip(spelt, table.values(), speakers, strict=True):
        verdict = hear(speak(sound, voice), _reply_rule(tuple(spelt)))
        tally["A name taken at the roll call, then as the reply"][_chosen(verdict, name)] += 1


def _names(hear, tuning):
    tally = defaultdict(Counter)
    speakers = np.random.default_rng(0).permutation(voices(tuning))
    for number in range(NAME_TABLES):
        _one_table(hear, NAMES[number % len(NAMES)], np.roll(speakers, -SEATS * number)[:SEATS], tally)
    others = [clip for clip in clips("words") if clip.tuning == tuning][::3]
    for number, clip in enumerate(others):
        players = tuple(NAMES[number % len(NAMES)])
        verdict = hear(clip.samples(), _reply_rule(players))
        named = verdict.kind == "accept" and verdict.answer in players
        tally["Other words by real voices, taken for a name"][False if named else "asked"] += 1
    return tally


def spoken_names(ours, tuning):
    def listening(engines):
        return lambda sound, rule: first_attempt(
            [weigh(each, rule) for each in hear_clip(engines, sound, rule.expectation())]
        )

    vosk = StockVosk(vosk_model_folder())
    hearers = [*map(listening, ours.values()), lambda sound, rule: rule(vosk.transcribe(sound))]
    tallies = [_names(hear, tuning) for hear in hearers]
    for row, first in tallies[0].items():
        yield (
            row,
            first.total(),
            *(f"{share(each[row], True)} / {share(each[row], False)}" for each in tallies),
        )


def main(tuning=False):
    heads = (
        "Named rightly / wrongly, per cent",
        "Answers",
        "voicegm",
        "Seat alone",
        "Always the nearest voice",
    )
    print_table(heads, who_spoke(tuning))
    ours = systems()
    print_table(
        ("Understood / mistaken, per cent", "Trials", *ours, "stock Vosk"), spoken_names(ours, tuning)
    )
