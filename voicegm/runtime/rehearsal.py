"""Loads, while the host is still greeting the table, what the first answer would otherwise wait for."""

import threading

from voicegm.games.registry import GAMES
from voicegm.interpret.understanding import expectation_for
from voicegm.runtime.workers.child import release_memory

_CASE = {"category": "animal", "answers": ["cat"], "face": "wrong"}


def rehearse_behind() -> None:
    """The word lists take a second or two to read, and three times that on a Raspberry Pi."""
    threading.Thread(target=_rehearse, name="rehearsal", daemon=True).start()


def _rehearse() -> None:
    box = GAMES["whatwhat"]
    if rule := expectation_for(box.case(_CASE), box=box).rule:
        rule("bare")
    release_memory()
