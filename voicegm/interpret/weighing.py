"""From several things that may have been said to one verdict. A wrong verdict is worse than a question."""

from collections.abc import Callable
from dataclasses import dataclass

from voicegm.core.speech import Expectation, Heard
from voicegm.core.verdict import Doubt, Verdict, VerdictKind
from voicegm.language.rude import clean, is_rude

SURE = {"accept": 0.45, "token": 0.6, "command": 0.55, "reject": 0.45, "ask": 0.6}
"""The probability at which each kind of verdict is given without more ado."""
SURE_OF_A_REPLY = 0.65
"""A "no" taken for a "yes" is worse than one animal taken for another."""
SURE_OVER_THE_HOST = 0.9
"""What is left of the host's voice garbles a word, and may be a word itself."""
SURE_IN_A_CROWD = 0.5
"""A wrong verdict there also takes the card from whoever spoke next."""
WORTH_ASKING = 0.2
"""The chance of a win at which the host asks, where it would otherwise refuse or let the words pass."""
LONGEST_ECHO = 4
"""Words. The host does not read a longer text back."""

AMID_TALK = 0.4
"""What is left of a probability amid talk: enough to ask about, and too little to rule on."""
CORRECTIONS = ("no ", "nope ", "wait ", "sorry ", "i mean ", "actually ", "or ")

REPLY = "a reply"
"""The reason of a verdict that accepts one choice out of several, which its `answer` names."""

_WINS = ("accept", "token")


@dataclass
class _Outcome:
    verdict: Verdict
    """On the likeliest of the texts that end this way."""
    probability: float = 0.0


def weigh(heard: Heard, rule: Callable[[str], Verdict]) -> Verdict:
    if _is_second_try(heard):
        return Verdict("ignore", "", "a second try")
    outcomes = _outcomes(heard, rule)
    if not outcomes:
        return Verdict("ignore", "", "no words were made out")
    likeliest = outcomes[0].verdict
    wins = [outcome for outcome in outcomes if outcome.verdict.kind in _WINS]
    win = wins[0].verdict if wins else None
    chance = sum(outcome.probability for outcome in wins)
    if _is_sure(outcomes[0], heard) and (likeliest is win or chance < WORTH_ASKING):
        return likeliest
    if win and chance >= WORTH_ASKING and not is_rude(win.answer or win.heard):
        return _confirm(win)
    if likeliest.kind == "ignore":
        return likeliest
    return Verdict("ignore", likeliest.heard, "the words were not clear")


def settles(heard: Heard, expectation: Expectation) -> bool:
    """Whether these words are enough, so that hearing need not wait for more."""
    if expectation.rule is None:
        return False
    kind = weigh(heard, expectation.rule).kind
    return kind == "accept" or (kind == "reject" and expectation.kind == "answer")


def chance_of(kind: VerdictKind, heard: Heard, rule: Callable[[str], Verdict] | None) -> float:
    """That the words earn this kind of verdict."""
    return (
        sum(each.probability for each in _outcomes(heard, rule) if each.verdict.kind == kind) if rule else 0.0
    )


def _is_second_try(heard: Heard) -> bool:
    """In "elephant... no, chicken", the elephant has been judged already, and is all that counts."""
    return heard.after_answer and any(each.text.startswith(CORRECTIONS) for each in heard.hypotheses[:1])


def _outcomes(heard: Heard, rule: Callable[[str], Verdict]) -> list[_Outcome]:
    """Likeliest first. Texts that would be ruled the same way pool their probability."""
    pooled: dict[tuple[str, str], _Outcome] = {}
    for hypothesis in heard.hypotheses:
        verdict = rule(hypothesis.text)
        outcome = pooled.setdefault((verdict.kind, _what_matters(verdict)), _Outcome(verdict))
        doubted = heard.amid_talk and verdict.kind != "command"
        outcome.probability += hypothesis.probability * (AMID_TALK if doubted else 1)
    return sorted(pooled.values(), key=lambda outcome: -outcome.probability)


def _what_matters(verdict: Verdict) -> str:
    """Any miss or win is as good as another, but two replies, commands or questions are not."""
    distinct = verdict.kind in ("command", "ask") or verdict.reason == REPLY
    return verdict.answer if distinct else ""


def _is_sure(outcome: _Outcome, heard: Heard) -> bool:
    kind = outcome.verdict.kind
    if kind == "ignore":
        return False
    # Commands are meant to interrupt, and can be taken back.
    garbled = heard.overlapped and kind != "command"
    usual = SURE_OF_A_REPLY if outcome.verdict.reason == REPLY else SURE[kind]
    usual = max(usual, SURE_IN_A_CROWD) if heard.crowd > 1 else usual
    return outcome.probability >= (SURE_OVER_THE_HOST if garbled else usual)


def _confirm(verdict: Verdict) -> Verdict:
    words = clean(
        verdict.heard if len(verdict.heard.split()) <= LONGEST_ECHO else verdict.answer or verdict.heard
    )
    misheard = Verdict("ignore", verdict.heard, "it was misheard")
    doubt = Doubt("confirm", f"Was that {words.rstrip('.!?')}?", if_yes=verdict, if_no=misheard)
    return Verdict("ask", verdict.heard, "the words were not clear", verdict.answer, doubt, verdict.player)
