"""Takes the action with the least expected cost. The host, `judge` and the benchmarks all call this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voicegm.core.speech import Expectation, Heard
from voicegm.decision import actions
from voicegm.decision.actions import Decision
from voicegm.decision.costs import COSTS, HIDDEN_WINNER, UNCLEAR_WINS, Costs
from voicegm.decision.outcomes import Chances, Outcome, chances_of
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.meaning import Embedder
from voicegm.interpret.meanings import Situation
from voicegm.interpret.phrasebook import after_address
from voicegm.language.rude import is_rude


@dataclass(frozen=True)
class Speaker:
    """One person's turn, with what the host knows about it besides the sound."""

    heard: Heard
    identified: float = 1.0
    """The chance that the host's guess at who spoke is right."""
    name: str | None = None
    """Who spoke, if that is certain."""
    asked: int = 0
    """How often the host has already asked them for these words."""
    denied: tuple[str, ...] = ()
    """Answers that they have said were not theirs."""
    contested: bool = False
    """Another player has spoken since, and will take the card if this turn is passed over."""


_Plan = tuple[float, tuple[Decision, ...]]
"""An expected cost, and a decision for each speaker in turn."""


def decide(
    heard: Heard, situation: Situation, embedder: Embedder | None = None, costs: Costs = COSTS
) -> Decision:
    """The decision on one person's turn, where nothing but the sound is known."""
    return decide_turns([Speaker(heard)], situation, embedder, costs)[0]


def decide_turns(
    speakers: Sequence[Speaker],
    situation: Situation,
    embedder: Embedder | None = None,
    costs: Costs = COSTS,
) -> tuple[Decision, ...]:
    """Decisions on people who spoke at once, earliest first. A lone voice is a crowd of one.

    Every decision but the last refuses or ignores its turn. Those who spoke after the last no longer matter.
    """
    turns = [
        _Turn(each, chances_of(each.heard, situation, embedder, each.name), situation, costs)
        for each in speakers
    ]
    return _best(turns, 0.0, min(each.chances.talk for each in turns))[1]


def settles(heard: Heard, expectation: Expectation, costs: Costs = COSTS) -> bool:
    """Whether these words are enough, so that hearing need not wait for more."""
    if not isinstance(expectation.rule, Situation):
        return False
    kind = decide(heard, expectation.rule, costs=costs).verdict.kind
    return kind == "accept" or (kind == "reject" and expectation.kind == "answer")


def wins(heard: Heard, expectation: Expectation, costs: Costs = COSTS) -> bool:
    """Whether these words take the card, so that those who began later need not be heard."""
    rule = expectation.rule
    return isinstance(rule, Situation) and decide(heard, rule, costs=costs).verdict.kind == "accept"


def _best(turns: Sequence["_Turn"], beaten: float, talk: float) -> _Plan:
    """`beaten` is the chance that an earlier speaker had won, and `talk` that nobody answered at all."""
    first, *rest = turns
    later: _Plan = (0.0, ())
    if rest:
        later = _best(rest, 1 - (1 - beaten) * (1 - first.may_win) * (1 - HIDDEN_WINNER), talk)
    plans = [(cost + later[0], (decision, *later[1])) for cost, decision in first.passing()]
    ending = [*first.acting(beaten), *first.asking(talk)]
    return min([*plans, *((cost, (decision,)) for cost, decision in ending)], key=lambda plan: plan[0])


@dataclass(frozen=True)
class _Turn:
    """Prices each thing that the host could do about one person's turn."""

    speaker: Speaker
    chances: Chances
    situation: Situation
    costs: Costs

    @property
    def may_win(self) -> float:
        return self.chances.of("win", "doubt") + UNCLEAR_WINS * self.chances.unclear

    def passing(self) -> Iterator[tuple[float, Decision]]:
        """Actions after which the next speaker is heard."""
        forfeit = self.costs.wrong_card * self.may_win if self.speaker.contested else 0.0
        yield self._neglect() + forfeit, actions.ignore(self.chances, secret=self._secret)
        for miss in self._outcomes("miss"):
            yield self._acting_on(miss) + forfeit, actions.act(miss)

    def acting(self, beaten: float) -> Iterator[tuple[float, Decision]]:
        costs, heard = self.costs, self.speaker.heard
        for win in self._outcomes("win"):
            cost = self._acting_on(win) + beaten * win.chance * costs.wrong_card
            # A lone winner has to be named however the words are settled, so that is no reason to doubt them.
            naming = min(costs.wrong_player * (1 - self.speaker.identified), costs.question)
            if self.speaker.identified >= costs.sure_of_player:
                yield cost + naming * self._crowded, actions.act(win)
            elif heard.place == 0:
                yield cost + naming * self._crowded, replace(actions.act(win), action="ask_who")
        if heard.place == 0:
            for each in self._outcomes("change", "remark", "name", *(() if self._crowded else ("doubt",))):
                yield self._acting_on(each), actions.act(each)

    def asking(self, talk: float) -> Iterator[tuple[float, Decision]]:
        costs, chances, heard = self.costs, self.chances, self.speaker.heard
        repetition = costs.repetition * 2**self.speaker.asked
        interruption = 0.0 if self.speaker.contested else costs.interruption * talk
        commands = costs.unheard * chances.of("change", "remark", "name")
        if self._crowded:
            # If the first player repeats a miss, the host has to ask who was next.
            rounds = 1 + chances.of("miss")
            yield interruption + commands + rounds * (costs.question + repetition), actions.ASK_WHO_WAS_FIRST
            return
        for change in self._outcomes("change"):
            yield interruption + costs.question + self._neglect(change), actions.confirm(change)
        for win in self._outcomes("win"):
            if win.verdict.answer not in self.speaker.denied and not is_rude(actions.echoed(win.verdict)):
                misheard = (1 - win.said) * (costs.repetition + costs.giveaway * self._secret)
                yield (
                    interruption + commands + costs.question + misheard,
                    actions.confirm(win, self._whose_turn),
                )
        likeliest = next(iter(heard.hypotheses), None)
        if likeliest and likeliest.probability == 1:
            return  # Saying it again would add nothing to words that are certain.
        if likeliest and after_address(likeliest.text) is not None:
            yield interruption + repetition, actions.repeat_command(likeliest.text)
        elif isinstance(self.situation, AttemptRule):
            yield interruption + commands + repetition, actions.REPEAT_ANSWER

    @property
    def _crowded(self) -> bool:
        return self.speaker.heard.crowd > 1 and isinstance(self.situation, AttemptRule)

    @property
    def _whose_turn(self) -> str | None:
        return self.situation.turn if isinstance(self.situation, AttemptRule) else None

    @property
    def _secret(self) -> bool:
        return isinstance(self.situation, AttemptRule) and self.situation.referee.secret

    def _outcomes(self, *kinds: str) -> list[Outcome]:
        return [each for each in self.chances.outcomes if each.kind in kinds]

    def _acting_on(self, outcome: Outcome) -> float:
        costs = self.costs
        harms = {"win": costs.wrong_card, "change": costs.wrong_card, "name": costs.wrong_name}
        # A part that counts either way, with a token or without, is no wrong card and no lost answer.
        alike = self.chances.of("win") - outcome.chance if outcome.kind == "win" else 0.0
        wrong = harms.get(outcome.kind, costs.wrong_remark) * (1 - outcome.chance - alike)
        return wrong + self._neglect(outcome) + alike * (costs.wrong_remark - costs.lost_answer)

    def _neglect(self, taken: Outcome | None = None) -> float:
        """The cost of doing nothing about everything else that the turn may have been."""
        others = (each for each in self.chances.outcomes if each is not taken and each.kind != "talk")
        lost = {"win": self.costs.lost_answer}
        missed = sum(each.chance * lost.get(each.kind, self.costs.unheard) for each in others)
        return missed + self.chances.unclear * self.costs.unheard
