"""The second half of a round: answers, and who gets the card."""

from dataclasses import replace

from voicegm.core.draft import Draft
from voicegm.core.moves import Attempt, Disputed
from voicegm.core.script import Ask, Interrupt, Line, Mark, RoundOver, Sound, StopClock
from voicegm.core.wordings import listed
from voicegm.games.whatwhat import dealing, handicap, little, pile, remarks
from voicegm.games.whatwhat.deck import Deck
from voicegm.games.whatwhat.state import Answer, State


def barred(state: State, player: str) -> str:
    if player == state.sitting_out:
        return f"{player} is reading, and sits this one out"
    if player not in state.racers:
        return f"it's {state.racers[0]}'s turn"
    if player in state.given_up:
        return f"you gave this one up, {player}"
    if state.is_out(player):
        return f"one answer each, {player}"
    if state.head_start and state.early and player not in state.early:
        return f"wait for the chime, {player}"
    return ""


def attempt(deck: Deck, draft: Draft[State], move: Attempt) -> None:
    state, verdict = draft.state, move.verdict
    answer = Answer(verdict.answer, verdict.reason, move.player, move.certain)
    if len(state.racers) == 1 and not (move.overruled and move.certain and move.player):
        answer = replace(answer, player=state.racers[0], certain=True)
    handicap.time_answer(draft, answer.player, move.seconds)
    if verdict.doubt:
        _miss(deck, draft, replace(answer, reason="", doubt=verdict.doubt.question))
    elif verdict.kind != "accept":
        if move.overruled and state.revealed:
            lose(deck, draft, "")
        else:
            _miss(deck, draft, answer)
    elif answer.player is None:
        lose(deck, draft, "unclaimed")
    elif (suspect := _maybe_theirs(state, answer.player)) and not move.overruled:
        draft.set(phase="checking", claim=answer, revealed=True)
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
    if state.all_out:
        lose(deck, draft, "all_missed" if len(state.racers) > 1 else "")
    elif miss.doubt:
        draft.say("near")
    elif miss.player in state.little_ones and sum(each.player == miss.player for each in state.misses) == 1:
        question = pile.question_of(deck, state)
        draft.say("near_miss" if little.is_near(question, miss.text) else "good_try")
        little.hint(draft, question)
    _end_unused_head_start(draft)


def give_up(deck: Deck, draft: Draft[State], player: str | None) -> None:
    """One player leaves the race. When nobody knows who it was, nobody is locked out."""
    state = draft.state
    if player and (player not in state.racers or player in state.given_up):
        return
    draft.set(given_up=(*state.given_up, player))
    if draft.state.all_out:
        lose(deck, draft, "passed")
    else:
        draft.say("gave_up" if player else "race_on", name=player)
        _end_unused_head_start(draft)


def time_passed(deck: Deck, draft: Draft[State]) -> None:
    """A head start is over, or it is time for a hint."""
    state = draft.state
    if state.head_start:
        handicap.time_silence(draft)
        _let_everyone_in(draft)
    elif not state.hinted and not all(map(state.is_out, state.little_ones)):
        little.hint(draft, pile.question_of(deck, state))


def _end_unused_head_start(draft: Draft[State]) -> None:
    state = draft.state
    if state.phase == "open" and state.head_start and all(map(state.is_out, state.early)):
        _let_everyone_in(draft)


def _let_everyone_in(draft: Draft[State]) -> None:
    draft.set(head_start=False)
    draft.add(Sound("chime"))
    if draft.state.little_ones:
        draft.add(little.clock(draft.state))


def disputed(deck: Deck, draft: Draft[State], move: Disputed) -> None:
    """The card is played again once. After that, or with no question left, the claimant with fewer wins."""
    state = draft.state
    assert state.card is not None
    if state.disputed == state.card or state.lessons or pile.is_spent(deck, state):
        poorest = min(move.claimants, key=state.held)
        draft.say("dispute_settled", name=poorest)
        _win(deck, draft, Answer(move.verdict.answer, move.verdict.reason, poorest, True), plain=True)
    else:
        draft.add(Interrupt(), StopClock())
        draft.say("dispute" if pile.unasked(deck, state, state.card) else "dispute_new_card")
        dealing.choose(deck, draft)
        draft.set(disputed=draft.state.card)


def too_soon(deck: Deck, draft: Draft[State]) -> None:
    """The card gets another question. If it has no other, it goes under the deck with this one unspent."""
    state = draft.state
    assert state.card is not None
    draft.add(Interrupt(), StopClock())
    draft.say("too_soon")
    if state.lessons or pile.unasked(deck, state, state.card):
        dealing.choose(deck, draft)
    else:
        draft.set(asked=state.known, pile=_under(state))
        dealing.draw(deck, draft)


def _under(state: State) -> tuple[int, ...]:
    """The pile with the card in play at the bottom."""
    return tuple(sorted(state.pile, key=lambda card: card == state.card))


def _close(draft: Draft[State]) -> None:
    draft.add(Interrupt(), StopClock())
    if not draft.state.lessons:
        draft.add(RoundOver())


def _win(deck: Deck, draft: Draft[State], answer: Answer, *, plain: bool = False) -> None:
    state, player = draft.state, answer.player
    assert player is not None and state.card is not None
    question = pile.question_of(deck, state)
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
    draft.set(phase="settled", claim=None, taker=player)
    if draft.state.finishers:
        remarks.on_end(draft, draft.state.finishers)
    else:
        if not pile.is_spent(deck, state):
            handicap.offer(draft, player)
        draft.add(Mark("next"))


def lose(deck: Deck, draft: Draft[State], why: str) -> None:
    """Nobody has won. Unless the table allows a near answer, the card goes under the deck."""
    state = draft.state
    if any(miss.doubt for miss in state.misses):
        draft.add(Interrupt(), StopClock())
        ask_about_near_answer(draft)
        return
    if not state.lessons:
        draft.set(pile=_under(state), disputed=None)
    _close(draft)
    if why:
        draft.say(why)
    if not state.is_called:
        draft.set(face=None)
    remarks.on_loss(draft, None if state.question is None else pile.question_of(deck, state))
    draft.set(phase="settled", claim=None, taker=None)
    draft.add(Mark("next"))


def ask_about_near_answer(draft: Draft[State]) -> None:
    """This gives the answer away, so it waits until everyone has had their go."""
    near = next(miss for miss in draft.state.misses if miss.doubt)
    draft.set(phase="ruling", claim=near, revealed=True)
    draft.add(Ask("ruling", Line("question", {"question": near.doubt})))


def near_answer_ruled(deck: Deck, draft: Draft[State], reply: str | None) -> None:
    """`reply` is a yes or no, or the player whose answer it was."""
    state, near = draft.state, draft.state.claim
    assert near is not None
    players = state.setup.players
    player = reply if reply in players else near.player if reply == "yes" else None
    if player in players:
        _win(deck, draft, replace(near, reason="the table allowed it", player=player), plain=True)
    elif reply == "yes":
        draft.add(Ask("who", Line("whose"), "player"))
    else:
        draft.set(misses=tuple(replace(miss, doubt="") if miss == near else miss for miss in state.misses))
        lose(deck, draft, "")
