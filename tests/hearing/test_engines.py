import shutil

import numpy as np
import pytest

from tests.support.players import speak
from voicegm.core.errors import UserError
from voicegm.hearing.engines.loading import ModelFiles
from voicegm.hearing.engines.vosk import Vosk
from voicegm.hearing.samples import UNKNOWN, silence
from voicegm.language.normalise import normalise

SENTENCE = "a bashful sailor bakes bread before sunrise"


def test_whisper_transcribes_a_short_clip_without_stuttering(engines):
    word, sentence = (
        normalise(engines.whisper.read(speak(text, "flite-rms")).transcripts(beam=3)[0].text).split()
        for text in ("elephant", SENTENCE)
    )
    assert word == ["elephant"]
    assert sentence[2:] == SENTENCE.split()[2:]


def test_a_text_scores_the_same_alone_as_in_a_tree(engines):
    sound, texts = speak("polar bear"), ["polar bear", "polar", "polar fox", "bear", "<|endoftext|>"]
    together = engines.whisper.read(sound).score(texts)
    assert together[:2] == pytest.approx(
        [engines.whisper.read(sound).score([t])[0] for t in texts[:2]], abs=0.3
    )
    assert together[0] > max(together[1:]) + 3


def test_whisper_takes_no_sound_at_all(engines):
    assert engines.whisper.read(silence(0)).no_speech > engines.whisper.read(speak(SENTENCE)).no_speech


@pytest.mark.parametrize(
    "phrases", [[], [""], ["wherewolf"], ["Tiger", "7"], ['"]', "tiger\0", "tiger xqzzy"]]
)
def test_vosk_survives_grammars_that_it_cannot_use(engines, phrases):
    words = {word for text, _ in engines.vosk.choose(speak("tiger"), phrases) for word in text.split()}
    assert words <= {UNKNOWN}


def test_vosk_is_not_misled_by_sound_that_it_anticipated(engines):
    phrases, tiger = ["tiger", "monkey"], speak("tiger")
    for anticipated in tiger[:3000], speak("monkey"):
        engines.vosk.anticipate(anticipated, phrases)
        best = engines.vosk.choose(np.concatenate([tiger, silence(0.2)]), phrases)[0]
        assert best.text.replace(UNKNOWN, "").split() == ["tiger"]


def test_vosk_scores_a_sound_the_same_every_time_and_however_it_arrives(engines):
    phrases, sound = ["tiger", "monkey"], np.concatenate([silence(0.2), speak("tiger"), silence(0.2)])
    first = engines.vosk.choose(sound, phrases)
    assert engines.vosk.choose(sound, phrases) == first
    engines.vosk.anticipate(sound[:3200], phrases)
    assert engines.vosk.choose(sound, phrases) == first


def test_vosk_knows_its_words(engines):
    assert [engines.vosk.knows(word) for word in ("wolf", "wherewolf", "", "<eps>")] == [
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize("name", ["am/final.mdl", "graph/Gr.fst"])
def test_a_truncated_vosk_model_is_named(vosk_model, tmp_path, monkeypatch, name):
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path))
    copy = shutil.copytree(vosk_model, tmp_path / "model")
    (copy / name).write_bytes((vosk_model / name).read_bytes()[:100_000])
    with pytest.raises(UserError, match="damaged or cut short"):
        Vosk(copy)


def test_a_folder_that_is_no_vosk_model_is_named(tmp_path):
    with pytest.raises(UserError, match=r"has no am/final\.mdl"):
        Vosk(tmp_path)


def test_truncated_whisper_weights_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path))
    (tmp_path / "model.safetensors").write_bytes(b"\x08\0\0\0")
    with pytest.raises(UserError, match="cannot be converted"):
        ModelFiles(tmp_path, None).load()
