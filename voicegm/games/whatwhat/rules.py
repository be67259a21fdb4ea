"""What? What! as a reducer."""

from collections.abc import Mapping
from dataclasses import replace

from voicegm.core import moves
from voicegm.core.deck import Deck
from voicegm.core.draft import Draft
from voicegm.core.game import Opening
from voicegm.core.script import GameOver, Interrupt, Item, StopClock
from voicegm.core.wordings import listed
from voicegm.games.whatwhat import dealing, evening, little, racing
from voicegm.games.whatwhat.grammar import member_noun
from voicegm.games.whatwhat.referee import referee_for
from voicegm.games.whatwhat.state import State
from voicegm.games.whatwhat.view import Board, CardView, Phase, Seat
from voicegm.language.categories import category, deck_members

Step = tuple[State, tuple[Item, ...]]

_ASKED = ("reading", "rolling", "open", "checking")
"""The phases in which a question is on the table."""
_SEEN_AS: Mapping[str, Phase] = {
    **dict.fromkeys(("seating", "showing", "choosing"), "showing"),
    **dict.fromkeys(("open", "checking"), "open"),
    "reading": "reading",
    "rolling": "rolling",
    "settled": "settled",
    "over": "over",
}


class WhatWhat:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._members = deck_members(deck)

    def start(self, setup: moves.Setup) -> Step:
        pile, hands = dealing.shuffled(self._deck, setup.seed, setup.seen), dict.fromkeys(setup.players, ())
        noted = tuple(note for note in setup.seen if ":" in note)
        draft = Draft(State(replace(setup, seen=()), pile, hands, noted=noted, veterans=bool(setup.seen)))
        (dealing.practise if setup.teach else dealing.begin)(self._deck, draft)
        return draft.done()

    def step(self, state: State, move: moves.Move) -> Step:
        draft, deck = Draft(state), self._deck
        match move, state.phase:
            case moves.Reached("shown"), "showing":
                dealing.choose(deck, draft)
            case moves.Reached("rolling"), "reading":
                draft.set(phase="rolling")
            case moves.Reached("open"), "rolling":
                draft.set(phase="open")
                little.teach(draft, dealing.question_of(deck, state))
            case moves.Reached("next"), "settled":
                dealing.next_round(deck, draft)
            case moves.Answered("who", reply), "seating":
                draft.set(reader=reply or state.setup.players[0])
                dealing.draw(deck, draft)
            case moves.Answered("question", reply), "choosing":
                dealing.chosen(deck, draft, reply)
            case moves.Answered("roll", reply), "reading":
                (dealing.roll if reply else dealing.ask_question)(deck, draft)
            case moves.Answered("second_answer", reply), "checking":
                racing.checked(deck, draft, reply)
            case moves.Answered("offer", "yes"), "settled" if state.taker:
                evening.accepted(draft, state.taker)
            case moves.Attempt() as attempt, phase if phase == "open" or (
                attempt.overruled and phase in _ASKED
            ):
                racing.attempt(deck, draft, attempt)
            case moves.Disputed() as dispute, "open":
                racing.disputed(deck, draft, dispute)
            case moves.TooSoon(), "reading" | "rolling" | "open":
                racing.start_again(deck, draft, "too_soon")
            case moves.TimeLow(), "open":
                racing.time_passed(deck, draft)
            case moves.TimeUp(), "open":
                racing.lose(deck, draft, "time_up")
            case moves.Command(name), _:
                self._command(draft, name)
            case moves.Resumed(), _:
                self._resume(draft)
            case moves.Changed(setup), _:
                self._change(draft, setup)
        return draft.done()

    def _command(self, draft: Draft[State], name: str) -> None:
        state, deck = draft.state, self._deck
        match name:
            case "score":
                ranked = sorted(state.setup.players, key=lambda player: -state.held(player))
                draft.say("score", cards=listed([f"{player} has {state.held(player)}" for player in ranked]))
            case "rules":
                for line in self._rules():
                    draft.say(line)
            case "explain":
                self._explain(draft)
            case "why":
                draft.say("outcome" if state.outcome else "why_later", outcome=state.outcome)
            case "describe" if state.card is not None:
                description = deck.cards[state.card].description
                draft.say("description" if description else "no_description", description=description)
            case "repeat" if state.phase in ("open", "checking"):
                draft.say("question", question=dealing.question_of(deck, state).in_full)
                dealing.call(draft)
            case "repeat" if state.phase in ("reading", "rolling"):
                draft.add(Interrupt())
                dealing.ask_question(deck, draft)
            case "repeat" if state.outcome:
                draft.say("outcome", outcome=state.outcome)
            case "skip" if state.lessons:
                draft.add(Interrupt(), StopClock())
                dealing.begin(deck, draft)
            case "skip" | "pass" if state.phase in (*_ASKED, "showing", "choosing"):
                racing.lose(deck, draft, "passed")

    def _explain(self, draft: Draft[State]) -> None:
        """The advice is the same for a nonsense question, or it would give that away."""
        state = draft.state
        if state.phase == "checking":
            draft.say("rules_race")
            return
        if state.phase != "open":
            draft.say("outcome" if state.outcome else "explain_wait", outcome=state.outcome)
            return
        question = dealing.question_of(self._deck, state)
        if state.asks == "right" or question.options:
            draft.say("explain_right" if state.asks == "right" else "explain_option")
        else:
            draft.say("explain_wrong", noun=member_noun(category(question.category)))
        if question.category:
            draft.say("rules_nonsense")
        draft.say("question", question=question.in_full)

    def _rules(self) -> tuple[str, ...]:
        questions = [question for card in self._deck.cards for question in card.questions]
        if any(question.category for question in questions):
            return "rules_die", "rules_nonsense", "rules_race"
        return "rules_options" if any(each.options for each in questions) else "rules_quiz", "rules_race"

    def _resume(self, draft: Draft[State]) -> None:
        """A question that was on the table has been heard, so the card gets another."""
        state = draft.state
        draft.add(Interrupt(), StopClock())
        if state.phase == "over":
            draft.add(GameOver(state.winners))
        elif state.phase == "settled":
            dealing.next_round(self._deck, draft)
        elif state.lessons:
            dealing.show(self._deck, draft)
        else:
            dealing.draw(self._deck, draft)

    def _change(self, draft: Draft[State], setup: moves.Setup) -> None:
        """The cards of a player who leaves go under the deck. A target that is now met ends the game."""
        before = draft.state
        returned = (
            card for player, hand in before.hands.items() if player not in setup.players for card in hand
        )
        hands = {player: before.hands.get(player, ()) for player in setup.players}
        given_back = {player: won for player, won in before.given_back.items() if player in setup.players}
        draft.set(setup=setup, hands=hands, given_back=given_back, pile=(*before.pile, *returned))
        left = not set(before.setup.players) <= set(setup.players)
        upset = left or draft.state.finishers or draft.state.rotating != before.rotating
        if upset and before.phase not in ("settled", "over"):
            self._resume(draft)

    def opening(self, state: State) -> Opening | None:
        if state.phase not in _ASKED:
            return None
        question = dealing.question_of(self._deck, state)
        used = state.used if state.option("no_repeats") else ()
        referee = referee_for(question, state.asks, self._members, used, exact=bool(state.option("exact")))
        player = state.racers[0] if len(state.racers) == 1 else None
        return Opening(f"{state.card} {state.question}", referee, state.phase in ("open", "checking"), player)

    def barred(self, state: State, player: str) -> str:
        return racing.barred(state, player)

    def rewind(self, earlier: State, later: State) -> State:
        return replace(earlier, asked=later.asked, draws=later.draws, noted=later.noted)

    def round(self, state: State) -> int:
        return state.round

    def score(self, state: State) -> Mapping[str, object]:
        return {"cards": {player: state.held(player) for player in state.setup.players}}

    def view(self, state: State) -> Board:
        phase = _SEEN_AS[state.phase]
        face = state.face if phase in ("open", "settled", "over") else None
        seats = tuple(
            Seat(
                player,
                tuple(map(self._card, state.won(player))),
                state.target(player),
                not self.barred(state, player),
            )
            for player in state.setup.players
        )
        asked = state.card is not None and state.question is not None
        question = dealing.question_of(self._deck, state) if asked else None
        listed_apart = state.card is not None and not self._deck.cards[state.card].picture
        return Board(
            phase=phase,
            round=state.round,
            seats=seats,
            card=None if state.card is None else self._card(state.card),
            question="" if not question else question.text if listed_apart else question.in_full,
            face=face,
            asks=state.asks if face else None,
            reader=state.sitting_out,
            taker=state.taker,
            outcome=state.outcome,
            practice=bool(state.lessons),
            options=question.options if question and listed_apart else (),
        )

    def _card(self, place: int) -> CardView:
        card = self._deck.cards[place]
        return CardView(place + 1, card.picture, card.description or card.topic)
