"""Understands replies to the host's own questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict
from voicegm.core.wordings import Wordings
from voicegm.interpret import polarity
from voicegm.interpret.introductions import newcomers_in
from voicegm.interpret.meaning import ME as ME
from voicegm.interpret.meaning import Choice, Command, Introduction, Meaning, Players, Talk, Unsure
from voicegm.interpret.names import mark_players
from voicegm.interpret.phrasebook import UNKNOWN, Phrasebook, find_command, is_forbidding, without_address
from voicegm.interpret.polarity import LONGEST_REPLY, NO, UNSURE, WORDINGS, YES, stock_pattern
from voicegm.interpret.templates import PLAYER, cores, fits, holds, is_literal, pattern, plain
from voicegm.language.normalise import normalise
from voicegm.language.sounds import homophones

REPLIES = {name: tuple(filter(is_literal, wordings)) for name, wordings in WORDINGS.items()}
REPLY = "a reply"
"""The reason of a verdict that accepts one choice out of several, which its `answer` names."""
NEW_NAMES = "new names"
"""The reply, when it is one or more names that the host has yet to learn."""
SEPARATOR = "\n"
"""Joins the players, when a reply names several."""

_STOCK = frozenset(normalise(wording) for wordings in REPLIES.values() for wording in wordings)
_LONGEST_CHOICE = 10
"""A choice or a name is not looked for in a sentence of more words than this."""
_NAME_PAUSE = 0.6
_POLAR = (YES, NO, UNSURE)
_INTRODUCING = ("add", "easier")
"""Commands whose words are a reply at the roll call: "Tom wants to play"."""
_NAMING = ("claim", "credit")
"""Commands whose words are a reply to "Who was that?"."""


@dataclass(frozen=True)
class ReplyRule:
    """The host waits for a reply. As a verdict, that is an `accept` whose `answer` names the choice."""

    choices: Mapping[str, str]
    """Each normalised wording, and the choice that it makes."""
    book: Phrasebook
    players: tuple[str, ...] = ()
    """The players who are among the choices. A reply may name several of them."""
    new_names: bool = False
    question: str = ""

    def __call__(self, text: str) -> Verdict:
        return as_verdict(self.meaning(text), text)

    def meaning(self, text: str) -> Meaning:
        said, addressed = without_address(plain(text))
        if choice := self._exact(normalise(text)) or (addressed and self._exact(said.strip())):
            return choice
        if reply := self._stock(said if addressed else text):
            return reply
        command = find_command(text, self.book)
        name = command.name if command else None
        if self.new_names and name in (None, *_INTRODUCING) and (newcomers := newcomers_in(text)):
            return Introduction(newcomers)
        if command and name != UNKNOWN and not (self.players and name in _NAMING):
            return command
        return self._within(said, text) or command or Talk(addressed)

    def polar(self, kind: str) -> Meaning | None:
        """What a yes, a no or a don't know is here, if the question takes one."""
        if kind == UNSURE:
            return Unsure() if self.choices and not self.new_names else None
        return self._exact(REPLIES[kind][0])

    def expectation(self, known: Sequence[str] = ()) -> Expectation:
        phrases, commands = dict.fromkeys(self.choices, 1.0), tuple(self.book)
        if self.new_names:
            return Expectation(
                "name",
                phrases,
                commands=commands,
                names=tuple(known),
                pause=_NAME_PAUSE,
                patience=_NAME_PAUSE,
                rule=self,
            )
        if self.polar(YES):
            commands += tuple(map(normalise, REPLIES[UNSURE]))
        return Expectation(
            "reply", phrases, commands=commands, names=self.players, primer=self.book.primer, rule=self
        )

    def _exact(self, wording: str) -> Meaning | None:
        choice = self.choices.get(wording)
        if choice is None:
            return None
        return Players((choice,)) if choice in (ME, *self.players) else Choice(choice)

    def _stock(self, text: str) -> Meaning | None:
        """A question that offers a stock reply's usual wording takes all its wordings."""
        said = plain(text)
        if len(said.split()) > LONGEST_REPLY:
            return None
        offered = {
            name: reply
            for name, wordings in REPLIES.items()
            if name not in _POLAR and (reply := self._exact(normalise(wordings[0])))
        }
        for core in cores(said):
            for name, reply in offered.items():
                if stock_pattern(name).fullmatch(core):
                    return reply
        kind = polarity.polarity(text)
        return self.polar(kind) if kind else None

    def _within(self, said: str, text: str) -> Meaning | None:
        """The choice made somewhere in a sentence: "I think it was Jo", "let's play wherewolf"."""
        is_short = len(said.split()) <= _LONGEST_CHOICE
        named = self._choice_named(said, text) if is_short and not self.players else None
        # A choice says more than the yes or no before it: "no, let's play wherewolf".
        if named and named not in (self.polar(YES), self.polar(NO)):
            return named
        kind = polarity.leading_polarity(text) or polarity.echo_polarity(text, self.question)
        if kind and self.polar(YES) and self.polar(NO):
            return self.polar(kind)
        return self._named(said) if is_short and self.players else named

    def _choice_named(self, said: str, text: str) -> Meaning | None:
        opening = pattern("[<padding>] <plain_no>").match(said)
        if holds("<negation>", said[opening.end() if opening else 0 :]) or is_forbidding(text):
            return None
        own = [wording for wording in self.choices if wording not in _STOCK]
        found = [(at, -len(each), each) for each in own if (at := f" {said}".find(f" {plain(each)}")) >= 0]
        if found:
            return self._exact(min(found)[2])
        return next(filter(None, map(self._exact, homophones(said.strip()))), None)

    def _named(self, said: str) -> Meaning | None:
        marked, named = mark_players(said, self.players)
        # Of "not Ben, Ana" only Ana is left.
        denials = [found.span() for found in pattern("<denying_a_player>").finditer(marked)]
        places = [at for at, letter in enumerate(marked) if letter == PLAYER]
        meant = {
            player
            for player, at in zip(named, places, strict=True)
            if not any(start <= at < end for start, end in denials)
        }
        if meant:
            return Players(tuple(player for player in self.players if player in meant))
        if any(fits("[no] <oneself>", core) for core in cores(pattern("not {name}").sub("", marked))):
            return Players((ME,))
        return next(filter(None, map(self._exact, homophones(said.strip()))), None)


def as_verdict(meaning: Meaning, text: str) -> Verdict:
    """Reports a meaning that is no answer as a verdict."""
    match meaning:
        case Command(name, player):
            return Verdict("command", text, "a table command", name, player=player)
        case Choice(name):
            return Verdict("accept", text, REPLY, name)
        case Players(names):
            return Verdict("accept", text, REPLY, SEPARATOR.join(names))
        case Introduction():
            return Verdict("accept", text, REPLY, NEW_NAMES)
        case Unsure():
            return Verdict("ignore", text, "neither yes nor no")
    return Verdict("ignore", text, "no reply")


def wordings_of(choices: Wordings) -> dict[str, str]:
    return {normalise(wording): name for name, wordings in choices.items() for wording in wordings}


def stock(*names: str) -> Wordings:
    return {name: REPLIES[name] for name in names}


def naming(players: Sequence[str]) -> Wordings:
    """The choices of a question that is answered with a player's name, or with "me"."""
    named = {
        player: tuple(template.replace("{name}", player) for template in REPLIES["player"])
        for player in players
    }
    return {ME: REPLIES["me"], **named}


YES_NO = stock("yes", "no")
