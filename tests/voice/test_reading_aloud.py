"""A deck's signs and short forms, rendered and then recognised."""

import os
from unittest import mock

import pytest

from tests.support.models import fetch_models, models_home
from tests.support.reading_aloud import LINES, holds, recognised
from voicegm.voice.synthesis import Voices, choose_cast

SIGNS = ("\u00d7", "÷", "\u2212", "²", "VIII", "$", "St.?")


@pytest.fixture(scope="module")
def voices():
    fetch_models()
    with mock.patch.dict(os.environ, VOICEGM_HOME=str(models_home())):
        if "host" not in (cast := choose_cast("auto")):
            pytest.skip("Piper's voice cannot be had")
    return Voices(cast)


@pytest.mark.parametrize("sign", SIGNS)
def test_a_sign_is_heard_as_its_word(voices, sign):
    [line] = (line for line in LINES if sign in line)
    assert holds(recognised(voices, line), LINES[line])
