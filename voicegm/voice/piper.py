"""Piper's neural voices, run on onnxruntime, with eSpeak NG for phonemes."""

import json
import re
import unicodedata
from pathlib import Path

import numpy as np
import onnxruntime

from voicegm.voice import espeak
from voicegm.voice.sound import Sound
from voicegm.voice.text import clauses

TIMBRE_NOISE, TIMING_NOISE = 0.0, 0.0
"""With any noise, a rendering now and then slurs a word, and the cache would keep that one for good."""
START, PAD, END = "^", "_", "$"
_LANGUAGE_SWITCH = re.compile(r"\([a-z-]+\)")


class Piper:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "voice.onnx.json").read_text(encoding="utf-8"))
        self.sample_rate: int = config["audio"]["sample_rate"]
        self._language: str = config["espeak"]["voice"]
        self._ids: dict[str, list[int]] = config["phoneme_id_map"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Hearing needs the other core.
        # Each of these holds on to buffers, and together they double the memory that a sentence takes.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = options.enable_mem_reuse = False
        # Optimising would make loading four times slower, and rendering no faster.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            folder / "voice.onnx", options, providers=["CPUExecutionProvider"]
        )

    def synthesise(self, text: str, speed: float) -> Sound:
        phonemes = " ".join(self._phonemes(clause) for clause in clauses(text))
        known = [phoneme for phoneme in unicodedata.normalize("NFD", phonemes) if phoneme in self._ids]
        ids = [each for phoneme in [START, *known] for each in self._ids[phoneme] + self._ids[PAD]]
        ids += self._ids[END]
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array([TIMBRE_NOISE, 1 / speed, TIMING_NOISE], np.float32),
        }
        return np.asarray(self._session.run(None, inputs)[0], np.float32).ravel()

    def _phonemes(self, clause: str) -> str:
        """eSpeak leaves out punctuation, which the voice needs for its tune."""
        output = espeak.shared().phonemes(clause, self._language)
        # Not "!": these voices have read few exclamations, and garble the word before one.
        closing = clause[-1] if clause.endswith(tuple(",?;:")) else "."
        return " ".join(_LANGUAGE_SWITCH.sub("", output).split()) + closing
