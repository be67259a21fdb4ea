"""What people named when asked for a category, and the verdicts that their words get."""

import csv
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from tests.support.situations import question, understood

NORMS = Path(__file__).resolve().parents[3] / "shared" / "data" / "norms.csv"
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
NO_MEMBER = "zzyzx"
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
    situation = question((), category, NO_MEMBER, "wrong")
    people: Counter[str] = Counter()
    for response in said:
        # The model can only take a win away, so it is spared the many words that cannot win.
        verdict = situation.referee.rule(response.text)
        verdict = understood(response.text, situation).verdict if verdict.kind == "accept" else verdict
        people[verdict.kind] += response.people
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
