"""Loads ahead of time what the first answer and the first request would otherwise wait for."""

import threading

from voicegm.core.speech import Heard
from voicegm.decision.cases import situation_for
from voicegm.decision.policy import decide
from voicegm.games.registry import GAMES
from voicegm.interpret.meaning import Paraphraser
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import ReplyRule
from voicegm.runtime.workers.child import release_memory

_CASE = {"category": "animal", "answers": ["cat"], "face": "wrong"}


def rehearse_requests(paraphraser: Paraphraser) -> None:
    for box in (None, *GAMES.values()):
        decide(Heard.exactly("a few words"), ReplyRule({}, phrasebook(box)), paraphraser)


def rehearse_behind() -> None:
    """The word lists take a second or two to read, so that is done while the host greets the table."""

    def judge_one() -> None:
        box = GAMES["whatwhat"]
        situation_for(box.case(_CASE), box=box)("bare")
        release_memory()

    threading.Thread(target=judge_one, name="rehearsal", daemon=True).start()
