"""Reads words that are said while a question or a part is open: an answer, a request or a name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from voicegm.core.game import Referee
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict
from voicegm.interpret.meaning import Answer, Command, Talk
from voicegm.interpret.names import ways_to_call
from voicegm.interpret.phrasebook import HOLD, Phrasebook, after_address, find_command, without_address
from voicegm.interpret.replies import as_verdict
from voicegm.interpret.templates import plain
from voicegm.language.normalise import normalise

Rulings = Mapping[str, Mapping[str, bool]]

_REMEMBERED_PRIOR = 0.5


@dataclass(frozen=True)
class AttemptRule:
    """Judges words said while a question or a part is open."""

    referee: Referee
    book: Phrasebook
    racers: tuple[str, ...] = ()
    """Players whose name beside an answer says who gave it."""
    rulings: Rulings = field(default_factory=dict)

    def __call__(self, text: str) -> Verdict:
        meaning = self.meaning(text)
        return meaning.verdict if isinstance(meaning, Answer) else as_verdict(meaning, text)

    def meaning(self, text: str) -> Answer | Command | Talk:
        """An answer may be one that its referee ignores."""
        if after_address(text) is not None:
            return find_command(text, self.book) or Talk(addressed=True)
        verdict = self._judge(text)
        if (verdict.kind != "accept" or verdict.loose) and (order := self.book.match(text)):
            if order.name != HOLD:
                return order
            if not self.muses or without_address(plain(text))[1]:
                return Command("pause")
            return Answer(Verdict("ignore", text, "that was thinking aloud"))
        for player, rest in self._signatures(text):
            if not rest and verdict.kind != "accept":
                return Answer(Verdict("ignore", text, "a player's name", player=player))
            if rest and (signed := self._judge(rest)).kind != "ignore":
                return Answer(_signed(signed, text, player))
        return Answer(verdict)

    @property
    def muses(self) -> bool:
        """Whether the player has a sentence to make up, and may think aloud."""
        return self.referee.expectation().kind == "sentence"

    def expectation(self) -> Expectation:
        expectation = self.referee.expectation()
        remembered = {
            word: _REMEMBERED_PRIOR
            for topic, ruled in self.rulings.items()
            for word in ruled
            if (doubt := self.referee.rule(word).doubt) and doubt.topic == topic
        }
        phrases = {**remembered, **expectation.phrases} if remembered else expectation.phrases
        commands, primer = tuple(self.book), self.book.primer
        return replace(
            expectation, phrases=phrases, commands=commands, names=self.racers, primer=primer, rule=self
        )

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
        for strip in (spoken.removesuffix, spoken.removeprefix):
            for name, player in ways_to_call(self.racers).items():
                if (rest := strip(f" {name} ")) != spoken:
                    yield player, rest.strip()


def _signed(verdict: Verdict, text: str, player: str) -> Verdict:
    """The verdict, and whatever it may yet become, credited to a player."""
    doubt = verdict.doubt
    if doubt and doubt.if_yes and doubt.if_no:
        doubt = replace(
            doubt, if_yes=_signed(doubt.if_yes, text, player), if_no=_signed(doubt.if_no, text, player)
        )
    return replace(verdict, heard=text, player=player, doubt=doubt)
