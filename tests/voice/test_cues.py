import itertools
from typing import get_args

import numpy as np
import pytest

from voicegm.core.script import Cue
from voicegm.voice.cues import cue
from voicegm.voice.sound import CEILING, RATE


@pytest.mark.parametrize("name", get_args(Cue))
def test_every_cue_is_audible_short_and_free_of_clicks(name):
    sound = cue(name)
    assert sound.dtype == np.float32
    assert 0.1 < np.abs(sound).max() <= CEILING
    assert len(sound) <= 2 * RATE
    assert sound[0] == sound[-1] == 0


@pytest.mark.parametrize("name", ["win", "miss", "good", "buzz", "ask"])
def test_a_verdict_is_brief_and_starts_at_once(name):
    sound = np.abs(cue(name))
    assert 0.15 <= len(sound) / RATE <= 0.31
    assert sound[: RATE // 200].max() > sound.max() / 3


def test_no_two_cues_are_alike():
    shapes = {name: np.abs(np.fft.rfft(cue(name), 2 * RATE)) for name in get_args(Cue)}
    for one, other in itertools.combinations(shapes, 2):
        if {one, other} != {"wake", "sleep"}:  # The same notes, rising and falling.
            assert np.corrcoef(shapes[one], shapes[other])[0, 1] < 0.9, (one, other)


def test_the_growl_grows():
    far, near, close = (cue(name) for name in ("growl_far", "growl_near", "growl_close"))
    assert far.std() < near.std() < close.std()
    assert len(far) < len(near) < len(close)
