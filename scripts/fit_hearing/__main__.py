"""`python -m scripts.fit_hearing` fits every weight that hearing has, on the tuning data only."""

import argparse
import os

import numpy as np

from scripts.fit_hearing import examples, sources, starts, texts, voices
from tests.support.models import models_home
from voicegm.hearing.decode.model import WEIGHTS as TEXT_WEIGHTS
from voicegm.hearing.speaker.starts import WEIGHTS as START_WEIGHTS
from voicegm.host.floor.voices import WEIGHTS as VOICE_WEIGHTS


def fit_texts():
    batches = (examples.batch(source, n) for source, count in sources.BATCHES.items() for n in range(count))
    return texts.fit(list(texts.lessons(each for batch in batches for each in batch)))


STAGES = {
    "starts": (starts.fit, START_WEIGHTS, "starts.py"),
    "texts": (fit_texts, TEXT_WEIGHTS, "features.py"),
    "voices": (voices.fit, VOICE_WEIGHTS, "voices.py"),
}


def save(path, weights, defined_in):
    lines = [f"# Written by scripts/fit_hearing. {defined_in} defines each measure."]
    for table, values in weights.items():
        lines += ["", f"[{table}]"]
        lines += [
            f"{name} = {np.round(np.asarray(each, float), 3).tolist()}" for name, each in values.items()
        ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(prog="python -m scripts.fit_hearing", description=__doc__)
    parser.add_argument("--only", nargs="+", default=STAGES, choices=STAGES, help="fit only these stages")
    os.environ["VOICEGM_HOME"] = str(models_home())
    for stage in parser.parse_args().only:
        fit, path, defined_in = STAGES[stage]
        save(path, fit(), defined_in)


if __name__ == "__main__":
    main()
