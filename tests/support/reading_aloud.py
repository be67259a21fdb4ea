"""Lines with a deck's signs and short forms, and how to hear whether they were read as meant."""

import os
import re
from unittest import mock

import numpy as np
import soxr

from tests.support.models import both_engines, fetch_models, models_home
from voicegm.core.effects import Words
from voicegm.core.speech import SAMPLE_RATE
from voicegm.voice.sound import RATE
from voicegm.voice.synthesis import Voices, choose_cast

LINES = {
    "What is 6 \u00d7 7?": "six times seven",
    "What is 12 ÷ 4?": "twelve divided by four",
    "What is 9 \u2212 2?": "nine minus two",
    "What is 5²?": "five squared",
    "What is 8 - 3?": "eight minus three",
    "What is 7 * 9?": "seven times nine",
    "What is 2^5?": "two to the power of five",
    "What is √16?": "square root of sixteen",
    "Is 3 < 5?": "three less than five",
    "Add 1/2 and ¾.": "half and three quarters",
    "How many wives had Henry VIII?": "henry the eighth",
    "Who came after Elizabeth I?": "elizabeth the first",
    "When did World War II end?": "world war two",
    "A toy costs $5.": "five dollars",
    "A cake costs £2.50.": "two pounds fifty",
    "Where is Mt. Everest?": "mount everest",
    "Where is St. Louis?": "saint louis",
    "Who lives on Baker St.?": "baker street",
    "Who won in 1066?": "ten sixty six",
    "Who flew in 1903?": "nineteen oh three",
    "Water boils at 100°C.": "hundred degrees celsius",
    "Which war lasted from 1939-45?": "nineteen thirty nine to forty five",
    "The film cost £5m.": "five million pounds",
    "What happened on Dec. 7?": "december seven",
    "What is the @ sign for?": "at sign",
    "Work out (2+3) x 4.": "times four",
    "Who won three times in 1994?": "nineteen ninety four",
    "The road is 12 km long.": "twelve kilometers",
}
"""Each line, and the words that must be heard in it."""


def open_voices() -> Voices:
    fetch_models()
    with mock.patch.dict(os.environ, VOICEGM_HOME=str(models_home())):
        return Voices(choose_cast("auto"))


def recognised(voices: Voices, line: str) -> str:
    """By Vosk, which is told nothing of the line and writes only words. Whisper would write "$5" again."""
    sound = np.pad(soxr.resample(voices.render(Words(line)), RATE, SAMPLE_RATE), 3000)
    return " ".join(each.text for each in both_engines().vosk.dictate(sound)[:1])


def holds(heard: str, words: str) -> bool:
    same = {"to": "two", "for": "four", "st": "saint", "mt": "mount", "o": "oh", "lewis": "louis"}
    heard, words = (re.sub(r"\w+", lambda word: same.get(word[0], word[0]), each) for each in (heard, words))
    return f" {words} " in f" {heard} "
