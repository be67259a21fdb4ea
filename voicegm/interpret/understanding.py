"""From what was heard to a verdict, with commands and names dealt with. Live play and `judge` share it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from voicegm.core.game import GameBox, Referee
from voicegm.core.speech import Expectation, Heard
from voicegm.core.verdict import Verdict
from voicegm.interpret.phrasebook import Phrasebook, after_address, find_order, phrasebook
from voicegm.interpret.weighing import weigh
from voicegm.language.normalise import normalise

Rulings = Mapping[str, Mapping[str, bool]]

_REMEMBERED_PRIOR = 0.5


def as_command(text: str, book: Phrasebook) -> Verdict | None:
    order = find_order(text, book)
    return Verdict("command", text, "a table command", order.name, player=order.player) if order else None


@dataclass(frozen=True)
class AttemptRule:
    """Judges words said while a question or a part is open."""

    referee: Referee
    book: Phrasebook
    racers: tuple[str, ...] = ()
    """Players whose name beside an answer says who gave it."""
    rulings: Rulings = field(default_factory=dict)

    def __call__(self, text: str) -> Verdict:
        command = as_command(text, self.book)
        if command and after_address(text) is not None:
            return command
        verdict = self._judge(text)
        if command and verdict.kind != "accept":
            return command
        for player, rest in self._signatures(text):
            if not rest and verdict.kind != "accept":
                return Verdict("ignore", text, "a player's name", player=player)
            if rest and (signed := self._judge(rest)).kind != "ignore":
                return _signed(signed, text, player)
        return verdict

    def expectation(self) -> Expectation:
        expectation = self.referee.expectation()
        remembered = {
            word: _REMEMBERED_PRIOR
            for topic, ruled in self.rulings.items()
            for word in ruled
            if (doubt := self.referee.rule(word).doubt) and doubt.topic == topic
        }
        phrases = {**remembered, **expectation.phrases} if remembered else expectation.phrases
        return replace(expectation, phrases=phrases, commands=tuple(self.book), names=self.racers, rule=self)

    def _judge(self, text: str) -> Verdict:
        verdict = self.referee.rule(text)
        doubt = verdict.doubt
        if doubt is None or doubt.kind != "ruling":
            return verdict
        allowed = self.rulings.get(doubt.topic, {}).get(verdict.answer)
        return verdict if allowed is None else (doubt.if_yes if allowed else doubt.if_no) or verdict

    def _signatures(self, text: str) -> Iterator[tuple[str, str]]:
        """Each player whose name ends or else starts the text, with the other words."""
        spoken = f" {normalise(text)} "
        names = sorted(
            ((f" {normalise(player)} ", player) for player in self.racers), key=lambda n: -len(n[0])
        )
        for strip in (spoken.removesuffix, spoken.removeprefix):
            for name, player in names:
                if (rest := strip(name)) != spoken:
                    yield player, rest.strip()


def _signed(verdict: Verdict, text: str, player: str) -> Verdict:
    """The verdict, and whatever it may yet become, credited to a player."""
    doubt = verdict.doubt
    if doubt and doubt.if_yes and doubt.if_no:
        doubt = replace(
            doubt, if_yes=_signed(doubt.if_yes, text, player), if_no=_signed(doubt.if_no, text, player)
        )
    return replace(verdict, heard=text, player=player, doubt=doubt)


def _rule(referee: Referee, players: Sequence[str], box: GameBox | None) -> AttemptRule:
    return AttemptRule(referee, phrasebook(box, players), tuple(players))


def expectation_for(referee: Referee, players: Sequence[str] = (), box: GameBox | None = None) -> Expectation:
    return _rule(referee, players, box).expectation()


def understand(
    heard: Heard, referee: Referee, players: Sequence[str] = (), box: GameBox | None = None
) -> Verdict:
    return weigh(heard, _rule(referee, players, box))


def first_attempt(verdicts: Sequence[Verdict]) -> Verdict:
    """The verdict that stands for a clip with several utterances, or none."""
    silence = verdicts[0] if verdicts else Verdict("ignore", "", "no speech")
    return next((verdict for verdict in verdicts if verdict.kind != "ignore"), silence)
