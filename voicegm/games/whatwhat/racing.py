"""The second half of a round: answers, and who gets the card."""

from dataclasses import replace

from voicegm.core.deck import Deck
from voicegm.core.draft import Draft
from voicegm.core.moves import Attempt, Disputed
from voicegm.core.script import Ask, Interrupt, Line, Mark, RoundOver, Sound, StopClock
from voicegm.core.wordings import listed
from voicegm.games.whatwhat import dealing, evening, little, remarks
from voicegm.games.whatwhat.state import Answer, State


def barred(state: State, player: str) -> str:
    if player == state.sitting_out:
        return f"{player} is reading, and sits this one out"
    if player not in state.racers:
        return f"it's {state.racers[0]}'s turn"
    if state.has_answered(player):
        return f"one answer each, {player}"
    if state.head_start and state.early and player not in state.early:
        return f"wait for the chime, {player}"
    return ""


def attempt(deck: Deck, draft: Draft[State], move: Attempt) -> None:
    state, verdict = draft.state, move.verdict
    answer = Answer(verdict.answer, verdict.reason, move.player, move.certain)
    if len(state.racers) == 1:
        answer = replace(answer, player=state.racers[0], certain=True)
    evening.time_answer(draft, answer.player, move.seconds)
    if verdict.kind != "accept":
        if move.overruled:
            lose(deck, draft, "")
        else:
            _miss(deck, draft, answer)
    elif answer.player is None:
        lose(deck, draft, "unclaimed")
    elif (suspect := _maybe_theirs(state, answer.player)) and not move.overruled:
        draft.set(phase="checking", claim=answer)
        slots = {"name": answer.player, "answers": listed([miss.text for miss in suspect], "or")}
        draft.add(Interrupt(), Ask("second_answer", Line("you_too", slots)))
    else:
        _win(deck, draft, answer, plain=move.overruled)


def _maybe_theirs(state: State, player: str) -> list[Answer]:
    unowned = [miss for miss in state.misses if not miss.certain and miss.player in (None, player)]
    return [] if state.is_little(player) else unowned


def checked(deck: Deck, draft: Draft[State], reply: str | None) -> None:
    """The winner has said whether an earlier miss was theirs. Silence gets the benefit of the doubt."""
    state, claim = draft.state, draft.state.claim
    if claim is None or claim.player is None:
        return
    if reply != "yes":
        _win(deck, draft, claim)
        return
    own = _maybe_theirs(state, claim.player)[0]
    place = state.misses.index(own)
    draft.set(phase="open", claim=None, misses=state.misses[:place] + state.misses[place + 1 :])
    draft.say("honest", name=claim.player)
    _miss(deck, draft, replace(own, player=claim.player, certain=True))
    if draft.state.phase == "open":
        draft.say("race_on")


def _miss(deck: Deck, draft: Draft[State], miss: Answer) -> None:
    draft.set(misses=(*draft.state.misses, miss))
    state = draft.state
    if all(map(state.has_answered, state.racers)):
        lose(deck, draft, "all_missed" if len(state.racers) > 1 else "")
    elif _gets_second_try(state, miss):
        question = dealing.question_of(deck, state)
        draft.say("near_miss" if little.is_near(question, miss.text) else "good_try")
        little.hint(draft, question)
    elif state.head_start and all(map(state.has_answered, state.early)):
        _let_everyone_in(draft)


def _gets_second_try(state: State, miss: Answer) -> bool:
    return miss.player in state.little_ones and sum(each.player == miss.player for each in state.misses) == 1


def time_passed(deck: Deck, draft: Draft[State]) -> None:
    """A head start is over, or it is time for a hint."""
    state = draft.state
    if state.head_start:
        evening.time_silence(draft)
        _let_everyone_in(draft)
    elif not state.hinted and not all(map(state.has_answered, state.little_ones)):
        little.hint(draft, dealing.question_of(deck, state))
        draft.add(dealing.clock(draft.state))


def _let_everyone_in(draft: Draft[State]) -> None:
    draft.set(head_start=False)
    draft.add(Sound("chime"))
    if draft.state.little_ones:
        draft.add(dealing.clock(draft.state))


def disputed(deck: Deck, draft: Draft[State], move: Disputed) -> None:
    state = draft.state
    if state.disputed == state.card or state.lessons:
        poorest = min(move.claimants, key=state.held)
        draft.say("dispute_settled", name=poorest)
        _win(deck, draft, Answer(move.verdict.answer, move.verdict.reason, poorest, True), plain=True)
    else:
        same_card = state.card is not None and dealing.unasked(deck, state, state.card)
        start_again(deck, draft, "dispute" if same_card else "dispute_new_card")
        draft.set(disputed=draft.state.card)


def start_again(deck: Deck, draft: Draft[State], why: str) -> None:
    """The same card, with another question."""
    draft.add(Interrupt(), StopClock())
    draft.say(why)
    dealing.choose(deck, draft)


def _close(draft: Draft[State]) -> None:
    draft.add(Interrupt(), StopClock())
    if not draft.state.lessons:
        draft.add(RoundOver())


def _sentences(clauses: list[str]) -> str:
    return " ".join(f"{clause[:1].upper()}{clause[1:]}." for clause in clauses if clause)


def _win(deck: Deck, draft: Draft[State], answer: Answer, *, plain: bool = False) -> None:
    state, player = draft.state, answer.player
    assert player is not None and state.card is not None
    question = dealing.question_of(deck, state)
    if not state.lessons:
        wrong = little.lesson_of(state, question) == "wrong"
        draft.set(
            pile=tuple(card for card in state.pile if card != state.card),
            hands={**state.hands, player: (*state.hands.get(player, ()), state.card)},
            reader=player if state.rotating else None,
            used=(*state.used, answer.text) if wrong and answer.text else state.used,
            disputed=None,
            streak=state.streak + 1 if player == state.last_winner else 1,
            last_winner=player,
        )
    _close(draft)
    remarks.on_win(draft, question, answer, plain=plain)
    reasons = remarks.on_misses(draft, question)
    draft.set(phase="settled", claim=None, taker=player, outcome=_sentences([answer.reason, *reasons]))
    if draft.state.finishers:
        dealing.end(draft, draft.state.finishers)
    else:
        evening.offer(draft, player)
        draft.add(Mark("next"))


def lose(deck: Deck, draft: Draft[State], why: str) -> None:
    """Nobody wins. The card is explained, and goes under the deck."""
    state = draft.state
    if not state.lessons:
        draft.set(pile=(*(card for card in state.pile if card != state.card), state.card), disputed=None)
    _close(draft)
    if why:
        draft.say(why)
    question = None if state.question is None else dealing.question_of(deck, state)
    reasons = remarks.on_misses(draft, question)
    if question:
        if not question.answers:
            draft.say("was_nonsense")
            reasons.append("the question was nonsense")
        else:
            called_wrong = state.asks == "wrong" and state.phase in ("open", "checking")
            line = "was_right" if not called_wrong else "was_option" if question.options else "was_wrong"
            draft.say(line, answer=question.answers[0], category=question.category)
            reasons.append(f"the right answer was {question.answers[0]}")
    called = state.face if state.phase in ("open", "checking") else None
    draft.set(phase="settled", claim=None, taker=None, face=called, outcome=_sentences(reasons))
    draft.add(Mark("next"))
