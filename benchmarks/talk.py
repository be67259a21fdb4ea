"""How well answers, requests, replies and talk are told apart, typed and spoken, and what that costs.

All of these cases were held out from the fit. Only totals are printed, so that nobody tunes on them.
"""

import json
import sys
import time
import tomllib
from collections import Counter
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np

from benchmarks.table import print_table
from scripts.fit_meaning.wordings import crowd_requests
from tests.support import situations
from tests.support.models import both_engines, hear_clip
from tests.support.players import speak
from tests.support.recordings import DATA, clips, in_room, table_talk
from tests.support.situations import SITUATIONS, called, is_right, understood
from voicegm.core.moves import Command
from voicegm.decision.policy import decide
from voicegm.interpret.meanings import meanings
from voicegm.language.initials import SMALL_WORDS
from voicegm.language.normalise import words

WORDINGS = Path(__file__).with_name("wordings")
FRESH = tomllib.loads((WORDINGS / "fresh.toml").read_text(encoding="utf-8"))
PLAYFUL = tomllib.loads((WORDINGS / "playful.toml").read_text(encoding="utf-8"))
AT = {name: situation() for name, situation in SITUATIONS.items()}
PARTS = ("who", "what", "where", "when")
QUESTIONS = {"animal": "lion", "colour": "red", "number": "three", "food": "pizza", "occupation": "chef"}
VOICES = ("flite-slt", "flite-rms", "flite-awb", "piper-john", "piper-ljspeech-child")
SPOKEN_STEP = 4
"""Every fourth fresh request is spoken."""


def rows(title, cases, measures):
    """A row for each measure: its share of the cases with the encoder, and then without.

    A case is a text, its situation and what is expected. A measure takes the decision and what is expected.
    """
    systems = [
        [(understood(text, situation, embedder), expected) for text, situation, expected in cases]
        for embedder in (situations.embedder(), None)
    ]
    return [
        [
            f"{title}: {name}",
            len(cases),
            *(f"{np.mean([counts(*each) for each in found]):.1%}" for found in systems),
        ]
        for name, counts in measures.items()
    ]


def verdict_is(*kinds):
    return lambda decision, _: decision.verdict.kind in kinds


def as_expected(decision, kinds):
    return decision.verdict.kind in kinds


def means(decision, expected):
    return decision.action != "confirm" and is_right(called(decision.meaning), *expected)


def in_races(texts):
    races = [
        situations.question(category=name, answer=answer, face="wrong") for name, answer in QUESTIONS.items()
    ]
    return [(text, race, None) for text, race in zip(texts, cycle(races))]


def with_own_letters(text, kind):
    """A part is open whose letters fit the text's first key words."""
    pairs = [(a, b) for a, b in pairwise(words(text)) if not {a, b} <= SMALL_WORDS]
    first, second = next((pair for pair in pairs if pair[0] not in SMALL_WORDS), (pairs or ["qz"])[0])
    return text, situations.part((first[0] + second[0]).upper(), kind), None


def fresh(section, at, keep=lambda _: True):
    return [
        (text, AT[at], (at, name)) for name, texts in FRESH[section].items() if keep(name) for text in texts
    ]


def fresh_requests():
    def is_request(name):
        return name not in ("accept", "nothing")

    return fresh("whatwhat", "question", is_request) + fresh("wherewolf", "part", is_request)


def held_out_playful():
    """Every second case of each kind."""
    seen = Counter()
    for case in map(json.loads, (DATA / "playful-cases.jsonl").read_text(encoding="utf-8").splitlines()):
        seen[case["kind"]] += 1
        if seen[case["kind"]] % 2 == 0:
            yield case["text"], situations.of_case(case), case["expect"]


def answers_and_talk():
    playful = [
        (*situations.of_line(line), kind["expect"]) for kind in PLAYFUL.values() for line in kind["cases"]
    ]
    fair = {"as expected": as_expected, "asked about": verdict_is("ask")}
    harm = {
        "wins": verdict_is("accept"),
        "costs an answer": verdict_is("reject"),
        "asked about": verdict_is("ask"),
    }
    taken = {
        "taken": verdict_is("accept", "token"),
        "refused": verdict_is("reject"),
        "asked about": verdict_is("ask"),
    }
    talk = table_talk(tuning=False)
    sentences = [clip.text for folder in ("phrases", "talk") for clip in clips(folder) if not clip.tuning]
    return [
        *rows("`playful-cases.jsonl`", [*held_out_playful()], fair),
        *rows("Fresh playful cases", playful, fair),
        *rows(
            "Fresh answers inside a sentence",
            fresh("whatwhat", "question", "accept".__eq__),
            {"accepted": means},
        ),
        *rows(
            "Fresh parts",
            [with_own_letters(text, kind) for kind in PARTS for text in FRESH["parts"][kind]],
            taken,
        ),
        *rows("A table's talk in a race", in_races(talk), {**harm, "a command": verdict_is("command")}),
        *rows("A table's talk with fitting letters", [*map(with_own_letters, talk, cycle(PARTS))], taken),
        *rows(
            "Fresh chatter with fitting letters",
            [*map(with_own_letters, FRESH["chatter"]["any"], cycle(PARTS))],
            taken,
        ),
        *rows("Read sentences and coffee orders", in_races(sentences), {"ignored": verdict_is("ignore")}),
    ]


def requests_and_replies():
    crowd = crowd_requests(tuning=False)

    def of_crowd(at, *names):
        return [(text, AT[at], (at, name)) for text, name in crowd if name in names]

    def is_flipped(decision, expected):
        return called(decision.meaning) in {"yes", "no"} - {expected[1]}

    asked = {"understood": means, "confirmed first": verdict_is("ask")}
    return [
        *rows("Fresh requests", fresh_requests(), asked),
        *rows(
            "Fresh replies and names",
            fresh("ruling", "ruling") + fresh("roll call", "roll call"),
            {"understood": means},
        ),
        *rows(
            "CLINC150 requests",
            of_crowd("question", "repeat", "faster", "slower", "louder", "quieter"),
            asked,
        ),
        *rows(
            "CLINC150 replies",
            of_crowd("ruling", "yes", "no", "neither"),
            {"understood": means, "a wrong yes or no": is_flipped},
        ),
        *rows(
            "CLINC150 unrelated requests", of_crowd("question", "nothing"), {"ignored": verdict_is("ignore")}
        ),
    ]


def spoken():
    engines, cases, found = both_engines(), fresh_requests()[::SPOKEN_STEP], []
    for condition in ("clean", "room"):
        right = 0
        for number, (text, situation, expected) in enumerate(cases):
            samples = speak(text, VOICES[number % len(VOICES)])
            sound = in_room(samples, number) if condition == "room" else samples
            heard = hear_clip(engines, sound, situation.expectation())
            decisions = (decide(each, situation, situations.embedder()) for each in heard)
            first = next((each for each in decisions if isinstance(each.meaning, Command)), None)
            right += first is not None and means(first, expected)
        found.append([f"Fresh requests, {condition}", len(cases), f"{right / len(cases):.1%}"])
    print_table(["Spoken", "Cases", "Understood"], found)


def cost():
    situation, texts, found = AT["question"], table_talk(tuning=True)[:600], []
    systems = {
        "The referee alone": situation.referee.rule,
        "As hearing tries a candidate": situation,
        "With the encoder": lambda text: meanings(text, situation, situations.embedder()),
    }
    for number, (name, system) in enumerate(systems.items()):
        system("something to load everything")
        seconds = []
        for text in texts[number :: len(systems)]:
            started = time.process_time()
            system(text)
            seconds.append(time.process_time() - started)
        found.append([name, *(f"{1000 * each:.1f} ms" for each in np.percentile(seconds, [50, 95]))])
    print_table(["Processor time for a sentence of talk", "Median", "95th percentile"], found)


def main(typed_only=False):
    print_table(
        ["Typed", "Cases", "With the encoder", "Without"], answers_and_talk() + requests_and_replies()
    )
    cost()
    if not typed_only:
        spoken()


if __name__ == "__main__":
    main("--typed" in sys.argv)
