"""`python -m scripts.fit_hearing`. Run it again after any change to the evidence or its measures."""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

from scripts.fit_hearing import examples, starts, words
from tests.support.models import both_engines, models_home
from voicegm.hearing.decode.answers.calibration import WEIGHTS as WORD_WEIGHTS
from voicegm.hearing.speaker.starts import WEIGHTS as START_WEIGHTS

STAGES = ("starts", "alone", "crowds")


def save(path, weights, defined_in):
    lines = [f"# Written by scripts/fit_hearing. {defined_in} defines each measure."]
    for table, values in weights.items():
        lines += ["", f"[{table}]", *(f"{name} = {round(float(value), 3)}" for name, value in values.items())]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(prog="python -m scripts.fit_hearing")
    parser.add_argument("--reuse", nargs="+", default=(), choices=STAGES, help="keep the last run's evidence")
    reuse = parser.parse_args().reuse
    os.environ["VOICEGM_HOME"] = str(models_home())
    both_engines()  # Fetches the models, before two processes would.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        alone = pool.submit(examples.gathered, "alone", reuse, examples.alone)
        if "starts" not in reuse:
            save(START_WEIGHTS, starts.fit(), "starts.py")
        found = examples.gathered("crowds", reuse, examples.in_crowds) + alone.result()
    save(WORD_WEIGHTS, words.fit(found), "calibration.py or crowd.py")


if __name__ == "__main__":
    main()
