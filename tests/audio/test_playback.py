import queue
from pathlib import Path

import numpy as np
import pytest

from tests.audio import jobs
from voicegm.core.effects import Hush, Play, Prepare, Signal, Speak, Volume, Words
from voicegm.core.events import Finished, Trouble
from voicegm.devices.card import Progress
from voicegm.runtime.audio import playback
from voicegm.runtime.workers import synthesiser
from voicegm.voice.cache import LineCache
from voicegm.voice.cues import cue
from voicegm.voice.sound import CEILING


class Stage:
    """Playback with a real worker and cache, a toy voice, and a loudspeaker that the test works."""

    def __init__(self, folder):
        self._happenings = queue.SimpleQueue()
        self.synthesiser = synthesiser.Synthesiser({"host": Path("piper")}, LineCache(folder))
        self.playback = playback.Playback(self, self.synthesiser, self._happenings.put, self._happenings.put)
        self.perform = self.playback.perform
        self.play = self._happenings.put

    def hush(self):
        self._happenings.put("hush")

    def next(self):
        return self._happenings.get(timeout=30)

    def hear_out(self, clip):
        self.playback.progress(Progress([clip.id], [clip.id]))

    def nothing_more(self):
        return self._happenings.empty()


@pytest.fixture
def stage(tmp_path, monkeypatch):
    monkeypatch.setattr(synthesiser, "serve_voices", jobs.voices)
    stage = Stage(tmp_path)
    stage.synthesiser.start()
    yield stage
    stage.perform(Hush())
    stage.synthesiser.close()


def test_a_line_is_announced_when_it_starts_and_finished_after_its_last_sentence(stage):
    words = Words("One sentence. Another.")
    stage.perform(Speak(5, words))
    first = stage.next()
    assert stage.nothing_more()
    stage.hear_out(first)
    assert stage.next() == words
    second = stage.next()
    assert len(second.sound) == len("Another.") and stage.nothing_more()
    stage.hear_out(second)
    assert stage.next() == Finished(5) and stage.nothing_more()


def test_a_signal_plays_over_a_sound_and_a_hushed_sound_never_reports(stage):
    stage.perform(Play(1, "roll"))
    roll = stage.next()
    stage.perform(Signal("win"))
    assert stage.next().id is None
    stage.perform(Hush())
    assert stage.next() == "hush"
    stage.hear_out(roll)
    assert stage.nothing_more()


def test_the_volume_changes_speech_and_cues_and_never_clips_them(stage):
    stage.perform(Volume(0.5))
    stage.perform(Signal("win"))
    assert np.allclose(stage.next().sound, cue("win") / 2)
    stage.perform(Volume(2.0))
    stage.perform(Speak(1, Words("Loud.")))
    clip = stage.next()
    assert np.allclose(clip.sound, 0.2)
    stage.hear_out(clip)
    assert [stage.next(), stage.next()] == [Words("Loud."), Finished(1)]
    stage.perform(Play(2, "fanfare"))
    loud = stage.next().sound
    assert np.abs(loud).max() <= CEILING + 1e-6
    assert 1.4 < loud.std() / cue("fanfare").std() < 2


def test_a_prepared_line_plays_without_the_synthesiser(stage):
    stage.synthesiser.rest(True)
    stage.perform(Prepare((Words("Some day."),), soon=False))
    stage.perform(Prepare((Words("Soon."), Words("Then."), Words("Last."))))
    for words in (Words("Then."), Words("Last.")):
        stage.perform(Speak(1, words))
        stage.hear_out(stage.next())
        assert [stage.next(), stage.next()] == [words, Finished(1)]
    stage.synthesiser.close()
    assert stage.synthesiser.cached(Words("Some day.")) is None
    stage.perform(Speak(2, Words("Soon.")))
    assert len(stage.next().sound) == len("Soon.")


def test_a_hung_synthesiser_is_restarted_and_then_replaced_by_the_system_voice(stage, monkeypatch):
    monkeypatch.setattr(synthesiser, "RENDER_SECONDS", 0.5)
    stage.perform(Speak(1, Words("Hang.")))
    assert len(stage.next().sound) == len("Hang.")


def test_a_line_that_cannot_be_rendered_is_captioned_and_the_next_is_spoken(stage):
    stage.perform(Speak(1, Words("Crash.")))
    assert [stage.next() for _ in range(3)] == [Words("Crash."), Finished(1), Trouble(playback.VOICELESS)]
    stage.perform(Speak(2, Words("Fine.")))
    assert len(stage.next().sound) == len("Fine.")


def test_a_dead_loudspeaker_or_an_empty_line_does_not_stall_the_game(stage, monkeypatch):
    monkeypatch.setattr(playback, "GRACE_SECONDS", 0.0)
    stage.perform(Play(1, "tick"))
    assert [stage.next() for _ in range(3)][1:] == ["hush", Finished(1)]
    stage.perform(Speak(2, Words("...")))
    assert [stage.next(), stage.next()] == [Words("..."), Finished(2)]
