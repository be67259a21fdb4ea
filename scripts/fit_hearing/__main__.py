"""`python -m scripts.fit_hearing` fits every weight that hearing has, on the tuning data only."""

import argparse
import os
import shutil
from concurrent.futures import ProcessPoolExecutor

from safetensors.numpy import save_file

from scripts.fit_hearing import examples, sources, starts, texts, voices
from scripts.fit_hearing.adapter import training
from scripts.fit_hearing.lessons import lessons
from tests.support.models import models_home
from voicegm.hearing.decode.model import WEIGHTS as TEXT_WEIGHTS
from voicegm.hearing.engines.loading import ADAPTER
from voicegm.hearing.speaker.starts import WEIGHTS as START_WEIGHTS
from voicegm.host.floor.voices import WEIGHTS as VOICE_WEIGHTS


def fit_adapter():
    save_file(training.fit(), ADAPTER)
    shutil.rmtree(examples.FOLDER, ignore_errors=True)


def fit_starts():
    save_file(starts.fit(), START_WEIGHTS)
    shutil.rmtree(examples.FOLDER, ignore_errors=True)


def _taught(source, number):
    return list(lessons(examples.batch(source, number), f"{source.__name__} {number}"))


def fit_texts():
    wanted = [(source, number) for source, count in sources.BATCHES.items() for number in range(count)]
    with ProcessPoolExecutor() as pool:
        taught = [each for batch in pool.map(_taught, *zip(*wanted, strict=True)) for each in batch]
    model = texts.fit(taught)
    save_file(model.weights, TEXT_WEIGHTS, {"features": " ".join(model.features)})


def fit_voices():
    lines = ["# Written by scripts/fit_hearing. voices.py defines each measure.", "", "[weights]"]
    lines += [f"{name} = {round(each, 3)}" for name, each in voices.fit().items()]
    VOICE_WEIGHTS.write_text("\n".join(lines) + "\n", encoding="utf-8")


STAGES = {"adapter": fit_adapter, "starts": fit_starts, "texts": fit_texts, "voices": fit_voices}


def main():
    parser = argparse.ArgumentParser(prog="python -m scripts.fit_hearing", description=__doc__)
    parser.add_argument("--only", nargs="+", default=STAGES, choices=STAGES, help="fit only these stages")
    os.environ["VOICEGM_HOME"] = str(models_home())
    for stage in parser.parse_args().only:
        # In a new process, which loads what the stage before has written.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(STAGES[stage]).result()


if __name__ == "__main__":
    main()
