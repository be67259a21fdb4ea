import json

import numpy as np
import pytest
import soundfile

from voicegm.store.clips import keep

CASE = {"game": "whatwhat", "category": "animal", "answers": ("cow",), "face": "right"}
TONE = (1.2 * np.sin(np.arange(1600) / 5)).astype(np.float32)


def test_a_clip_and_its_case_are_kept_side_by_side(tmp_path):
    folder = tmp_path / "clips"
    clips = [keep(folder, TONE, {**CASE, "text": "cow"}) for _ in range(2)]
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]
    assert [case["audio"] for case in cases] == [clip.name for clip in clips] == ["00001.flac", "00002.flac"]
    assert cases[0]["answers"] == ["cow"] and "text" not in cases[0]
    samples, rate = soundfile.read(clips[0])
    assert rate == 16_000
    np.testing.assert_allclose(samples, TONE.clip(-1, 1), atol=1e-4)


def test_a_torn_line_does_not_spoil_the_next(tmp_path):
    (tmp_path / "cases.jsonl").write_text('{"game": "wha')
    keep(tmp_path, TONE, CASE)
    assert json.loads((tmp_path / "cases.jsonl").read_text().splitlines()[1])["audio"] == "00001.flac"


def test_a_full_disk_leaves_no_case_without_its_clip(tmp_path, failing_sync):
    failing_sync(True)
    with pytest.raises(OSError, match="No space left"):
        keep(tmp_path, TONE, CASE)
    assert not (tmp_path / "cases.jsonl").exists()
