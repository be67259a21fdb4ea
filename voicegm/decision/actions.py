"""What the host can do about a turn, and the verdict that reports each action."""

from dataclasses import dataclass
from typing import Literal

from voicegm.core.moves import Command
from voicegm.core.verdict import Doubt, Verdict
from voicegm.decision.outcomes import Chances, Outcome
from voicegm.interpret.meaning import Answer, Meaning, Talk
from voicegm.interpret.phrasebook import UNKNOWN
from voicegm.language.rude import clean

Action = Literal["act", "ask_who", "confirm", "repeat", "ask_first", "ignore"]
"""`act` accepts, refuses, obeys or takes a reply, as the meaning says. `ask_who` accepts an answer and asks
whose it was. `confirm` asks for a yes, `repeat` for the words again, and `ask_first` who led a crowd."""

_UNCLEAR = "the words were not clear"
_LONGEST_ECHO = 4
"""The host does not read back a text of more words than this."""


@dataclass(frozen=True)
class Decision:
    action: Action
    meaning: Meaning
    verdict: Verdict
    """The decision as it is reported. A question about an answer is an `ask` that carries its `Doubt`."""
    passed_over: Verdict | None = None
    """The answer that ignored words may have been, which "that counts" can still award."""


_SAY_AGAIN = Verdict("ask", "", _UNCLEAR, doubt=Doubt("repeat", "Say that again?"))
REPEAT_ANSWER = Decision("repeat", Answer(_SAY_AGAIN), _SAY_AGAIN)
"""Its verdict holds no words, since a guess at them could give the answer away."""
ASK_WHO_WAS_FIRST = Decision("ask_first", Talk(), Verdict("ask", "", "several people spoke at once"))


def act(outcome: Outcome) -> Decision:
    return Decision("act", outcome.meaning, outcome.verdict)


def ignore(chances: Chances, *, secret: bool) -> Decision:
    """The likeliest words are reported, unless they are only a guess that would show the right answer."""
    likeliest = next(iter(chances.outcomes), None)
    if likeliest is None:
        return Decision("ignore", Talk(), Verdict("ignore", "", "no words were made out"))
    gives_away = secret and likeliest.kind == "win" and likeliest.said < 1
    unclear = Verdict("ignore", "" if gives_away else likeliest.verdict.heard, _UNCLEAR)
    verdict = likeliest.verdict if likeliest.kind == "talk" else unclear
    # Almost any talk could be a miss, so only talk that might have won is kept for "that counts".
    kinds = ("win", "doubt") if likeliest.kind == "talk" else ("win", "doubt", "miss")
    answers = (each.verdict for each in chances.outcomes if each.kind in kinds)
    same = next((each for each in answers if each.heard == likeliest.verdict.heard), None)
    return Decision("ignore", Talk(), verdict, same)


def confirm(outcome: Outcome, player: str | None = None) -> Decision:
    """Asks about whichever is more in doubt: the words, or whether they were meant as an answer."""
    verdict, meaning = outcome.verdict, outcome.meaning
    if not isinstance(meaning, Answer):
        return Decision(
            "confirm", meaning, Verdict("ask", verdict.heard, "it may be a table command", verdict.answer)
        )
    reason, doubt = _UNCLEAR, Doubt("confirm", f"Was that {clean(echoed(verdict))}?", if_yes=verdict)
    if meaning.question and outcome.said - outcome.chance > 1 - outcome.said:
        question = f"{meaning.question.rstrip('?')}, {player}?" if player else meaning.question
        talk = Verdict("ignore", verdict.heard, "that was no answer")
        reason, doubt = "it may be table talk", Doubt("confirm", question, if_yes=verdict, if_no=talk)
    asking = Verdict("ask", verdict.heard, reason, verdict.answer, doubt, verdict.player)
    return Decision("confirm", Answer(asking), asking)


def repeat_command(text: str) -> Decision:
    """The host's name was made out, and what followed was not."""
    return Decision("repeat", Command(UNKNOWN), Verdict("ask", text, _UNCLEAR))


def echoed(verdict: Verdict) -> str:
    """The words of an answer as the host would read them back."""
    short = len(verdict.heard.split()) <= _LONGEST_ECHO
    return (verdict.heard if short else verdict.answer or verdict.heard).rstrip(".!?")
