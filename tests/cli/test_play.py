"""`voicegm play` as a process: typed play, resuming, recordings and bad input."""

import os
import random
import subprocess
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.support.players import speak
from tests.support.table import furnish
from tests.support.typist import COMMAND, Typist, kill_repeatedly, read_events, run, winning_words
from voicegm.core.speech import SAMPLE_RATE

GOLDEN = Path(__file__).parent / "golden"
PLAY = ("play", "whatwhat", "--players", "Ana,Ben", "--seed", "3")


def test_the_golden_transcript(tmp_path):
    """Set UPDATE_GOLDEN=1 to record it afresh."""
    typed = (GOLDEN / "whatwhat.in").read_text()
    played = run(tmp_path, "--text", "--seed", 7, "--deck", GOLDEN / "deck.csv", typed=typed)
    if os.environ.get("UPDATE_GOLDEN"):
        (GOLDEN / "whatwhat.out").write_text(played.stdout)
    assert (played.returncode, played.stderr) == (0, "")
    assert played.stdout == (GOLDEN / "whatwhat.out").read_text()


def test_end_of_input_saves_and_resume_starts_with_the_score(tmp_path):
    log = tmp_path / "events.jsonl"
    run(tmp_path, *PLAY, "--text", "--events", log)
    question = next(event for event in read_events(log) if event["type"] == "question")
    run(tmp_path, *PLAY, "--text", typed=f"Ben: {winning_words(question)}\n")
    log.unlink()
    assert run(tmp_path, "play", "--resume", "--text", "--events", log).returncode == 0
    events = read_events(log)
    assert (events[0]["type"], events[0]["cards"]) == ("score", {"Ana": 0, "Ben": 1})
    assert all({"type", "time", "round"} <= set(event) for event in events)


@pytest.mark.parametrize("game", ["whatwhat", "wherewolf"])
def test_no_announced_score_is_lost_to_a_kill(tmp_path, game):
    tally = kill_repeatedly(tmp_path, game, 5, random.Random(1))
    assert (tally.lost, tally.same + tally.ahead + tally.finished) == (0, 5)


def test_a_disk_that_fills_pauses_the_game_and_loses_no_announced_score(tmp_path):
    resource = pytest.importorskip("resource", reason="the disk is filled through a POSIX limit")
    typist = Typist(tmp_path, "whatwhat", "--players", "Ana,Ben,Mia,Raj", "--seed", 1)
    chance = random.Random(1)
    typist.play(chance, 3)
    (journal,) = (tmp_path / "games").glob("*.jsonl")
    resource.prlimit(typist.process.pid, resource.RLIMIT_FSIZE, (journal.stat().st_size + 9000,) * 2)
    while not any(event.get("kind") == "paused" for event in typist.events):
        typist.play(chance, 1)
    typist.kill()
    announced = [event["cards"] for event in typist.events if event["type"] == "score"][-1]
    log = tmp_path / "resumed.jsonl"
    run(tmp_path, "play", "--resume", "--text", "--events", log)
    assert read_events(log)[0]["cards"] == announced


def test_a_second_instance_leaves_the_first_ones_game_alone(tmp_path):
    first = Typist(tmp_path, "whatwhat", "--players", "Ana,Ben,Mia,Raj")
    first.play(random.Random(1), 1)
    second = run(tmp_path, "play", "--resume", "--text")
    first.kill()
    assert (second.returncode, "no unfinished game" in second.stderr) == (1, True)
    assert run(tmp_path, "play", "--resume", "--text").returncode == 0


@pytest.mark.parametrize("vosk", [True, False], ids=["both", "whisper alone"])
def test_a_recording_is_played_and_its_answers_can_be_kept_and_judged(tmp_path, vosk):
    deck = tmp_path / "deck.csv"
    rows = [f"{n},A parrot on a bus.,What is on the lawnmower?,animal," for n in range(3)]
    deck.write_text("\n".join(["card,description,question,category,answers", *rows]))
    gap = np.zeros(2 * SAMPLE_RATE, np.float32)
    turns = [gap, speak("what what", "flite-slt"), gap, speak("Ben", "flite-rms"), gap]
    soundfile.write(tmp_path / "table.wav", np.concatenate(turns), SAMPLE_RATE)
    environment = furnish(tmp_path, vosk=vosk)
    flags = (
        "--recording",
        tmp_path / "table.wav",
        "--save-audio",
        tmp_path / "clips",
        "--events",
        tmp_path / "log",
    )
    played = run(tmp_path, *PLAY, "--deck", deck, *flags, **environment)
    assert played.stderr.count("Whisper") == (0 if vosk else 1)
    assert [e["cards"] for e in read_events(tmp_path / "log") if e["type"] == "score"] == [
        {"Ana": 0, "Ben": 1}
    ]
    judged = run(tmp_path, "judge", tmp_path / "clips" / "cases.jsonl", **environment)
    assert judged.stdout.count('"verdict": "accept"') == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "--loud"], "--loud"),
        (["--loud"], "--loud"),
        (["play", "chess"], "chess"),
        (["play", "--players", "Ana,ana"], "Two players are called"),
        (["play", "--players", "Ana,,Ben"], "cannot be a name"),
        (["play", "wherewolf", "--players", ",".join("ABCDEFGHIJK")], "1 to 10"),
        (["play", "--resume", "--text"], "no unfinished game"),
        ([*PLAY, "--option", "speed=9"], "no option 'speed'"),
        ([*PLAY, "--option", "turns=maybe"], "off or on"),
        ([*PLAY, "--mic", "Zed=usb"], "Zed"),
        ([*PLAY, "--key", "Ana=a", "--key", "Ben=A"], "all different"),
        ([*PLAY, "--recording", "missing.wav"], "missing.wav"),
        ([*PLAY, "--recording", __file__], "test_play.py"),
        ([*PLAY, "--text", "--deck", "missing.csv"], "missing.csv"),
        ([*PLAY, "--text", "--events", "no/such/folder/log"], "Cannot write events"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, arguments, cause):
    refused = run(tmp_path, *arguments)
    assert refused.returncode != 0
    assert cause in refused.stderr
    assert len(refused.stderr.splitlines()) == 1


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_with_no_microphone_typed_play_is_offered(tmp_path):
    (tmp_path / "settings.toml").write_text('microphone = "no such microphone"')
    environment = os.environ | {"VOICEGM_HOME": str(tmp_path), "PULSE_SERVER": f"unix:{tmp_path}/none"}
    assert "--text" in run(tmp_path, *PLAY, **environment).stderr

    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n")
    with subprocess.Popen([*COMMAND, *PLAY], stdin=terminal, stdout=subprocess.PIPE, env=environment) as game:
        assert b"First to 5" in game.stdout.readline()
        game.terminate()
        game.communicate()
    os.close(keyboard)
    os.close(terminal)
    assert game.returncode == 0
