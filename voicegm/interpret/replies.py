"""Understands replies to the host's own questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict
from voicegm.core.wordings import Wordings, load_wordings
from voicegm.interpret.names import names_in
from voicegm.interpret.phrasebook import Phrasebook, after_address, bare, with_names
from voicegm.interpret.understanding import as_command
from voicegm.interpret.weighing import REPLY
from voicegm.language.normalise import normalise
from voicegm.language.sounds import homophones

REPLIES = load_wordings(Path(__file__).with_name("replies.toml"))
NEW_NAMES = "new names"
"""The reply, when it is one or more names that the host has yet to learn."""
ME = "(me)"
SEPARATOR = "\n"
"""Joins the players, when a reply names several."""

_LONGEST_REPLY = 6
_NAME_PAUSE = 0.6


def _mentioned(wording: str, spoken: str) -> int:
    """Where in the words a wording is, or -1."""
    return f" {spoken} ".find(f" {wording} ")


@dataclass(frozen=True)
class ReplyRule:
    """A reply is an `accept` whose `answer` is the choice's name."""

    choices: Mapping[str, str]
    """Each normalised wording, and the choice that it makes."""
    book: Phrasebook
    players: tuple[str, ...] = ()
    """Those among the choices, of whom a reply may name several."""
    new_names: bool = False

    def __call__(self, text: str) -> Verdict:
        addressed = after_address(text)
        spoken = normalise(text) if addressed is None else addressed
        choice = self.choices.get(spoken) or self.choices.get(bare(spoken))
        command = None if choice else as_command(text, self.book)
        if command and not (command.answer == "unknown" and self._within(spoken)):
            return command
        choice = choice or (NEW_NAMES if self.new_names and names_in(text) else self._within(spoken))
        return Verdict("accept", text, REPLY, choice) if choice else Verdict("ignore", text, "no reply")

    def expectation(self, known: Sequence[str] = ()) -> Expectation:
        phrases, commands = dict.fromkeys(self.choices, 1.0), tuple(self.book)
        if self.new_names:
            return Expectation(
                "name",
                phrases,
                (),
                commands,
                tuple(known),
                pause=_NAME_PAUSE,
                patience=_NAME_PAUSE,
                rule=self,
            )
        return Expectation("reply", phrases, (), commands, self.players, rule=self)

    def _within(self, spoken: str) -> str | None:
        """The choice made somewhere in a short reply: "no, I didn't", "let's play wherewolf"."""
        if len(spoken.split()) > _LONGEST_REPLY:
            return None
        if named := [player for player in self.players if _mentioned(normalise(player), spoken) >= 0]:
            whole = [
                p
                for p in named
                if not any(p != q and _mentioned(normalise(p), normalise(q)) >= 0 for q in named)
            ]
            return SEPARATOR.join(whole)
        found = [(at, -len(w), w) for w in self.choices if (at := _mentioned(w, spoken)) >= 0]
        if found:
            return self.choices[min(found)[2]]
        return next((self.choices[alike] for alike in homophones(spoken) if alike in self.choices), None)


def wordings_of(choices: Wordings) -> dict[str, str]:
    return {normalise(wording): name for name, wordings in choices.items() for wording in wordings}


def stock(*names: str) -> Wordings:
    return {name: REPLIES[name] for name in names}


def naming(players: Sequence[str]) -> Wordings:
    """The choices of a question that is answered with a player's name, or with "me"."""
    named = {
        player: tuple(
            wording for template in REPLIES["player"] for wording, _ in with_names(template, [player])
        )
        for player in players
    }
    return {ME: REPLIES["me"], **named}


YES_NO = stock("yes", "no")
