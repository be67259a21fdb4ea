import os

import numpy as np
import pytest
import soundfile

from voicegm.core.errors import UserError
from voicegm.devices.recording import read_audio, read_blocks


def write_tone(path, rate, channels, seconds=2.01):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(round(rate * seconds)) / rate)
    soundfile.write(path, np.tile(tone[:, None], channels), rate)
    return path


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [("a.wav", 8000, 1), ("a.flac", 16000, 1), ("a.wav", 44100, 2), ("a.flac", 48000, 6)],
)
def test_any_rate_and_channels_come_out_at_16_khz(tmp_path, name, rate, channels):
    path = write_tone(tmp_path / name, rate, channels)
    samples = read_audio(path)
    assert samples.shape == (32160, channels) and samples.dtype == np.float32
    assert np.abs(np.fft.rfft(samples[:16000, 0])).argmax() == 440
    blocks = np.array(list(read_blocks(path, 320)))
    assert blocks.shape == (101, 320, channels)
    assert np.array_equal(blocks.reshape(-1, channels)[:32160], samples)


def test_an_empty_recording_has_no_frames(tmp_path):
    path = write_tone(tmp_path / "a.wav", 44100, 2, seconds=0)
    assert read_audio(path).shape == (0, 2)
    assert list(read_blocks(path)) == []


def test_unreadable_files_are_named_with_the_cause(tmp_path):
    (tmp_path / "text.wav").write_text("not a sound")
    (tmp_path / "bare.raw").write_bytes(bytes(100))
    write_tone(tmp_path / "slow.wav", 100, 1)
    cut = write_tone(tmp_path / "cut.flac", 16000, 1)
    cut.write_bytes(cut.read_bytes()[:5000])
    causes = {
        "gone.wav": "no such file",
        "x" * 300: "too long" if os.name == "posix" else "invalid|no such file",
        "text.wav": "not a readable",
        "bare.raw": "not a readable",
        "slow.wav": "too low",
        "cut.flac": "cut short",
    }
    for name, cause in causes.items():
        with pytest.raises(UserError, match=f"{name}.*({cause})"):
            read_audio(tmp_path / name)
