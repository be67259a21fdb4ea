"""Reads words that are said while a question or a part is open: an answer, a command or a name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from voicegm.core.game import Referee
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict
from voicegm.interpret.intent import is_likely_meant
from voicegm.interpret.meaning import Answer, Command, Talk
from voicegm.interpret.names import ways_to_call
from voicegm.interpret.phrasebook import HOLD, Phrasebook, after_address, find_command, without_address
from voicegm.interpret.replies import as_verdict
from voicegm.interpret.templates import plain
from voicegm.language.categories import bare, home
from voicegm.language.normalise import normalise, words
from voicegm.language.phrases import NOUNS, SUBJECTS, without_asides, word_class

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
    turn: str | None = None
    """The player whose turn it is. In a race it is nobody's."""

    def __call__(self, text: str) -> Verdict:
        """The likeliest verdict without the encoder, for hearing to try on its many candidates."""
        meaning = self.meaning(text)
        if not isinstance(meaning, Answer):
            return as_verdict(meaning, text)
        verdict = meaning.verdict
        if verdict.clues and not is_likely_meant(text, verdict.clues, self.book.players):
            return Verdict("ignore", verdict.heard, "that was no answer")
        return replace(verdict, clues=None)

    def meaning(self, text: str) -> Answer | Command | Talk:
        """What the grammar and the referee make of a text. An answer that has clues may yet be talk."""
        if after_address(text) is not None:
            return find_command(text, self.book) or Talk(addressed=True)
        verdict = self._judge(text)
        if command := self.book.match(text):
            if self._outranks_a_command(verdict, text):
                return Answer(replace(verdict, clues=None))
            if command.name != HOLD:
                return command
            if not self.thinks_aloud or without_address(plain(text))[1]:
                return Command("pause")
            return Answer(Verdict("ignore", text, "that was thinking aloud"))
        for player, rest in self._signatures(text, verdict):
            if not rest:
                return Answer(Verdict("ignore", text, "a player's name", player=player))
            signed = self._judge(rest)
            if signed.kind == "accept" or (signed.kind != "ignore" and _is_complete(rest)):
                return Answer(_signed(signed, text, player))
        return Answer(verdict)

    @property
    def thinks_aloud(self) -> bool:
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
        ruled = None if allowed is None else doubt.if_yes if allowed else doubt.if_no
        is_bare = bare(without_asides(text)) == verdict.answer
        return replace(ruled, clues=None if is_bare else verdict.clues) if ruled else verdict

    def _outranks_a_command(self, verdict: Verdict, text: str) -> bool:
        """An answer must be the whole text. A part may have more words, unless they make it a sentence."""
        if verdict.kind != "accept" or verdict.clues is None:
            return verdict.kind == "accept"
        key, (first, *rest) = verdict.clues.key.split(), words(text)
        if not self.thinks_aloud:
            return bare(text) == verdict.clues.key
        others = (first, *(word for word in rest if word not in key))
        return not any(word_class(word) in SUBJECTS or word in ("that", "this", "again") for word in others)

    def _signatures(self, text: str, whole: Verdict) -> Iterator[tuple[str, str]]:
        """Each player whose name ends or else starts the text, with the other words.

        A name that belongs to a known answer, as in "Big Ben" or "Postman Pat", is no signature.
        """
        spoken = f" {normalise(text)} "
        is_known = whole.kind == "accept" or (" " in whole.answer and home(whole.answer))
        for strip in (spoken.removesuffix, spoken.removeprefix):
            for name, player in ways_to_call(self.racers).items():
                in_answer = self.thinks_aloud or (is_known and f" {name} " in f" {normalise(whole.answer)} ")
                rest = strip(f" {name} ")
                if rest != spoken and not in_answer and rest.split()[-1:] not in (["called"], ["named"]):
                    yield player, rest.strip()


def _is_complete(said: str) -> bool:
    """Whether words stand without the name that follows them, as "big" and "come on" do not."""
    return bool(home(said)) or word_class(said) in (*NOUNS, "name", "number", "unknown")


def _signed(verdict: Verdict, text: str, player: str) -> Verdict:
    """The verdict, and whatever it may yet become, credited to a player."""
    doubt = verdict.doubt
    if doubt and doubt.if_yes and doubt.if_no:
        doubt = replace(
            doubt, if_yes=_signed(doubt.if_yes, text, player), if_no=_signed(doubt.if_no, text, player)
        )
    return replace(verdict, heard=text, player=player, doubt=doubt)
