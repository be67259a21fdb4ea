"""What the host says as a game starts, a round ends and a game ends: little, and less as the table learns."""

from pathlib import Path

from voicegm.core.draft import Draft
from voicegm.core.script import GameOver, Highlight, Sound
from voicegm.core.wordings import listed, load_wordings
from voicegm.games.whatwhat import little
from voicegm.games.whatwhat.deck import Deck, Question
from voicegm.games.whatwhat.state import Answer, State
from voicegm.language.categories import bare, category

LINES = load_wordings(Path(__file__).with_name("lines.toml"))
_MOST_REASONS = 3
_LEARNING_ROUNDS = 3
_STREAK = 3
_RARE = 0.15
"""The prior below which a wrong answer is inventive enough for a joke."""


def rules(deck: Deck) -> tuple[str, ...]:
    """The lines that explain a game with this deck."""
    questions = [question for card in deck.cards for question in card.questions]
    if any(question.category for question in questions):
        return "rules_die", "rules_nonsense", "rules_race"
    return "rules_options" if any(each.options for each in questions) else "rules_quiz", "rules_race"


def scores(state: State) -> str:
    ranked = sorted(state.setup.players, key=lambda player: -state.held(player))
    return listed([f"{player} has {state.held(player)}" for player in ranked])


def on_start(draft: Draft[State], questions: int) -> None:
    state = draft.state
    players = state.setup.players
    if state.asks_all:
        draft.say("begin_all", questions=questions)
    elif len(players) == 1:
        draft.say("solo", cards=state.target(players[0]))
    elif len(set(map(state.target, players))) == 1:
        draft.say("begin", cards=state.target(players[0]))
    else:
        draft.say("begin_uneven", targets=listed([f"{each} needs {state.target(each)}" for each in players]))
    if state.option("reader") == "rotating" and not state.rotating:
        draft.say("too_few_to_rotate")


def on_end(draft: Draft[State], winners: tuple[str, ...]) -> None:
    state = draft.state
    draft.set(phase="over", winners=winners)
    alone = len(state.setup.players) == 1
    if state.quiz and winners and not alone:
        draft.say("final_scores", cards=scores(state))
    if winners:
        draft.add(Sound("fanfare"))
    if alone and winners:
        draft.say("solo_won", name=winners[0], cards=state.held(winners[0]), rounds=len(state.asked))
    else:
        draft.say("won" if len(winners) == 1 else "shared" if winners else "no_winner", name=listed(winners))
    highlights = state.highlights.items()
    draft.add(*(Highlight(*each) for each in highlights if each[0] in state.setup.players), GameOver(winners))


def on_win(draft: Draft[State], question: Question, answer: Answer, *, plain: bool) -> None:
    """The card has already been handed over."""
    state, player = draft.state, answer.player or ""
    line = "practice_won" if state.lessons else _moment(state, question, answer, plain=plain)
    draft.say(line, name=player, answer=answer.text, cards=state.held(player))
    if little.lesson_of(state, question) == "wrong" and _is_rare(question, answer):
        draft.set(highlights={**state.highlights, player: answer.text})
    draft.set(outcome=_sentences([answer.reason, *_tell_misses(draft, question)]))


def on_loss(draft: Draft[State], question: Question | None) -> None:
    state, reasons = draft.state, _tell_misses(draft, question)
    if question and not question.answers:
        draft.say("was_nonsense")
        reasons.append("the question was nonsense")
    elif question:
        line = "was_right" if state.asks == "right" else "was_option" if question.options else "was_wrong"
        if state.phase != "ruling":
            draft.say(line, answer=question.answers[0], category=question.category)
        reasons.append(f"the right answer was {question.answers[0]}")
    draft.set(outcome=_sentences(reasons))


def _sentences(clauses: list[str]) -> str:
    return " ".join(f"{clause[:1].upper()}{clause[1:]}." for clause in clauses if clause)


def _moment(state: State, question: Question, answer: Answer, *, plain: bool) -> str:
    """A joke has to be earned, and news of the score comes before it."""
    player, lesson = answer.player or "", little.lesson_of(state, question)
    rivals = [state.needs(other) for other in state.setup.players if other != player]
    if player in state.finishers or plain:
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


def _is_rare(question: Question, answer: Answer) -> bool:
    return bool(question.category and answer.text) and category(question.category).prior(answer.text) < _RARE


def _is_inventive(state: State, question: Question, answer: Answer) -> bool:
    """The first wrong answer of a game is worth a word too, and so is any from a little one."""
    special = len(state.used) == 1 or state.is_little(answer.player or "")
    return _is_rare(question, answer) or (bool(answer.text) and special)


def _tell_misses(draft: Draft[State], question: Question | None) -> list[str]:
    """Returns every reason, for "why?". A table that knows the game hears only a surprising one."""
    state = draft.state
    reasons = {miss.reason: miss for miss in state.misses if miss.reason}
    told = [reason for reason, miss in reasons.items() if not state.is_little(miss.player or "")]
    if state.round > _LEARNING_ROUNDS or state.veterans or not state.face:
        told = [reason for reason in told if not _is_plain(state, question, reasons[reason])][:1]
    for reason in told[:_MOST_REASONS]:
        draft.say("reason", reason=reason)
    return list(reasons)[:_MOST_REASONS]


def _is_plain(state: State, question: Question | None, miss: Answer) -> bool:
    if question is None or not question.answers or not question.allows_wrong:
        return True
    if state.asks == "right":
        return little.is_near(question, miss.text)
    return miss.text in map(bare, question.answers)
