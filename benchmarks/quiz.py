"""How quiz answers are judged: model-labelled cases, and answers that people judged.

Each file is halved by a hash of its questions. The referee was written with only the first half in view.
"""

import json
import zlib
from collections import Counter
from typing import Any

from tests.support.recordings import DATA
from voicegm.runtime.judging import Judge

HALVES = ("seen", "held out")


def judged(name: str, half: int) -> list[tuple[dict[str, Any], str]]:
    judge, found = Judge(DATA, None), []
    for line in (DATA / name).read_bytes().splitlines():
        case = json.loads(line)
        if zlib.crc32(json.dumps([case.get("question"), case["answers"]]).encode()) % 2 == half:
            found.append((case, judge.line(0, line)["verdict"]))
    return found


def shares(verdicts: list[str]) -> str:
    counts = Counter(verdicts)
    parts = (counts["accept"], counts["ask"], len(verdicts) - counts["accept"] - counts["ask"])
    return f"{len(verdicts)}: " + ", ".join(f"{part / len(verdicts):.1%}" for part in parts)


def main() -> None:
    print("Judged answers are shown as: accepted, asked about, refused or ignored.\n")
    print("| Half | Cases as expected | Judged right | Judged wrong |\n|---|---|---|---|")
    for half, name in enumerate(HALVES):
        cases, answers = judged("quiz-cases.jsonl", half), judged("judged-answers.jsonl", half)
        passed = sum(verdict in case["expect"] for case, verdict in cases)
        right, wrong = (
            [verdict for case, verdict in answers if ("accept" in case["expect"]) == wanted]
            for wanted in (True, False)
        )
        print(f"| {name} | {passed} of {len(cases)} | {shares(right)} | {shares(wrong)} |")


if __name__ == "__main__":
    main()
