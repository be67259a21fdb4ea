import os
import queue
import sys

import pytest

from voicegm.core.errors import UserError
from voicegm.devices.keyboard import LONGEST_LINE, read_keys, read_lines


def test_lines_arrive_whole_and_then_the_end(tmp_path, monkeypatch):
    typed = "\ufeffZoë: cat\r\n\n".encode() + b"\xff\n" + b"x" * 100_000 + b"\nlast"
    (tmp_path / "input").write_bytes(typed)
    lines = queue.SimpleQueue()
    with (tmp_path / "input").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        read_lines(lines.put, lambda: lines.put(None))
        read = list(iter(lambda: lines.get(timeout=10), None))
    assert read == ["Zoë: cat", "", "\ufffd", "x" * LONGEST_LINE, "last"]


def test_keys_need_no_return_and_the_terminal_is_restored_after_an_error(monkeypatch):
    termios = pytest.importorskip("termios")
    keyboard, terminal = os.openpty()
    keys = queue.SimpleQueue()
    with os.fdopen(terminal) as stdin, os.fdopen(keyboard, "wb", buffering=0) as typing:
        monkeypatch.setattr(sys, "stdin", stdin)
        before = termios.tcgetattr(terminal)
        with pytest.raises(KeyboardInterrupt), read_keys(keys.put):
            typing.write(b"a\x1b[Al")  # The up arrow is no "A".
            assert [keys.get(timeout=10), keys.get(timeout=10)] == ["a", "l"]
            raise KeyboardInterrupt
        assert termios.tcgetattr(terminal) == before


def test_keys_need_a_terminal():
    with pytest.raises(UserError, match="needs a terminal"), read_keys(print):
        pass
