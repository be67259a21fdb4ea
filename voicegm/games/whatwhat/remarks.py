"""What the host says when a round ends: little, and less as the table learns."""

from voicegm.core.deck import Question
from voicegm.core.draft import Draft
from voicegm.games.whatwhat import little
from voicegm.games.whatwhat.state import Answer, State
from voicegm.language.categories import bare, category

_MOST_REASONS = 3
_LEARNING_ROUNDS = 3
_STREAK = 3
_RARE = 0.15
"""The prior below which a wrong answer is inventive enough for a joke."""


def on_win(draft: Draft[State], question: Question, answer: Answer, *, plain: bool) -> None:
    """After the card has been handed over."""
    state, player = draft.state, answer.player or ""
    line = "practice_won" if state.lessons else _moment(state, question, answer, plain=plain)
    draft.say(line, name=player, answer=answer.text, cards=state.held(player))


def _moment(state: State, question: Question, answer: Answer, *, plain: bool) -> str:
    """A joke has to be earned, and news of the score comes before it."""
    player, lesson = answer.player or "", little.lesson_of(state, question)
    rivals = [state.needs(other) for other in state.setup.players if other != player]
    if state.needs(player) <= 0 or plain:
        return "takes"
    if state.needs(player) == 1:
        return "one_more"
    if lesson == "nonsense" or (lesson == "wrong" and _is_inventive(state, question, answer)):
        return f"takes_{lesson}"
    if state.streak == _STREAK and rivals:
        return "streak"
    if state.held(player) == 1:
        return "takes_right" if state.misses and lesson == "right" else "first_card"
    return "level" if rivals and state.needs(player) == min(rivals) else "count"


def _is_inventive(state: State, question: Question, answer: Answer) -> bool:
    """The first wrong answer of a game is worth a word too, and so is any from a little one."""
    rare = bool(question.category) and category(question.category).prior(answer.text) < _RARE
    return bool(answer.text) and (rare or len(state.used) == 1 or state.is_little(answer.player or ""))


def on_misses(draft: Draft[State], question: Question | None) -> list[str]:
    """Gives every reason, for "why?". A table that has learnt is told one at most, and none that is plain."""
    state = draft.state
    reasons = {miss.reason: miss for miss in state.misses if miss.reason}
    told = [reason for reason, miss in reasons.items() if not state.is_little(miss.player or "")]
    if state.round > _LEARNING_ROUNDS or state.veterans:
        told = [reason for reason in told if not _is_plain(state, question, reasons[reason])][:1]
    for reason in told[:_MOST_REASONS]:
        draft.say("reason", reason=reason)
    return list(reasons)[:_MOST_REASONS]


def _is_plain(state: State, question: Question | None, miss: Answer) -> bool:
    if question is None or not question.answers:
        return True
    return (
        little.is_near(question, miss.text)
        if state.asks == "right"
        else miss.text in map(bare, question.answers)
    )
