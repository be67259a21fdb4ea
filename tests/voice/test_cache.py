import os

import numpy as np

from voicegm.core.effects import Words
from voicegm.voice.cache import LineCache

SOUND = np.random.default_rng(0).uniform(-0.5, 0.5, 5000).astype(np.float32)
HELLO = Words("Hello.")


def test_a_line_is_found_again_only_for_the_same_voice_speaker_and_rate(tmp_path):
    LineCache(tmp_path).put("piper", HELLO, SOUND)
    later = LineCache(tmp_path)
    assert np.allclose(later.get("piper", HELLO), SOUND, atol=1e-4)
    assert not later.has("system", HELLO)
    assert later.get("piper", Words("Hello.", "character")) is None
    assert later.get("piper", Words("Hello.", rate=1.2)) is None


def test_the_least_recently_used_lines_go_when_the_limit_is_reached(tmp_path):
    limit = 100_000
    cache = LineCache(tmp_path, limit)
    cache.put("piper", HELLO, SOUND)
    for number in range(30):
        for path in tmp_path.iterdir():
            os.utime(path, (0, path.stat().st_mtime - 10))
        cache.get("piper", HELLO)
        cache.put("piper", Words(str(number)), SOUND)
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= limit
    later = LineCache(tmp_path)
    assert later.has("piper", HELLO) and later.has("piper", Words("29"))
    assert not later.has("piper", Words("0"))


def test_a_torn_file_is_a_miss(tmp_path):
    LineCache(tmp_path).put("piper", HELLO, SOUND)
    (path,) = tmp_path.iterdir()
    whole = path.read_bytes()
    for length in (0, 30, len(whole) // 2, len(whole) - 5):
        path.write_bytes(whole[:length])
        assert LineCache(tmp_path).get("piper", HELLO) is None


def test_recent_lines_are_kept_when_the_disk_refuses_them(tmp_path):
    (tmp_path / "file").touch()
    cache = LineCache(tmp_path / "file" / "lines")
    cache.put("piper", HELLO, SOUND)
    assert cache.get("piper", HELLO) is SOUND
