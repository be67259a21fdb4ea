"""`voicegm judge` as a process."""

import json
from pathlib import Path

import soundfile
import soxr

from tests.support.players import speak
from tests.support.table import furnish
from tests.support.typist import run
from voicegm.core.speech import SAMPLE_RATE

CASES = Path(__file__).parents[1] / "data" / "cases.jsonl"
ANIMAL = {"game": "whatwhat", "category": "animal", "answers": ["elephant"], "face": "wrong"}


def verdicts(output):
    return [json.loads(line) for line in output.splitlines()]


def test_every_sample_case_gets_an_expected_verdict(tmp_path):
    judged = run(tmp_path, "judge", CASES)
    cases = verdicts(CASES.read_text())
    wrong = [
        (c, v) for c, v in zip(cases, verdicts(judged.stdout), strict=True) if v["verdict"] not in c["expect"]
    ]
    assert (wrong, judged.returncode) == ([], 0)


def test_a_malformed_case_is_an_error_and_the_others_still_run(tmp_path):
    malformed = [
        "{not json",
        "[1]",
        json.dumps({**ANIMAL, "game": ["chess"], "text": "pig"}),
        json.dumps({**ANIMAL, "face": "sideways", "text": "pig"}),
        json.dumps(ANIMAL),
        json.dumps({**ANIMAL, "text": 3}),
        json.dumps({**ANIMAL, "text": "pig", "audio": "pig.wav"}),
        json.dumps({**ANIMAL, "audio": "missing.wav"}),
        json.dumps({"game": "wherewolf", "letters": "B", "part": "who", "text": "a bee"}),
    ]
    judged = run(
        tmp_path, "judge", "-", typed="\n".join([*malformed, "", json.dumps({**ANIMAL, "text": "pig"})])
    )
    results = verdicts(judged.stdout)
    assert [result["verdict"] for result in results] == ["error"] * len(malformed) + ["accept"]
    assert all(result["reason"].startswith(f"line {n}: ") for n, result in enumerate(results[:-1], start=1))
    assert (judged.returncode, judged.stderr) == (1, "")


def test_audio_at_any_rate_is_found_beside_the_file(tmp_path):
    said = {"a.wav": "a chicken", "b.flac": "elephant"}
    for name, text in said.items():
        soundfile.write(tmp_path / name, soxr.resample(speak(text), SAMPLE_RATE, 44_100), 44_100)
    (tmp_path / "cases").write_text("\n".join(json.dumps({**ANIMAL, "audio": name}) for name in said))
    judged = run(tmp_path, "judge", tmp_path / "cases", **furnish(tmp_path))
    assert [result["verdict"] for result in verdicts(judged.stdout)] == ["accept", "reject"]


def test_a_missing_model_is_one_message(tmp_path):
    soundfile.write(tmp_path / "a.wav", speak("pig"), SAMPLE_RATE)
    (tmp_path / "cases").write_text(json.dumps({**ANIMAL, "audio": "a.wav"}))
    judged = run(tmp_path, "judge", tmp_path / "cases", "--vosk-model", tmp_path / "nowhere")
    assert (judged.returncode, judged.stdout, len(judged.stderr.splitlines())) == (1, "", 1)
    assert "nowhere" in judged.stderr
