"""Starting up, `voicegm doctor`, and real streams in rooms of other shapes."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.support.players import speak
from tests.support.racing import fitting, write_deck
from tests.support.room import Room
from tests.support.table import Table, furnish
from tests.support.typist import COMMAND

pytestmark = pytest.mark.room


def run(room, home, *arguments):
    environment = os.environ | room.env | home
    command = [*COMMAND, *arguments]
    return subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def test_the_doctor_measures_a_late_stereo_loudspeaker(room, tmp_path):
    with Room(rate=44_100, channels=2, delay=0.25) as other:
        done = run(other, furnish(tmp_path), "doctor")
    assert done.returncode == 0, done.stdout + done.stderr
    assert 150 < int(re.search(r"Echo +(\d+) ms", done.stdout)[1]) < 600
    assert re.search(r'Microphone +"default"', done.stdout)
    assert "Vosk and Whisper; the test phrase was understood" in done.stdout


def test_the_doctor_names_each_failure_with_its_fix(room, tmp_path):
    room.mute(True)
    home = furnish(tmp_path, 'mircophone = "Yeti"') | {"VOICEGM_VOSK_MODEL": str(tmp_path / "gone")}
    done = run(room, home, "doctor")
    assert (done.returncode, done.stderr) == (1, "")
    failures = "\n".join(line for line in done.stdout.splitlines() if line.startswith("failed"))
    assert re.search(r'Did you mean "microphone".*gone does not exist.*silent\. Unmute', failures, re.DOTALL)


@pytest.mark.parametrize("kind", ["microphone", "loudspeaker"])
def test_a_missing_device_is_named_before_anything_is_downloaded(room, tmp_path, kind):
    (tmp_path / "settings.toml").write_text(f'{kind} = "Yeti"')
    done = run(room, {"VOICEGM_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}, "play", "--players", "Ana,Ben")
    assert done.returncode == 1
    assert re.fullmatch(f'voicegm: The {kind} "Yeti" was not found.*default.*--text.\n', done.stderr)
    assert not (tmp_path / "models").exists()


def test_a_channel_each_names_the_winner_without_asking(room, tmp_path):
    play = ("play", "whatwhat", "--players", "Ana,Ben", "--deck", write_deck(tmp_path / "deck.csv"))
    channels = ("--mic", "Ana=default:1", "--mic", "Ben=default:2", "--seed", 5)
    settings = 'voice = "system"\nrate = 1.4'
    with (
        Room(channels=2) as other,
        Table(other, tmp_path / "home", *play, *channels, settings=settings) as table,
    ):
        question = table.next("question")
        table.await_call()
        other.play(np.outer(speak(fitting(question)), [0.1, 1]))
        assert table.next("score", "prompt").get("cards") == {"Ana": 0, "Ben": 1}, table.transcript()


def test_a_stopped_sound_server_is_named(room, tmp_path):
    if any(Path("/dev/snd").glob("pcm*")):
        pytest.skip("this machine's own sound card would stand in")
    room.stop()
    done = run(room, {"VOICEGM_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}, "play", "--players", "Ana,Ben")
    assert done.returncode == 1
    assert re.fullmatch("voicegm: No microphone was found.*sound server.*--text.\n", done.stderr)


def test_named_devices_are_reached_through_the_sound_server(room, tmp_path):
    room.add_speakerphone("Speakerphone")
    room.mute(True)
    done = run(room, furnish(tmp_path, 'microphone = "speakerph"\nloudspeaker = "speakerph"'), "doctor")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "the test phrase was understood" in done.stdout


def test_a_spoken_game_outlives_its_standard_output(whatwhat):
    with whatwhat("--seed", 5, output=Path("/dev/full")) as table:
        assert table.next("question") and table.next("say")
