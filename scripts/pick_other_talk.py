"""Builds voicegm/paraphrases/data/wordnet.txt: WordNet's example sentences that are most like a request.

    apt-get install wordnet-base
    uv run python scripts/pick_other_talk.py [/usr/share/wordnet]

They teach the paraphrase model where requests end and other talk begins.
"""

import random
import re
import sys
from pathlib import Path

import numpy as np

from voicegm.interpret.guessing import TALK
from voicegm.interpret.templates import plain
from voicegm.language.lexicon import is_everyday
from voicegm.language.rude import is_rude
from voicegm.paraphrases import examples
from voicegm.paraphrases.encoder import Encoder
from voicegm.paraphrases.paraphraser import ENCODER
from voicegm.store import models

PATH = examples.DATA / "wordnet.txt"
HEADING = """\
# Example sentences from WordNet 3.0, Copyright 2006 by Princeton University.
# scripts/pick_other_talk.py picks them. WordNet's licence is in voicegm/language/data/NOTICE.txt.

[talk]
"""
CANDIDATES, NEAREST, OTHERS = 9000, 1300, 500
TOO_NEAR = 0.72
"""The likeness to a request's examples above which a sentence probably is that request."""


def homeliness(said: str) -> float:
    spoken = said.split()
    return bool({"i", "you", "we", "me", "my", "your", "us"} & set(spoken)) + 0.6 * all(
        map(is_everyday, spoken)
    )


def main() -> None:
    folder, chance = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet"), random.Random(0)
    glosses = "".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("data.*")))
    quoted = sorted(
        {plain(each) for each in re.findall(r'[;:] "([^"\n]{8,60})"', glosses) if not is_rude(each)}
    )
    quoted = sorted(quoted, key=lambda said: chance.random() - homeliness(said))[:CANDIDATES]
    encoder = Encoder(models.ensure(ENCODER))
    requests = encoder(
        [examples.sentence(said) for said, label in examples.labelled().items() if label != TALK]
    )
    likeness = np.sort(encoder(quoted) @ requests.T, axis=1)[:, -3:].mean(axis=1)
    ranked = [quoted[at].strip() for at in np.argsort(-likeness) if likeness[at] < TOO_NEAR]
    picked = sorted(ranked[:NEAREST] + chance.sample(ranked[NEAREST:], OTHERS))
    lines = ("; ".join(picked[at : at + 6]) for at in range(0, len(picked), 6))
    PATH.write_text(HEADING + "\n".join(lines) + "\n", encoding="utf-8")
    print(f"{len(picked)} sentences in {PATH}")


if __name__ == "__main__":
    main()
