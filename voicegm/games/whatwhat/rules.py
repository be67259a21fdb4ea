"""What? What! as a reducer."""

from collections.abc import Mapping
from dataclasses import replace

from voicegm.core import moves
from voicegm.core.draft import Draft
from voicegm.core.game import Opening
from voicegm.core.options import owner_of
from voicegm.core.script import GameOver, Interrupt, Item, StopClock
from voicegm.games.whatwhat import dealing, handicap, little, pile, racing, remarks
from voicegm.games.whatwhat.board import board
from voicegm.games.whatwhat.deck import Deck, deck_members
from voicegm.games.whatwhat.grammar import member_noun
from voicegm.games.whatwhat.referee import referee_for
from voicegm.games.whatwhat.state import State
from voicegm.games.whatwhat.view import Board
from voicegm.language.categories import category

Step = tuple[State, tuple[Item, ...]]


class WhatWhat:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._members = deck_members(deck)

    def start(self, setup: moves.Setup) -> Step:
        deck = self._deck
        state = State(
            replace(setup, seen=()),
            pile.shuffled(deck, setup.seed, setup.seen),
            dict.fromkeys(setup.players, ()),
            noted=tuple(filter(owner_of, setup.seen)),
            veterans=bool(setup.seen),
            asked_before=pile.asked_before(deck, setup.seen),
            quiz=pile.has_quiz_questions(deck),
        )
        draft = Draft(state)
        (dealing.practise if setup.teach else dealing.begin)(deck, draft)
        return draft.done()

    def step(self, state: State, move: moves.Move) -> Step:
        draft, deck = Draft(state), self._deck
        match move, state.phase:
            case moves.Reached("offered"), "seating":
                dealing.first_round(deck, draft)
            case moves.Reached("shown"), "showing":
                dealing.choose(deck, draft)
            case moves.Reached("rolling"), "reading":
                draft.set(phase="rolling")
            case moves.Reached("open"), "rolling":
                draft.set(phase="open")
                little.teach(draft, pile.question_of(deck, state))
            case moves.Reached("next"), "settled":
                dealing.next_round(deck, draft)
            case moves.Answered(kind, reply), _:
                self._answered(draft, kind, reply)
            case moves.Attempt(overruled=True), _ if state.is_asking:
                racing.attempt(deck, draft, move)
            case moves.Attempt(), "open":
                racing.attempt(deck, draft, move)
            case moves.Attempt(verdict), "reading" | "rolling" if not state.face and verdict.kind == "accept":
                # A wrong guess costs nothing yet, since it may be a late answer to the question before.
                draft.add(dealing.report(deck, state))
                draft.set(phase="open")
                racing.attempt(deck, draft, move)
            case moves.Disputed(), _ if state.is_asking:
                racing.disputed(deck, draft, move)
            case moves.TooSoon(), "reading" | "rolling" | "open" if state.face:
                racing.too_soon(deck, draft)
            case moves.TimeLow(), "open":
                racing.time_passed(deck, draft)
            case moves.TimeUp(), "open":
                racing.lose(deck, draft, "time_up")
            case moves.Command(), _:
                self._command(draft, move)
            case moves.Resumed(), _:
                self._resume(draft)
            case moves.Changed(setup), _:
                self._change(draft, setup)
        return draft.done()

    def _answered(self, draft: Draft[State], kind: str, reply: str | None) -> None:
        state, deck = draft.state, self._deck
        match kind, state.phase:
            case "offer", "seating":
                dealing.offer_answered(draft, reply)
            case "who", "seating":
                draft.set(reader=reply or state.setup.players[0])
                dealing.draw(deck, draft)
            case "question", "choosing":
                dealing.chosen(deck, draft, reply)
            case "roll", "reading":
                (dealing.roll if reply else dealing.ask_question)(deck, draft)
            case "second_answer", "checking":
                racing.checked(deck, draft, reply)
            case "ruling" | "who", "ruling":
                racing.near_answer_ruled(deck, draft, reply)
            case "offer", "settled" if reply == "yes" and state.taker:
                handicap.accepted(draft, state.taker)

    def _command(self, draft: Draft[State], command: moves.Command) -> None:
        state, deck = draft.state, self._deck
        match command.name:
            case "score":
                draft.say("score", cards=remarks.scores(state))
            case "rules":
                for line in remarks.rules(deck):
                    draft.say(line)
            case "explain":
                self._explain(draft)
            case "why":
                # Play moves on at once, so until someone misses again this is about the last round.
                about_last = state.outcome and (state.is_settled or not state.misses)
                draft.say("outcome" if about_last else "why_later", outcome=state.outcome)
            case "describe" if state.card is not None:
                description = state.description_of(deck.cards[state.card])
                draft.say("description" if description else "no_description", description=description)
            case "repeat" | "resume" if state.is_asking:
                if not state.is_called:
                    draft.add(Interrupt())
                if command.name == "resume":
                    dealing.describe(deck, draft)
                if state.is_called:
                    draft.say("question", question=pile.question_of(deck, state).in_full)
                    dealing.call(draft)
                else:
                    dealing.ask_question(deck, draft)
            case "repeat" if state.is_settled and state.outcome:
                draft.say("outcome", outcome=state.outcome)
            case "give_up" if state.phase in ("reading", "rolling", "open"):
                racing.give_up(deck, draft, command.player or command.speaker)
            case "skip" if state.lessons:
                draft.add(Interrupt(), StopClock())
                dealing.begin(deck, draft)
            case "skip" | "pass" if state.is_asking or state.phase in ("showing", "choosing"):
                racing.lose(deck, draft, "passed")

    def _explain(self, draft: Draft[State]) -> None:
        """The advice is the same for a nonsense question, or it would give that away."""
        state = draft.state
        if state.phase in ("checking", "ruling"):
            draft.say("rules_race" if state.phase == "checking" else "explain_near")
        elif state.phase != "open":
            waiting = remarks.rules(self._deck)[0] if state.quiz else "explain_wait"
            draft.say("outcome" if state.is_settled and state.outcome else waiting, outcome=state.outcome)
        else:
            question = pile.question_of(self._deck, state)
            if state.asks == "right":
                draft.say("explain_right" if state.face else "rules_quiz")
            elif question.options:
                draft.say("explain_option")
            else:
                draft.say("explain_wrong", noun=member_noun(category(question.category)))
            if question.category:
                draft.say("rules_nonsense")
            draft.say("question", question=question.in_full)

    def _resume(self, draft: Draft[State]) -> None:
        """A question on the table is asked again, unless its answer is out. Then the card gets another."""
        deck = self._deck
        draft.set(quiz=pile.has_quiz_questions(deck))
        draft.add(Interrupt(), StopClock())
        state = draft.state
        if state.phase == "over":
            draft.add(GameOver(state.winners))
        elif state.phase == "settled":
            dealing.next_round(deck, draft)
        elif state.phase == "ruling":
            racing.ask_about_near_answer(draft)
        elif state.phase in ("reading", "rolling", "open") and not state.revealed:
            dealing.present(deck, draft)
            dealing.ask_question(deck, draft)
        elif state.lessons:
            dealing.show(deck, draft)
        elif state.is_asking and pile.is_spent(deck, state):
            draft.set(phase="open", claim=None, head_start=False, hinted=True)
            draft.say("still_open")
        else:
            (dealing.draw if state.round else dealing.first_round)(deck, draft)

    def _change(self, draft: Draft[State], setup: moves.Setup) -> None:
        """The cards of a player who leaves go under the deck. A target that is now met ends the game."""
        before, deck = draft.state, self._deck
        returned = (
            card for player, hand in before.hands.items() if player not in setup.players for card in hand
        )
        hands = {player: before.hands.get(player, ()) for player in setup.players}
        given_back = {player: won for player, won in before.given_back.items() if player in setup.players}
        draft.set(setup=setup, hands=hands, given_back=given_back, pile=(*before.pile, *returned))
        state = draft.state
        left = not set(before.setup.players) <= set(setup.players)
        # A quiz that is put in order before anyone has answered starts again from its first question.
        reordered = state.in_order and not before.in_order and state.round == 1 and not state.misses
        if before.is_settled:
            return
        if left or reordered or state.finishers or state.rotating != before.rotating:
            if state.finishers or not (state.phase == "ruling" or (state.revealed and state.is_asking)):
                draft.set(phase="showing", asked=state.known)
            self._resume(draft)
        elif (
            state.is_asking
            and state.wants_descriptions
            and not before.is_described(deck.cards[state.card or 0])
        ):
            dealing.describe(deck, draft)

    def opening(self, state: State) -> Opening | None:
        if not state.is_asking:
            return None
        question = pile.question_of(self._deck, state)
        used = state.used if state.option("no_repeats") else ()
        referee = referee_for(question, state.asks, self._members, used, exact=bool(state.option("exact")))
        player = state.racers[0] if len(state.racers) == 1 else None
        return Opening(f"{state.card} {state.question}", referee, state.is_called or not state.face, player)

    def barred(self, state: State, player: str) -> str:
        return racing.barred(state, player)

    def rewind(self, earlier: State, later: State) -> State:
        """Questions whose answers are out stay spent. The one that was open goes back into the deck."""
        question = (earlier.card, earlier.question)
        revealed = question in later.known
        return replace(
            earlier,
            asked=(*later.known, *(each for each in earlier.asked if each == question and not revealed)),
            revealed=revealed,
            shown=later.shown,
            draws=later.draws,
            noted=later.noted,
        )

    def check(self, state: State) -> None:
        cards = sorted([*state.pile, *(card for hand in state.hands.values() for card in hand)])
        if cards != list(range(len(self._deck.cards))):
            raise ValueError("a card is missing, or in two places")
        if set(state.hands) != set(state.setup.players) or not set(state.given_back) <= set(state.hands):
            raise ValueError("the cards are held by someone who is not playing")
        given_back = {card for won in state.given_back.values() for card in won}
        if not {*given_back, state.card, state.disputed} <= {*cards, None}:
            raise ValueError("a card is not in the deck")
        for card, question in state.asked:
            if card not in cards or question not in range(len(self._deck.cards[card].questions)):
                raise ValueError("a question is on no card")

    def round(self, state: State) -> int:
        return state.round

    def score(self, state: State) -> Mapping[str, object]:
        return {"cards": {player: state.held(player) for player in state.setup.players}}

    def view(self, state: State) -> Board:
        return board(self._deck, state)
