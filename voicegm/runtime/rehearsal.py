"""Loads ahead of time what the first answer would otherwise wait for."""

import threading

from voicegm.decision.cases import situation_for
from voicegm.games.registry import GAMES
from voicegm.runtime.workers.child import release_memory

_CASE = {"category": "animal", "answers": ["cat"], "face": "wrong"}


def rehearse_behind() -> None:
    """The word lists take a second or two to read, so that is done while the host greets the table."""

    def judge_one() -> None:
        box = GAMES["whatwhat"]
        situation_for(box.case(_CASE), box=box)("bare")
        release_memory()

    threading.Thread(target=judge_one, name="rehearsal", daemon=True).start()
