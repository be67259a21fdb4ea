"""How well requests, replies and talk are understood, typed and spoken, and what that costs.

Only counts are printed for the wordings that are held out, so that nobody tunes on them.
"""

import csv
import json
import subprocess
import sys
import time
import tomllib
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import psutil

from benchmarks.corpus import DATA, clips, in_room
from benchmarks.table import print_table
from tests.support import situations
from tests.support.models import both_engines
from tests.support.players import speak
from tests.support.situations import SITUATIONS, called, is_right, understood
from voicegm.core.speech import Heard
from voicegm.games.registry import GAMES
from voicegm.hearing.listener import hear_clip
from voicegm.interpret.meaning import Command
from voicegm.interpret.names import mark_players
from voicegm.interpret.templates import plain
from voicegm.interpret.understanding import interpret, understand
from voicegm.language.initials import SMALL_WORDS
from voicegm.language.normalise import words
from voicegm.paraphrases import examples

WORDINGS = Path(__file__).with_name("wordings")
FRESH = tomllib.loads((WORDINGS / "fresh.toml").read_text(encoding="utf-8"))
AT = {name: situation() for name, situation in SITUATIONS.items()}
PARTS = ("who", "what", "where", "when")
QUESTIONS = (
    ("animal", "lion"),
    ("colour", "red"),
    ("number", "three"),
    ("food", "pizza"),
    ("occupation", "chef"),
)
VOICES = ("flite-slt", "flite-rms", "flite-awb", "piper-john", "piper-ljspeech-child")
SPOKEN_STEP = 4
"""Every fourth fresh request is spoken."""
CONFIRMED = "?"
"""Marks a request that the host would ask about first."""


def named(result):
    return called(result.meaning) + CONFIRMED * result.confirm


SYSTEMS = {
    "voicegm": lambda text, situation: named(understood(text, situation, situations.paraphraser())),
    "Grammar alone": lambda text, situation: named(understood(text, situation)),
}


def read(name):
    with (DATA / name).open(encoding="utf-8", newline="") as rows:
        return list(csv.DictReader(rows))


def fresh(section, situation, keep=lambda means: True):
    return [
        (situation, text, means) for means, texts in FRESH[section].items() if keep(means) for text in texts
    ]


def fresh_requests():
    def is_request(means):
        return means not in ("accept", "nothing")

    return fresh("whatwhat", "question", is_request) + fresh("wherewolf", "part", is_request)


def unseen(cases):
    """Without the wordings that happen to be among the model's examples too."""
    taught = examples.labelled()
    return [case for case in cases if mark_players(plain(case[1]), situations.PLAYERS)[0] not in taught]


def crowd(means, situation):
    return [(situation, row["said"], means) for row in read("requests.csv") if row["means"] == means]


def directed(means):
    """The rows of requests.csv that name a direction, going by the model's labels."""
    labels = tomllib.loads((WORDINGS / "directions.toml").read_text(encoding="utf-8"))[means].split()
    ways = {way[0]: way for way in means.split("|")}
    rows = zip(crowd(means, "question"), "".join(labels), strict=True)
    return [(situation, text, ways[label]) for (situation, text, _), label in rows if label != "-"]


def row(title, target, cases, counts=None):
    """By default, the share that is right. Requests that are confirmed first go in brackets."""
    cells = []
    for system in SYSTEMS.values():
        names = [system(text, AT[at] if isinstance(at, str) else at) for at, text, _ in cases]
        hits = [
            name
            for name, (at, _, means) in zip(names, cases, strict=True)
            if (counts or is_right)(name.removesuffix(CONFIRMED), at, means)
        ]
        cells.append(shares(hits, len(cases)))
    return [title, target, len(cases), *cells]


def shares(hits, total):
    asked = sum(name.endswith(CONFIRMED) for name in hits)
    return f"{(len(hits) - asked) / total:.1%}" + (f" (+{asked / total:.1%})" if asked else "")


def is_flipped(name, _situation, means):
    return name in ("yes", "no") and name != means


def is_command(name, *_):
    return name not in ("nothing", "accept", "reject", "ask", "token", *situations.PLAYERS)


def is_attempt(name, *_):
    return name in ("accept", "reject", "ask", "token")


def is_part(name, *_):
    return name in ("accept", "token")


def with_own_letters(text, kind):
    """A part is open whose letters fit the text's first key words."""
    spoken = words(text)
    pairs = [(a, b) for a, b in pairwise(spoken) if not {a, b} <= SMALL_WORDS]
    first, second = next((pair for pair in pairs if pair[0] not in SMALL_WORDS), (pairs or ["qz"])[0])
    return situations.part((first[0] + second[0]).upper(), kind), text, ""


def everyday_cases():
    cases = [json.loads(line) for line in (DATA / "everyday-cases.jsonl").read_text().splitlines()]

    def passed(paraphraser):
        boxes = [GAMES[case["game"]] for case in cases]
        kinds = [
            understand(Heard.exactly(case["text"]), box.case(case), box=box, paraphraser=paraphraser).kind
            for case, box in zip(cases, boxes, strict=True)
        ]
        return f"{np.mean([kind in case['expect'] for kind, case in zip(kinds, cases, strict=True)]):.1%}"

    return ["`everyday-cases.jsonl`", "all", len(cases), passed(situations.paraphraser()), passed(None)]


def typed():
    everyday = [(each["situation"], each["said"], each["means"]) for each in read("everyday.csv")]
    replies = {means: crowd(means, "ruling") for means in ("yes", "no", "neither")}
    sentences = [clip for folder in ("phrases", "talk") for clip in clips(folder)]
    unrelated = crowd("nothing", "question")
    read_aloud = [("question", clip.text, "") for clip in sentences]
    held_out = [clip.text for clip in sentences if not clip.tuning]
    races = [situations.question(category=name, answer=answer, face="wrong") for name, answer in QUESTIONS]
    in_races = [(race, text, "") for text in held_out for race in races]
    chatter = [with_own_letters(text, kind) for kind in PARTS for text in FRESH["chatter"]["any"]]
    chatter += [with_own_letters(text, "when") for text in FRESH["chatter"]["when"]]
    parts = [with_own_letters(text, kind) for kind in PARTS for text in FRESH["parts"][kind]]
    no_request = fresh("whatwhat", "question", "nothing".__eq__) + fresh(
        "wherewolf", "part", "nothing".__eq__
    )
    rows = [
        row("`everyday.csv` (tuned on)", "all", everyday),
        everyday_cases(),
        row("Fresh requests", "90%", fresh_requests()),
        row("... that are not among the examples", "", unseen(fresh_requests())),
        row("Fresh yes, no and don't know", "", fresh("ruling", "ruling")),
        row("Fresh answers inside a sentence", "", fresh("whatwhat", "question", "accept".__eq__)),
        row("Fresh roll call", "", fresh("roll call", "roll call")),
        row("Fresh talk and negated requests, left alone", "", no_request),
        row("Fresh Wherewolf parts, accepted", "", parts, is_part),
        row("Fresh chatter, taken for a part", "", chatter, is_part),
        row("`requests.csv`: repeat", "90%", crowd("repeat", "question")),
        row("`requests.csv`: speed, the right way", "90%", directed("faster|slower")),
        row("`requests.csv`: volume, the right way", "90%", directed("louder|quieter")),
        row("`requests.csv`: yes", "90%", replies["yes"]),
        row("`requests.csv`: no", "90%", replies["no"]),
        row("`requests.csv`: don't know", "90%", replies["neither"]),
        row("Taken for a yes or no that it is not", "at most 1%", [*chain(*replies.values())], is_flipped),
        row("Triggers a command: unrelated requests", "at most 0.5%", unrelated, is_command),
        row("Triggers a command: `phrases/` and `talk/`", "at most 0.5%", read_aloud, is_command),
        row("... their held-out half", "", [("question", text, "") for text in held_out], is_command),
        row("Costs an answer: `phrases/` and `talk/`, held out", "at most 2%", in_races, is_attempt),
        row("Costs an answer: unrelated requests", "at most 2%", unrelated, is_attempt),
    ]
    print_table(["Typed", "Target", "Cases", *SYSTEMS], rows)


def spoken(cases=None):
    engines, rows = both_engines(), []
    cases = cases or fresh_requests()[::SPOKEN_STEP]
    for condition, target in (("clean", "85%"), ("room", "75%")):
        hits = {"voicegm": [], "Grammar alone": []}
        for number, (at, text, means) in enumerate(cases):
            situation, samples = AT[at], speak(text, VOICES[number % len(VOICES)])
            sound = in_room(samples, number) if condition == "room" else samples
            heard = hear_clip(engines, sound, situation.expectation())
            for found, paraphraser in zip(hits.values(), (situations.paraphraser(), None), strict=True):
                results = [interpret(each, situation, paraphraser) for each in heard]
                first = next((each for each in results if isinstance(each.meaning, Command)), None)
                found += [named(first)] if first and is_right(called(first.meaning), at, means) else []
        rows.append(
            [
                f"Fresh requests, {condition}",
                target,
                len(cases),
                *(shares(h, len(cases)) for h in hits.values()),
            ]
        )
    print_table(["Spoken", "Target", "Cases", *hits], rows)


def overheard():
    """Real people's sentences, every other one in the room."""
    situation, names = AT["question"], []
    sentences = [clip for folder in ("phrases", "talk") for clip in clips(folder) if not clip.tuning]
    for number, clip in enumerate(sentences):
        sound = in_room(clip.samples(), number) if number % 2 else clip.samples()
        heard = hear_clip(both_engines(), sound, situation.expectation())
        found = (named(interpret(each, situation, situations.paraphraser())) for each in heard)
        names += [name for name in found if is_command(name.removesuffix(CONFIRMED))][:1]
    row = ["Triggers a command: `phrases/` and `talk/`", "at most 0.5%", len(sentences)]
    print_table(["Overheard", "Target", "Cases", "voicegm"], [[*row, shares(names, len(sentences))]])


def cost():
    """For a process of its own. The referee's lists and numpy are loaded first."""
    situation = situations.question()
    texts = [text for _, text, _ in crowd("nothing", "question")]
    situation.referee.rule("a lion")
    rows, before = [], psutil.Process().memory_info().rss
    systems = {
        "The referee alone": lambda text, _: situation.referee.rule(text),
        **dict(reversed(SYSTEMS.items())),
    }
    for number, (name, system) in enumerate(systems.items()):
        system("something to load everything", situation)
        seconds = []
        for text in texts[number :: len(systems)]:
            started = time.process_time()
            system(text, situation)
            seconds.append(time.process_time() - started)
        added = (psutil.Process().memory_info().rss - before) / 1e6
        rows.append(
            [name, *(f"{1000 * each:.1f} ms" for each in np.percentile(seconds, [50, 95])), f"{added:.0f} MB"]
        )
    print_table(["CPU time for a sentence of talk", "Median", "95th percentile", "Memory added"], rows)


def main():
    typed()
    subprocess.run([sys.executable, "-c", "from benchmarks.talk import cost; cost()"], check=True)
    spoken()
    overheard()
