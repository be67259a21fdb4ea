"""How the lists cover what people name. Only totals are printed, to keep the norms out of the lists."""

import sys
import time
from collections import Counter

from tests.support.norms import NORMS, elsewhere, grouped, responses, share, verdicts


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
    said = responses()
    started = time.process_time()
    verdicts(said, "animal")
    print(f"CPU time for one ruling, warm: {(time.process_time() - started) / len(said) * 1000:.2f} ms")


if __name__ == "__main__":
    main()
