"""From several things that may have been said to one verdict. A wrong verdict is worse than a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicegm.core.speech import Expectation, Heard
from voicegm.core.verdict import Doubt, Verdict, VerdictKind
from voicegm.interpret.replies import REPLY as REPLY
from voicegm.language.rude import clean, is_rude

SURE = {"accept": 0.42, "token": 0.6, "command": 0.55, "reject": 0.6, "ask": 0.6}
"""The probability at which each kind of verdict is given without more ado."""
SURE_OF_A_REPLY = 0.65
"""A "no" taken for a "yes" is worse than one animal taken for another."""
SURE_OVER_THE_HOST = 0.9
"""What is left of the host's voice garbles a word, and may be a word itself."""
SURE_IN_A_CROWD = 0.7
"""A wrong verdict there also takes the card from whoever spoke next. It may even be half of a lone word."""
WORTH_ASKING = 0.2
"""The chance of a win at which the host asks, where it would otherwise refuse or let the words pass."""
WORTH_A_GUESS, MOST_GUESSES = 0.03, 3
LONGEST_ECHO = 4
"""Words. The host does not read a longer text back."""

AMID_TALK, AFTER_TALK = 0.3, 0.7
"""What is left of a probability amid talk: enough to ask about, and too little to rule on. Then in a lull."""
AN_ANSWER, A_LATER_ANSWER = 0.25, 0.6
"""A crowd is only talking, unless one word is this likely to be its first voice's answer, or another's."""
CORRECTIONS = ("no ", "nope ", "wait ", "sorry ", "i mean ", "actually ", "or ")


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


def best_guess(heard: Heard, rule: Callable[[str], Verdict], denied: Sequence[str]) -> Verdict:
    """For an unclear word that was asked for, and so is surely an answer: a question about the likeliest."""
    verdicts = (rule(each.text) for each in heard.hypotheses if each.probability >= WORTH_A_GUESS)
    fresh = (each for each in verdicts if each.kind in ("accept", "reject") and each.answer not in denied)
    guess = next((each for each in fresh if not is_rude(each.answer or each.heard)), None)
    if guess is None or len(denied) >= MOST_GUESSES:
        return Verdict("ignore", "", "the words were not clear")
    return _confirm(guess)


def is_babble(crowd: Sequence[Heard], rule: Callable[[str], Verdict] | None) -> bool:
    """Scraps of talk sound a little like many answers, and much like none."""
    return not any(
        each.probability * _trust(heard) >= (A_LATER_ANSWER if heard.place else AN_ANSWER)
        and rule is not None
        and rule(each.text).kind in ("accept", "reject")
        for heard in crowd
        for each in heard.hypotheses
    )


def _trust(heard: Heard) -> float:
    return AMID_TALK if heard.amid_talk else AFTER_TALK if heard.after_talk else 1.0


def _is_second_try(heard: Heard) -> bool:
    """In "elephant... no, chicken", the elephant has been judged already, and is all that counts."""
    return heard.after_answer and any(each.text.startswith(CORRECTIONS) for each in heard.hypotheses[:1])


def _outcomes(heard: Heard, rule: Callable[[str], Verdict]) -> list[_Outcome]:
    """Likeliest first. Texts that would be ruled the same way pool their probability."""
    pooled: dict[tuple[str, str], _Outcome] = {}
    for hypothesis in heard.hypotheses:
        verdict = rule(hypothesis.text)
        outcome = pooled.setdefault((verdict.kind, _what_matters(verdict)), _Outcome(verdict))
        outcome.probability += hypothesis.probability * (1 if verdict.kind == "command" else _trust(heard))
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
