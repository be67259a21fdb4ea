"""The computer is kept awake while a game is on, and only then."""

import contextlib
import queue

import pytest

from voicegm.core.view import TableView
from voicegm.runtime import awake


@pytest.mark.parametrize("ending", ["asleep", "idle", "closed"])
def test_the_computer_may_sleep_again_when_the_game_is_over_or_left(monkeypatch, ending):
    held = queue.Queue()

    @contextlib.contextmanager
    def running(on_fail):
        held.put(True)
        yield
        held.put(False)

    monkeypatch.setattr(awake.keep, "running", running)
    monkeypatch.setattr(awake, "IDLE_SECONDS", 0.2 if ending == "idle" else 600)
    with contextlib.closing(awake.KeepAwake()) as display:
        for stage in ("asleep", "lobby"):
            display.show(TableView(stage))
        assert held.get(timeout=30)
        if ending == "asleep":
            display.show(TableView("asleep"))
        elif ending == "closed":
            display.close()
        assert not held.get(timeout=30)
    assert held.empty()
