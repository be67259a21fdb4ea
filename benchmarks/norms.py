"""How the lists cover what people name. Only totals are printed, to keep the norms out of the lists."""

import csv
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from benchmarks.corpus import DATA, clips
from voicegm.games.whatwhat.referee import AnswerReferee

NORMS = DATA / "norms.csv"
CATEGORIES = (
    *("animal", "body part", "clothing", "colour", "food", "fruit", "furniture", "instrument", "number"),
    *("occupation", "place", "sport", "tool", "toy", "vegetable", "vehicle", "weather"),
)
RELATED = (
    {"food", "fruit", "vegetable"},
    {"food", "animal"},
    *({"toy", other} for other in ("animal", "instrument", "sport", "vehicle")),
)
"""Categories that truly share members: a chicken is food, and a ball game lends its name to the ball."""
NO_MEMBER = ("zzyzx",)
"""A right answer that is related to nothing, so that on a wrong face every member wins."""


@dataclass(frozen=True)
class Response:
    source: str
    category: str
    text: str
    people: int


def responses() -> list[Response]:
    with NORMS.open(encoding="utf-8", newline="") as file:
        return [
            Response(row["source"], row["category"], row["response"], int(row["people"]))
            for row in csv.DictReader(file)
        ]


def verdicts(said: list[Response], category: str) -> Counter[str]:
    """People, by the verdict that their response gets as a wrong answer in `category`."""
    referee = AnswerReferee(category, NO_MEMBER, "wrong")
    people: Counter[str] = Counter()
    for response in said:
        people[referee.rule(response.text).kind] += response.people
    return people


def elsewhere(said: list[Response], category: str, unrelated_only: bool) -> Counter[str]:
    others = [name for name in CATEGORIES if name != category]
    if unrelated_only:
        others = [name for name in others if not any({name, category} <= group for group in RELATED)]
    return sum((verdicts(said, name) for name in others), Counter())


def share(people: Counter[str], verdict: str = "accept") -> float:
    return people[verdict] / people.total()


def grouped() -> dict[tuple[str, str], list[Response]]:
    groups = defaultdict(list)
    for response in responses():
        groups[response.category, response.source].append(response)
    return dict(sorted(groups.items()))


def sentences() -> Counter[str]:
    """Verdicts on the transcripts of sentences that answer nothing, tried in every category."""
    said = [
        Response("", "", clip.text, 1)
        for folder in ("talk", "phrases")
        for clip in clips(folder)
        if clip.text
    ]
    return sum((verdicts(said, name) for name in CATEGORIES), Counter())


def _row(label: str, own: Counter[str], unrelated: Counter[str], other: Counter[str]) -> str:
    shares = (share(own), share(own, "ask"), share(unrelated), share(other))
    return f"| {label} | {own.total()} | {' | '.join(f'{each:.2%}' for each in shares)} |"


def main() -> None:
    if not NORMS.exists():
        sys.exit(f"The category norms are not at {NORMS}.")
    print("| Category | People | Accepted | Put to the table | In an unrelated category | In any other |")
    print("|---|---|---|---|---|---|")
    totals: tuple[Counter[str], ...] = (Counter(), Counter(), Counter())
    for (category, source), said in grouped().items():
        counts = (verdicts(said, category), elsewhere(said, category, True), elsewhere(said, category, False))
        print(_row(f"{category} ({source})", *counts))
        for total, count in zip(totals, counts, strict=True):
            total.update(count)
    print(_row("**All**", *totals))
    talk = sentences()
    shares = ", ".join(
        f"{share(talk, verdict):.2%} {verdict}" for verdict in ("ignore", "reject", "ask", "accept")
    )
    print(f"\n{talk.total() // len(CATEGORIES)} sentences of table talk, as text: {shares}")
    said = responses()
    started = time.process_time()
    verdicts(said, "animal")
    print(f"CPU time for one ruling, warm: {(time.process_time() - started) / len(said) * 1000:.2f} ms")


if __name__ == "__main__":
    main()
