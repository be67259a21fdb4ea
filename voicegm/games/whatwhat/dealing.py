"""The first half of a round: a card, a question, and the die."""

import random
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from voicegm.core.deck import Card, Deck, Question
from voicegm.core.draft import Draft
from voicegm.core.script import Ask, GameOver, Line, Mark, Report, Seen, Sound, StartClock, StopClock
from voicegm.core.wordings import listed
from voicegm.games.whatwhat import evening, little
from voicegm.games.whatwhat.state import RIGHT_FACES, WRONG_FACES, Lesson, State
from voicegm.language.categories import canonical
from voicegm.language.early import child_can_answer

HOST_CHOOSES = "host"
_LESSONS: tuple[Lesson, ...] = ("right", "wrong", "nonsense")
_HANDLING = 25.0
"""Seconds that the table gets to find a printed card, or to read from it."""
_is_easy = lru_cache(maxsize=1024)(child_can_answer)


def question_of(deck: Deck, state: State) -> Question:
    assert state.card is not None and state.question is not None, "only called once a question is chosen"
    return deck.cards[state.card].questions[state.question]


def unasked(deck: Deck, state: State, card: int) -> list[int]:
    return [
        place
        for place, question in enumerate(deck.cards[card].questions)
        if (card, place) not in state.asked
        and (state.option("colour_questions") or canonical(question.category) != "colour")
    ]


def suited(deck: Deck, state: State, card: int, places: Sequence[int]) -> list[int]:
    """Those of a card's questions that everyone in this round can answer."""
    return [place for place in places if not state.little_ones or _is_easy(deck.cards[card].questions[place])]


def mark_of(card: Card) -> str:
    """Names a card from one evening to the next, wherever it stands in the deck."""
    return (
        f"{zlib.crc32(' '.join([card.description, *(each.text for each in card.questions[:1])]).encode()):x}"
    )


def shuffled(deck: Deck, seed: int, seen: Sequence[str]) -> tuple[int, ...]:
    """The cards never seen come first, and then those seen longest ago."""
    pile, when = list(range(len(deck.cards))), {mark: place for place, mark in enumerate(seen)}
    random.Random(seed).shuffle(pile)
    return tuple(sorted(pile, key=lambda card: when.get(mark_of(deck.cards[card]), -1)))


def practise(deck: Deck, draft: Draft[State]) -> None:
    """Teach on the lowest card that has a question for each lesson, so that it will hardly come up again."""

    def lessons(card: int) -> tuple[Lesson, ...]:
        questions = [deck.cards[card].questions[place] for place in unasked(deck, draft.state, card)]
        possible = tuple(lesson for lesson in _LESSONS if any(_teaches(each, lesson) for each in questions))
        ordinary = sum(bool(question.answers) for question in questions)
        return tuple(lesson for lesson in possible if lesson != "wrong" or ordinary > 1)

    card = max(reversed(draft.state.pile), key=lambda card: len(lessons(card)))
    if not lessons(card):
        begin(deck, draft)
        return
    # A little one learns the rest one thing at a time, as each comes up.
    draft.set(card=card, lessons=lessons(card)[: 1 if draft.state.little_ones else None])
    draft.say("practice" if deck.cards[card].has_scene else "practice_quiz")
    show(deck, draft)


def _teaches(question: Question, lesson: Lesson) -> bool:
    return bool(question.answers) != (lesson == "nonsense") and (lesson != "wrong" or question.allows_wrong)


def begin(deck: Deck, draft: Draft[State]) -> None:
    draft.set(lessons=(), card=None, round=0)
    state = draft.state
    if len(state.setup.players) == 1:
        draft.say("solo", cards=state.target(state.setup.players[0]))
    elif len({state.target(player) for player in state.setup.players}) == 1:
        draft.say("begin", cards=state.option("cards_to_win", state.setup.players[0]))
    else:
        draft.say(
            "begin_uneven", targets=listed([f"{p} needs {state.target(p)}" for p in state.setup.players])
        )
    if state.option("reader") == "rotating" and not state.rotating:
        draft.say("too_few_to_rotate")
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
    players = state.setup.players
    left = [place for place, card in enumerate(state.pile) if unasked(deck, state, card)]
    easy = (at for at in left if suited(deck, state, state.pile[at], unasked(deck, state, state.pile[at])))
    top = next(easy, left[0] if left else None)
    if state.finishers:
        end(draft, state.finishers)
    elif top is None and _take_back(deck, draft):
        draw(deck, draft)
    elif top is None:
        most = max(map(state.held, players))
        draft.say("deck_spent")
        end(draft, tuple(player for player in players if most and state.held(player) == most))
    elif state.rotating and state.reader not in players and not state.setup.quick:
        draft.set(phase="seating", card=None)
        draft.add(Ask("who", Line("first_reader"), "player"))
    else:
        reader = state.reader if state.reader in players else players[0]
        pile = state.pile[top:] + state.pile[:top]
        draft.set(pile=pile, card=pile[0], reader=reader if state.rotating else None)
        show(deck, draft)


def _take_back(deck: Deck, draft: Draft[State]) -> bool:
    """Shuffle the won cards that have unasked questions into a spent deck. False if there are none."""
    state = draft.state
    back = [card for hand in state.hands.values() for card in hand if unasked(deck, state, card)]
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


def end(draft: Draft[State], winners: tuple[str, ...]) -> None:
    state = draft.state
    draft.set(phase="over", winners=winners)
    if winners:
        draft.add(Sound("fanfare"))
    if len(state.setup.players) == 1 and winners:
        draft.say("solo_won", name=winners[0], cards=state.held(winners[0]), rounds=state.round)
    else:
        draft.say("won" if len(winners) == 1 else "shared" if winners else "no_winner", name=listed(winners))
    draft.add(GameOver(winners))


def show(deck: Deck, draft: Draft[State]) -> None:
    draft.set(phase="showing", question=None, face=None, misses=(), claim=None, taker=None, outcome="")
    state = draft.state
    assert state.card is not None
    card, paper = deck.cards[state.card], state.option("paper")
    draft.add(StopClock(), Seen(mark_of(card)))
    if card.topic and not (state.asked and deck.cards[state.asked[-1][0]].topic == card.topic):
        draft.say("topic", topic=card.topic)
    if paper and card.has_scene:
        found = Line("find_card", {"number": str(state.card + 1)})
        draft.add(Ask("ready", found, "choice", {"ready": ("ready", "got it", "okay", "yes")}, _HANDLING))
    visible = paper or (card.picture and state.setup.screen)
    if card.description and (state.option("describe") or not visible):
        draft.say("picture", description=card.description)
    elif visible and not paper:
        draft.say("look")
    draft.add(Mark("shown"))


def choose(deck: Deck, draft: Draft[State]) -> None:
    """Pick a question on the card in play, or draw again if it has none left."""
    state = draft.state
    assert state.card is not None
    places = unasked(deck, state, state.card)
    if state.lessons:
        questions = deck.cards[state.card].questions
        places = [place for place in places if _teaches(questions[place], state.lessons[0])]
    if not places:
        (begin if state.lessons else draw)(deck, draft)
    elif state.sitting_out:
        draft.set(phase="choosing", question=None, face=None)
        choices = {
            str(place + 1): (str(place + 1), f"question {place + 1}", f"number {place + 1}")
            for place in places
        }
        line = Line("which_question", {"name": state.sitting_out, "number": str(state.card + 1)})
        everything = {**choices, HOST_CHOOSES: ("you choose", "you pick", "surprise me")}
        draft.add(Ask("question", line, "choice", everything, _HANDLING))
    else:
        read(deck, draft, places)


def chosen(deck: Deck, draft: Draft[State], reply: str | None) -> None:
    """A reader who names a question reads it from the printed card. Otherwise the host picks and reads."""
    state = draft.state
    assert state.card is not None
    places = unasked(deck, state, state.card)
    if reply in [str(place + 1) for place in places]:
        _take(deck, draft, int(reply or 0) - 1)
        line = Line("read_it", {"name": state.reader or ""})
        draft.add(Ask("roll", line, "choice", {"roll": ("roll", "roll it", "roll the die")}, _HANDLING))
    elif places:
        read(deck, draft, places)
    else:
        draw(deck, draft)


def _take(deck: Deck, draft: Draft[State], place: int) -> None:
    draft.set(draws=draft.state.draws + 1)
    state = draft.state
    lesson = state.lessons[0] if state.lessons else None
    faces = {"right": RIGHT_FACES, "wrong": WRONG_FACES}.get(lesson or "", RIGHT_FACES + WRONG_FACES)
    if not deck.cards[state.card or 0].questions[place].allows_wrong:
        faces = RIGHT_FACES
    early, lead = evening.head_start(state)
    draft.state = replace(
        state,
        phase="reading",
        question=place,
        face=state.chance().choice(faces),
        asked=(*state.asked, (state.card or 0, place)),
        draws=state.draws + 1,
        misses=(),
        claim=None,
        taker=None,
        outcome="",
        head_start=bool(early),
        early=early,
        lead=lead,
        hinted=False,
    )


def read(deck: Deck, draft: Draft[State], places: Sequence[int]) -> None:
    """Read one of these questions."""
    before = draft.state
    _take(deck, draft, before.chance().choice(suited(deck, before, before.card or 0, places) or places))
    state = draft.state
    little.introduce(draft, question_of(deck, state))
    if state.lessons:
        draft.say(f"lesson_{state.lessons[0]}")
    elif len(state.racers) == 1 < len(state.setup.players):
        draft.say("turn", name=state.racers[0])
    else:
        evening.announce(draft, before.lead)
    ask_question(deck, draft)


def ask_question(deck: Deck, draft: Draft[State]) -> None:
    draft.set(phase="reading")
    draft.say("question", question=question_of(deck, draft.state).in_full)
    roll(deck, draft)


def roll(deck: Deck, draft: Draft[State]) -> None:
    """The call is scripted with the roll, so that it is rendered by the time that answers open."""
    state, question = draft.state, question_of(deck, draft.state)
    fields = {
        "text": question.text,
        "category": question.category,
        "answers": question.answers,
        "face": state.asks,
        **({"options": question.options} if question.options else {}),
    }
    draft.add(Mark("rolling"), Sound("roll"), Mark("open"), clock(state), Report("question", fields))
    call(draft)


def clock(state: State) -> StartClock:
    """Its warning ends a head start, or else brings a little one's hint."""
    seconds = float(state.option("seconds")) * (2 if state.lessons else 1)
    if state.head_start:
        return StartClock(seconds + state.lead, seconds, lead=True)
    if state.little_ones and not state.hinted:
        return StartClock(seconds, max(seconds - little.SILENCE, 1.0), lead=True)
    return StartClock(seconds)


def call(draft: Draft[State]) -> None:
    state = draft.state
    draft.say(f"{'face' if state.option('face_alone') and not state.lessons else 'call'}_{state.face}")
