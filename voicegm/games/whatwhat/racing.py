"""The second half of a round: answers, and who gets the card."""

from dataclasses import replace

from voicegm.core.deck import Deck
from voicegm.core.draft import Draft
from voicegm.core.moves import Attempt, Disputed
from voicegm.core.script import Ask, Interrupt, Line, Mark, RoundOver, Sound, StopClock
from voicegm.core.wordings import listed
from voicegm.games.whatwhat import dealing
from voicegm.games.whatwhat.state import Answer, State

_MOST_REASONS = 3


def barred(state: State, player: str) -> str:
    if player == state.sitting_out:
        return f"{player} is reading, and sits this one out"
    if player not in state.racers:
        return f"it's {state.racers[0]}'s turn"
    if state.has_answered(player):
        return f"one answer each, {player}"
    if state.head_start and state.early_birds and player not in state.early_birds:
        return f"wait for the chime, {player}"
    return ""


def attempt(deck: Deck, draft: Draft[State], move: Attempt) -> None:
    state, verdict = draft.state, move.verdict
    answer = Answer(verdict.answer, verdict.reason, move.player, move.certain)
    if len(state.racers) == 1:
        answer = replace(answer, player=state.racers[0], certain=True)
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
    return [miss for miss in state.misses if not miss.certain and miss.player in (None, player)]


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
    elif state.early_birds and all(map(state.has_answered, state.early_birds)):
        let_everyone_in(draft)


def let_everyone_in(draft: Draft[State]) -> None:
    if draft.state.head_start:
        draft.set(head_start=False)
        draft.add(Sound("chime"))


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


def _explain_misses(draft: Draft[State]) -> list[str]:
    reasons = list(dict.fromkeys(miss.reason for miss in draft.state.misses if miss.reason))[:_MOST_REASONS]
    for reason in reasons:
        draft.say("reason", reason=reason)
    return reasons


def _sentences(clauses: list[str]) -> str:
    return " ".join(f"{clause[:1].upper()}{clause[1:]}." for clause in clauses if clause)


def _win(deck: Deck, draft: Draft[State], answer: Answer, *, plain: bool = False) -> None:
    state, player = draft.state, answer.player
    assert player is not None and state.card is not None
    kind = state.asks if dealing.question_of(deck, state).answers else "nonsense"
    if not state.lessons:
        draft.set(
            pile=tuple(card for card in state.pile if card != state.card),
            hands={**state.hands, player: (*state.hands.get(player, ()), state.card)},
            reader=player if state.rotating else None,
            used=(*state.used, answer.text) if kind == "wrong" and answer.text else state.used,
            disputed=None,
        )
    _close(draft)
    draft.say(
        "practice_won" if state.lessons else "takes" if plain else f"takes_{kind}",
        name=player,
        answer=answer.text,
    )
    held = draft.state.held(player)
    needs = state.target(player) - held
    if not state.lessons and (needs == 1 or (needs > 0 and held > 1)):
        draft.say("one_more" if needs == 1 else "count", name=player, cards=held)
    reasons = _explain_misses(draft)
    draft.set(phase="settled", claim=None, taker=player, outcome=_sentences([answer.reason, *reasons]))
    if needs > 0:
        draft.add(Mark("next"))
    else:
        dealing.end(draft, draft.state.finishers)


def lose(deck: Deck, draft: Draft[State], why: str) -> None:
    """Nobody wins. The card is explained, and goes under the deck."""
    state = draft.state
    if not state.lessons:
        draft.set(pile=(*(card for card in state.pile if card != state.card), state.card), disputed=None)
    _close(draft)
    if why:
        draft.say(why)
    reasons = _explain_misses(draft)
    if state.question is not None:
        question = dealing.question_of(deck, state)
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
