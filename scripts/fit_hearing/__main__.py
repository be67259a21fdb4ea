"""`python -m scripts.fit_hearing` fits every weight that hearing has, on the tuning data only."""

import argparse
import os
import shutil
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from safetensors.numpy import save_file

from scripts.fit_hearing import examples, sources, starts, texts, voices
from tests.support.models import models_home
from voicegm.hearing.decode.model import WEIGHTS as TEXT_WEIGHTS
from voicegm.hearing.engines.loading import ADAPTER
from voicegm.hearing.speaker.starts import WEIGHTS as START_WEIGHTS
from voicegm.host.floor.voices import WEIGHTS as VOICE_WEIGHTS


def fit_adapter():
    from scripts.fit_hearing.adapter.training import fit  # No other stage needs PyTorch.

    save_file(fit(), ADAPTER)
    shutil.rmtree(examples.FOLDER, ignore_errors=True)


def fit_starts():
    save(START_WEIGHTS, starts.fit(), "starts.py")
    shutil.rmtree(examples.FOLDER, ignore_errors=True)


def fit_texts():
    wanted = [(source, number) for source, count in sources.BATCHES.items() for number in range(count)]
    with ProcessPoolExecutor() as pool:
        found = [each for batch in pool.map(examples.batch, *zip(*wanted, strict=True)) for each in batch]
    save(TEXT_WEIGHTS, texts.fit(list(texts.lessons(found))), "features.py")


def fit_voices():
    save(VOICE_WEIGHTS, voices.fit(), "voices.py")


STAGES = {"adapter": fit_adapter, "starts": fit_starts, "texts": fit_texts, "voices": fit_voices}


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
        # In a new process, which loads what the stage before has written.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(STAGES[stage]).result()


if __name__ == "__main__":
    main()
