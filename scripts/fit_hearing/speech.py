"""The speech that the adapter learns from, each piece with its text as Whisper should write it."""

import json
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import vosk
from nicknames import NickNamer

from benchmarks.material import CARRIERS, CATEGORIES, NO_SHOUTS, SHOUTS, TUNING_VOICES
from scripts.fit_hearing.scenes import Word, recorded
from tests.support.models import both_engines, vosk_model_folder
from tests.support.players import VOICES, speak
from tests.support.recordings import clips, table_talk
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.samples import frames_in
from voicegm.language.categories import category
from voicegm.language.inflect import with_article
from voicegm.language.normalise import normalise
from voicegm.language.sounds import common_words

SYNTHETIC_WORDS, SYNTHETIC_PHRASES = 2400, 600
SHORTEST_WORD = 0.3
"""Seconds. A briefer word that is cut from a sentence is not like one said alone."""


def written(words):
    return f"{words[:1].upper()}{words[1:]}" + "." * words[-1].isalnum()


def pools():
    """The pieces by kind."""
    return _recorded() | _from_sentences() | _synthetic()


def _recorded():
    found = {
        folder: [replace(each, text=written(each.text)) for each in recorded(folder, "adapting")]
        for folder in ("vocabulary", "voices")
    }
    return found | {"noise": [Word("", "", each.samples()) for each in clips("noise") if each.adapting]}


def _from_sentences():
    """Vosk finds each word in its sentence. Whisper gives the text of those that have none."""
    whisper, model = both_engines().whisper, vosk.Model(str(vosk_model_folder()))
    found = {"cut words": [], "cut phrases": [], "sentences": []}
    for clip in (each for each in clips("phrases") + clips("talk") if each.adapting):
        samples = clip.samples()
        text = clip.text or normalise(whisper.read(samples).transcripts()[0].text)
        kaldi = vosk.KaldiRecognizer(model, SAMPLE_RATE, json.dumps([text]))
        kaldi.SetWords(True)
        kaldi.AcceptWaveform((samples * 32767).astype("<i2").tobytes())
        words = json.loads(kaldi.FinalResult()).get("result", [])
        if [each["word"] for each in words] != text.split():
            continue
        span = partial(_span, clip.speaker or clip.path.name, samples)
        found["sentences"].append(span(words))
        # The coffee orders say the same few words over and over, so each gives fewer.
        for at in range(0, len(words), 1 if clip.text else 3):
            if words[at]["end"] - words[at]["start"] >= SHORTEST_WORD:
                found["cut words"].append(span(words[at : at + 1]))
            found["cut phrases"].append(span(words[at : at + 2 + at % 3]))
    return found


def _span(speaker, samples, words):
    sound = samples[max(frames_in(words[0]["start"] - 0.02), 0) : frames_in(words[-1]["end"] + 0.04)]
    fade = np.interp(np.arange(len(sound)), (0, 240, len(sound) - 480, len(sound)), (0, 1, 1, 0))
    text = " ".join(each["word"].capitalize() if each["word"] == "i" else each["word"] for each in words)
    return Word(speaker, written(text), np.float32(sound * fade))


def _synthetic():
    chance = Random("adapter")
    reported = {each.text for each in clips("vocabulary") if not each.tuning}
    members = sorted(
        {word for name in CATEGORIES for word, prior in category(name).priors.items() if prior > 0.03}
    )
    members, common = (
        [word for word in some if word not in reported] for some in (members, common_words(9000))
    )
    names = sorted(name.capitalize() for name in NickNamer().nickname_lookup)
    talk = [line for line in table_talk(tuning=True) if len(line.split()) < 7]

    def phrase():
        word = chance.choice(members)
        carrier = chance.choice(CARRIERS).format(word=word, a_word=with_article(word))
        forms = chance.choice(talk), carrier, f"{word}, {chance.choice(names)}.", chance.choice(SHOUTS)[0]
        return chance.choices([*forms, chance.choice(NO_SHOUTS)], (12, 2, 3, 2, 1))[0]

    def say(text, ending=""):
        (engine,) = chance.choices(("flite", "piper", "espeak"), (6, 3, 1))
        voices = [name for name, each in VOICES.items() if each.engine == engine and each.size == 1]
        voice = chance.choice([name for name in voices if VOICES[name].name in TUNING_VOICES])
        return Word(voice, written(text), speak(text + ending, voice, chance.choice((0.8, 0.9, 1.0, 1.1))))

    words = [
        chance.choice(each)
        for each in chance.choices((members, common, names), (8, 11, 1), k=SYNTHETIC_WORDS)
    ]
    return {
        "synthetic words": [say(word, chance.choice(".!?")) for word in words],
        "synthetic phrases": [say(phrase()) for _ in range(SYNTHETIC_PHRASES)],
    }
