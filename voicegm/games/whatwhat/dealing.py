"""The first half of a round: a card, a question, and the die."""

from collections.abc import Sequence

from voicegm.core.draft import Draft
from voicegm.core.options import BLIND
from voicegm.core.script import Ask, Line, Mark, Report, Seen, SetOption, Sound, StopClock
from voicegm.games.whatwhat import handicap, little, pile, remarks
from voicegm.games.whatwhat.deck import Deck, Question
from voicegm.games.whatwhat.state import Lesson, State
from voicegm.games.whatwhat.view import RIGHT_FACES, WRONG_FACES

HOST_CHOOSES = "host"
_LESSONS: tuple[Lesson, ...] = ("right", "wrong", "nonsense")
_HANDLING = 25.0
"""Seconds that the table gets to find a printed card, or to read from it."""
_LONGEST_OFFERED = 60
"""The most questions that the host offers to ask in one game."""


def practise(deck: Deck, draft: Draft[State]) -> None:
    """Teach on the lowest card that has a question for each lesson, so that it will hardly come up again."""

    def lessons(card: int) -> tuple[Lesson, ...]:
        questions = [deck.cards[card].questions[place] for place in pile.unasked(deck, draft.state, card)]
        possible = tuple(lesson for lesson in _LESSONS if any(_teaches(each, lesson) for each in questions))
        ordinary = sum(bool(question.answers) for question in questions)
        return tuple(lesson for lesson in possible if lesson != "wrong" or ordinary > 1)

    printed = [card for card in draft.state.pile if not deck.cards[card].invented]
    card = max(reversed(printed or draft.state.pile), key=lambda card: len(lessons(card)))
    if draft.state.quiz or not lessons(card):
        # Practice would use up one of the table's own questions.
        for line in ("no_practice", *remarks.rules(deck)):
            draft.say(line)
        begin(deck, draft)
        return
    # A little one learns the rest one thing at a time, as each comes up.
    draft.set(card=card, lessons=lessons(card)[: 1 if draft.state.little_ones else None])
    draft.say("practice")
    show(deck, draft)


def _teaches(question: Question, lesson: Lesson) -> bool:
    return bool(question.answers) != (lesson == "nonsense")


def begin(deck: Deck, draft: Draft[State]) -> None:
    """Before a quiz that fits into an evening, the host offers to ask the whole of it."""
    draft.set(phase="seating", lessons=(), card=None, question=None, round=0)
    state, size = draft.state, pile.size(deck)
    if state.quiz and not (state.setup.quick or state.asks_all) and 1 < size <= _LONGEST_OFFERED:
        draft.add(Ask("offer", Line("offer_all", {"questions": str(size)}), once=True))
    else:
        first_round(deck, draft)


def offer_answered(draft: Draft[State], reply: str | None) -> None:
    if reply == "yes":
        draft.add(SetOption("ask_all", True), SetOption("in_order", True))
    draft.add(Mark("offered"))


def first_round(deck: Deck, draft: Draft[State]) -> None:
    remarks.on_start(draft, pile.size(deck))
    next_round(deck, draft)


def next_round(deck: Deck, draft: Draft[State]) -> None:
    state = draft.state
    if state.lessons[1:]:
        draft.set(lessons=state.lessons[1:])
        choose(deck, draft)
    elif state.lessons:
        draft.say("for_real" if state.little_ones else "practice_over", name=state.setup.players[0])
        begin(deck, draft)
    else:
        draft.set(round=state.round + 1)
        draw(deck, draft)


def draw(deck: Deck, draft: Draft[State]) -> None:
    """Bring a card with an unasked question to the top, unless the game is over."""
    state = draft.state
    players, card = state.setup.players, pile.next_card(deck, state)
    if state.finishers:
        remarks.on_end(draft, state.finishers)
    elif card is None and _take_back(deck, draft):
        draw(deck, draft)
    elif card is None:
        most = max(map(state.held, players))
        draft.say("all_asked" if state.asks_all else "deck_spent")
        remarks.on_end(draft, tuple(player for player in players if most and state.held(player) == most))
    elif state.rotating and state.reader not in players and not state.setup.quick:
        draft.set(phase="seating", card=None, question=None)
        draft.add(Ask("who", Line("first_reader"), "player"))
    else:
        top, reader = state.pile.index(card), state.reader if state.reader in players else players[0]
        draft.set(
            pile=state.pile[top:] + state.pile[:top], card=card, reader=reader if state.rotating else None
        )
        show(deck, draft)


def _take_back(deck: Deck, draft: Draft[State]) -> bool:
    """Shuffle the won cards that have unasked questions into a spent deck. False if there are none."""
    state = draft.state
    back = [card for hand in state.hands.values() for card in hand if pile.unasked(deck, state, card)]
    if not back:
        return False
    if not any(state.given_back.values()):
        draft.say("cards_back")
    state.chance().shuffle(back)
    back.sort(key=lambda card: card == state.card)
    hands = {player: tuple(card for card in hand if card not in back) for player, hand in state.hands.items()}
    given_back = {
        player: (*state.given_back.get(player, ()), *(card for card in hand if card in back))
        for player, hand in state.hands.items()
    }
    draft.set(pile=(*back, *state.pile), hands=hands, given_back=given_back, draws=state.draws + 1)
    return True


def show(deck: Deck, draft: Draft[State]) -> None:
    draft.set(phase="showing", question=None, face=None, misses=(), claim=None, taker=None)
    state = draft.state
    assert state.card is not None
    card = deck.cards[state.card]
    draft.add(StopClock())
    if card.topic and not (state.asked and deck.cards[state.asked[-1][0]].topic == card.topic):
        draft.say("topic", topic=card.topic)
    present(deck, draft)
    if card.picture and not (state.is_on_paper(card) or state.is_described(card)):
        draft.say("look")
    draft.add(Mark("shown"))


def present(deck: Deck, draft: Draft[State]) -> None:
    """Have the printed card held up, and tell the scene to anyone who cannot see it."""
    state = draft.state
    assert state.card is not None
    draft.set(shown=state.card)
    if state.is_on_paper(deck.cards[state.card]):
        found = Line("find_card", {"number": str(state.card + 1)})
        draft.add(Ask("ready", found, "choice", {"ready": ("ready", "got it", "okay", "yes")}, _HANDLING))
    describe(deck, draft)


def describe(deck: Deck, draft: Draft[State]) -> None:
    state = draft.state
    if state.card is not None and state.is_described(card := deck.cards[state.card]):
        draft.say("description", description=state.description_of(card))


def choose(deck: Deck, draft: Draft[State]) -> None:
    """Pick a question on the card in play, or draw again if it has none left."""
    state = draft.state
    assert state.card is not None
    places = pile.unasked(deck, state, state.card)
    if state.lessons:
        questions = deck.cards[state.card].questions
        places = [place for place in places if _teaches(questions[place], state.lessons[0])]
    if not places:
        (begin if state.lessons else draw)(deck, draft)
    elif state.shown != state.card:
        show(deck, draft)
    elif state.sitting_out and not (
        deck.cards[state.card].invented or state.option(BLIND, state.sitting_out)
    ):
        draft.set(phase="choosing", question=None, face=None)
        choices = {
            str(place + 1): (str(place + 1), f"question {place + 1}", f"number {place + 1}")
            for place in places
        }
        line = Line("which_question", {"name": state.sitting_out, "number": str(state.card + 1)})
        everything = {**choices, HOST_CHOOSES: ("you choose", "you pick", "surprise me")}
        draft.add(Ask("question", line, "choice", everything, _HANDLING))
    else:
        _read(deck, draft, places)


def chosen(deck: Deck, draft: Draft[State], reply: str | None) -> None:
    """A reader who names a question reads it from the printed card. Otherwise the host picks and reads."""
    state = draft.state
    assert state.card is not None
    places = pile.unasked(deck, state, state.card)
    if reply in [str(place + 1) for place in places]:
        _take(deck, draft, int(reply or 0) - 1)
        line = Line("read_it", {"name": state.reader or ""})
        draft.add(Ask("roll", line, "choice", {"roll": ("roll", "roll it", "roll the die")}, _HANDLING))
    elif places:
        _read(deck, draft, places)
    else:
        draw(deck, draft)


def _take(deck: Deck, draft: Draft[State], place: int) -> None:
    """Put a question on the table, and roll the die for it in secret."""
    draft.set(draws=draft.state.draws + 1)
    state = draft.state
    assert state.card is not None
    card, lesson = deck.cards[state.card], state.lessons[0] if state.lessons else ""
    faces = {"right": RIGHT_FACES, "wrong": WRONG_FACES}.get(lesson, RIGHT_FACES + WRONG_FACES)
    early, lead = handicap.head_start(state)
    draft.set(
        phase="reading",
        question=place,
        face=state.chance().choice(faces) if card.questions[place].allows_wrong else None,
        asked=(*state.asked, (state.card, place)),
        draws=state.draws + 1,
        revealed=False,
        misses=(),
        given_up=(),
        claim=None,
        taker=None,
        head_start=bool(early),
        early=early,
        lead=lead,
        hinted=False,
    )
    # A new scene never comes back, so one mark for them all is enough to show that the table has played.
    draft.add(Seen("new scene" if card.invented else pile.mark_of(card, place)))


def _read(deck: Deck, draft: Draft[State], places: Sequence[int]) -> None:
    before = draft.state
    _take(deck, draft, pile.next_question(deck, before, places))
    state = draft.state
    little.introduce(draft, pile.question_of(deck, state))
    if state.lessons:
        draft.say(f"lesson_{state.lessons[0]}")
    elif len(state.racers) == 1 < len(state.setup.players):
        draft.say("turn", name=state.racers[0])
    else:
        handicap.announce(draft, before.lead)
    if state.asks_all and len(state.asked) == pile.size(deck) > 1:
        draft.say("last_question")
    ask_question(deck, draft)


def ask_question(deck: Deck, draft: Draft[State]) -> None:
    draft.set(phase="reading")
    draft.say("question", question=pile.question_of(deck, draft.state).in_full)
    roll(deck, draft)


def roll(deck: Deck, draft: Draft[State]) -> None:
    """The call is scripted with the roll, so that it is rendered by the time that answers open."""
    draft.add(Mark("rolling"), *([Sound("roll")] if draft.state.face else []), Mark("open"))
    draft.add(little.clock(draft.state), report(deck, draft.state))
    call(draft)


def report(deck: Deck, state: State) -> Report:
    question = pile.question_of(deck, state)
    fields = {
        "text": question.text,
        "category": question.category,
        "answers": question.answers,
        "face": state.asks,
        **({"options": question.options} if question.options else {}),
    }
    return Report("question", fields)


def call(draft: Draft[State]) -> None:
    state = draft.state
    if state.face:
        draft.say(f"{'face' if state.option('face_alone') and not state.lessons else 'call'}_{state.face}")
