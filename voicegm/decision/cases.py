"""The verdict on one text or clip outside a game, for `judge`, the tests and the benchmarks."""

from collections.abc import Iterable, Iterator, Sequence

from voicegm.core.game import GameBox, Referee
from voicegm.core.speech import Heard
from voicegm.core.verdict import Verdict
from voicegm.decision.costs import COSTS, Costs
from voicegm.decision.policy import Speaker, decide_turns
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.introductions import names_mentioned
from voicegm.interpret.meaning import Embedder
from voicegm.interpret.meanings import Situation
from voicegm.interpret.phrasebook import phrasebook


def situation_for(
    referee: Referee, players: Sequence[str] = (), box: GameBox | None = None, text: str = ""
) -> AttemptRule:
    """Where nobody is seated, a command may be about anyone whom `text` names."""
    return AttemptRule(referee, phrasebook(box, players or names_mentioned(text)), tuple(players))


def verdict_on(
    utterances: Iterable[Heard],
    situation: Situation,
    embedder: Embedder | None = None,
    costs: Costs = COSTS,
) -> Verdict:
    """The first verdict that is not `ignore`. It takes no more utterances than it needs."""
    ignored: list[Verdict] = []
    for crowd in _crowds(utterances):
        for decision in decide_turns(crowd, situation, embedder, costs):
            if decision.verdict.kind != "ignore":
                return decision.verdict
            ignored.append(decision.verdict)
    return next(iter(ignored), Verdict("ignore", "", "no speech"))


def _crowds(utterances: Iterable[Heard]) -> Iterator[list[Speaker]]:
    crowd: list[Speaker] = []
    for heard in utterances:
        if crowd and heard.place == 0:
            yield crowd
            crowd = []
        crowd.append(Speaker(heard))
        if len(crowd) >= heard.crowd:
            yield crowd
            crowd = []
    if crowd:
        yield crowd
