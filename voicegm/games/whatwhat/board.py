"""Draws the view from the state."""

from collections.abc import Mapping

from voicegm.games.whatwhat import pile, racing, remarks
from voicegm.games.whatwhat.deck import Deck
from voicegm.games.whatwhat.state import State
from voicegm.games.whatwhat.view import Board, CardView, Phase, Seat

_SEEN_AS: Mapping[str, Phase] = {
    **dict.fromkeys(("seating", "showing", "choosing"), "showing"),
    **dict.fromkeys(("open", "checking", "ruling"), "open"),
    "reading": "reading",
    "rolling": "rolling",
    "settled": "settled",
    "over": "over",
}


def board(deck: Deck, state: State) -> Board:
    phase = _SEEN_AS[state.phase]
    face = state.face if phase == "open" or state.is_settled else None
    card = None if state.card is None else deck.cards[state.card]
    question = pile.question_of(deck, state) if card and state.question is not None else None
    listed_apart = question if card and not card.picture else None
    told = question.answers if question and (phase == "settled" or state.phase == "ruling") else ()
    in_view = (
        [question]
        if question
        else [each for one in ([card] if card else deck.cards) for each in one.questions]
    )
    return Board(
        phase=phase,
        round=state.round,
        seats=tuple(_seat(deck, state, player) for player in state.setup.players),
        card=None if state.card is None else _card(deck, state, state.card),
        question=listed_apart.text if listed_apart else question.in_full if question else "",
        face=face,
        asks=state.asks if face else None,
        reader=state.sitting_out,
        taker=state.taker,
        outcome=state.outcome if state.is_settled else "",
        practice=bool(state.lessons),
        options=listed_apart.options if listed_apart else (),
        quiz=not card.has_scene if card else state.quiz,
        die=any(each.allows_wrong for each in in_view),
        topic=card.topic if card else "",
        answer="".join(told[:1]),
        progress=(len(state.asked) + (phase == "showing"), pile.size(deck)) if state.asks_all else None,
        winners=state.winners,
        rules=tuple(remarks.LINES[key][0] for key in remarks.rules(deck)),
    )


def _seat(deck: Deck, state: State, player: str) -> Seat:
    cards = tuple(_card(deck, state, place) for place in state.won(player))
    return Seat(player, cards, state.target(player), not racing.barred(state, player))


def _card(deck: Deck, state: State, place: int) -> CardView:
    card = deck.cards[place]
    number = place + 1 if card.has_scene and not card.invented else 0
    return CardView(number, card.picture, state.description_of(card) or card.topic)
