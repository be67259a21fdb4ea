"""Debian's Python and the wheels for 64-bit ARM, under qemu-user."""

import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr

from tests.support.players import TABLE, speak
from tests.support.recordings import DATA, clips
from tests.support.table import furnish
from voicegm.core.speech import SAMPLE_RATE
from voicegm.voice.sound import RATE

pytestmark = pytest.mark.timeout(3600)

ANIMALS = ("dog", "cat", "bird")
SAY = """
import platform, sys, soundfile
from voicegm.core.effects import Words
from voicegm.voice.sound import RATE
from voicegm.voice.synthesis import Voices, choose_cast

assert platform.machine() == "aarch64" and (cast := choose_cast("auto"))
soundfile.write(sys.argv[1], Voices(cast).render(Words("The monkey is holding three balloons.")), RATE)
"""


@pytest.fixture
def run(tmp_path):
    environment = os.environ | furnish(tmp_path / "home")
    return lambda *command: subprocess.check_output(command, env=environment, cwd=tmp_path, text=True)


def test_it_speaks(arm, run, tmp_path, engines):
    run(*arm, "-c", SAY, "line.wav")
    sound = soxr.resample(soundfile.read(tmp_path / "line.wav", dtype="float32")[0], RATE, SAMPLE_RATE)
    assert "monkey is holding" in engines.whisper.read(np.pad(sound, 3000)).transcripts()[0].text


def sample():
    """Right answers, wrong ones and words that are no animal: real voices where they are at hand."""
    if DATA.is_dir():
        words = random.Random(0).sample(clips("words"), 16)
        animals = random.Random(0).sample([clip for clip in clips("words") if clip.text in ANIMALS], 8)
        return [clip.samples() for clip in words + animals]
    return [speak(word, voice) for word in (*ANIMALS, "seven") for voice in TABLE]


def test_it_gives_the_same_verdicts(arm, run, tmp_path):
    with (tmp_path / "cases.jsonl").open("w") as cases:
        for number, samples in enumerate(sample()):
            soundfile.write(tmp_path / f"{number}.wav", samples, SAMPLE_RATE)
            case = {"game": "whatwhat", "category": "animal", "answers": ["dog"], "face": "wrong"}
            print(json.dumps(case | {"audio": f"{number}.wav"}), file=cases)
    here, there = (
        [
            json.loads(line)["verdict"]
            for line in run(*python, "-m", "voicegm", "judge", "cases.jsonl").splitlines()
        ]
        for python in ([sys.executable], arm)
    )
    print(*enumerate(zip(here, there, strict=True)), sep="\n")
    assert there == here and {"accept", "reject"} <= set(here)
