import numpy as np
import pytest

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.silence import SilenceWatch

LEVELS = {"s": 0.1, "-": 0.001, ".": 0, "h": 0}
"""A second of speech, of hiss, of zeros, or of zeros while the host speaks."""


def states(seconds):
    watch, noise = SilenceWatch(), np.random.default_rng(0).normal(size=(SAMPLE_RATE, 1))
    return [watch.observe(noise * LEVELS[each], noise * (each == "h")) for each in seconds]


@pytest.mark.parametrize(
    ("seconds", "state"),
    [
        ("--ss.....", "dead"),
        (".--ss.....", "dead"),
        ("-----...", "fine"),
        ("-----.....s", "fine"),
        ("s." + "-" * 20 + ".....", "dead"),
        ("hhh" + "." * 30, "unproven"),
        ("." * 100, "fine"),
    ],
    ids=["muted", "slow to start", "dropout", "back", "muted later", "never heard", "asleep"],
)
def test_a_muted_microphone_is_noticed(seconds, state):
    assert states(seconds)[-1] == state


@pytest.mark.parametrize(
    "seconds",
    ["h" * 60 + "s-" + "h" * 60, "sssss-" + "." * 60, "s-." + "s-" * 30 + "." * 60],
    ids=["a long introduction", "talk at the start", "a minute's uproar"],
)
def test_a_noise_gate_is_never_taken_for_death(seconds):
    assert "dead" not in states(seconds)
