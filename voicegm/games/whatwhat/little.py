"""Help for a little one: lessons as they first come up, hints, and a second try."""

from voicegm.core.draft import Draft
from voicegm.core.options import personal
from voicegm.core.script import Seen, StartClock
from voicegm.core.wordings import listed
from voicegm.games.whatwhat.deck import Question
from voicegm.games.whatwhat.grammar import member_noun, subject
from voicegm.games.whatwhat.state import Lesson, State
from voicegm.language.categories import bare, category
from voicegm.language.early import child_knows

_SILENCE = 5.0
"""Seconds without a winner before a hint."""
_ALONE = 4.0
"""Seconds after a hint in which only a little one may answer."""
_DECOYS = 8
"""A hint's wrong choice is one of this many best-known members of the category."""


def lesson_of(state: State, question: Question) -> Lesson:
    """What a question wants. A nonsense question wants the shout, whatever the die says."""
    return state.asks if question.answers else "nonsense"


def pupils(state: State, lesson: Lesson) -> list[str]:
    """The little ones who have never met this part of the game."""
    new = (
        name
        for name in state.little_ones
        if personal(lesson, name) not in state.noted and not state.is_out(name)
    )
    return [] if lesson == "right" or state.lessons else list(new)


def introduce(draft: Draft[State], question: Question) -> None:
    lesson = lesson_of(draft.state, question)
    if names := pupils(draft.state, lesson):
        draft.say(f"teach_{lesson}", name=listed(names))


def teach(draft: Draft[State], question: Question) -> None:
    """Once the die has been called, talk a new little one through this question."""
    lesson = lesson_of(draft.state, question)
    if notes := [personal(lesson, name) for name in pupils(draft.state, lesson)]:
        draft.set(noted=(*draft.state.noted, *notes))
        draft.add(*map(Seen, notes))
        hint(draft, question)


def clock(state: State) -> StartClock:
    """The race's clock. Its warning ends a head start, or else brings a little one's hint."""
    seconds = float(state.option("seconds")) * (2 if state.lessons else 1)
    if state.head_start:
        return StartClock(seconds + (_ALONE if state.hinted else state.lead), seconds, lead=True)
    if state.little_ones and not state.hinted:
        return StartClock(seconds, max(seconds - _SILENCE, 1.0), lead=True)
    return StartClock(seconds)


def hint(draft: Draft[State], question: Question) -> None:
    """Everyone hears the hint, so the others must then wait for the chime."""
    state = draft.state
    helped = tuple(each for each in state.little_ones if not state.is_out(each))
    others_wait = any(each not in helped and not state.is_out(each) for each in state.racers)
    draft.set(hinted=True, head_start=others_wait, early=helped)
    if others_wait and not state.head_start:
        draft.say("alone", name=listed(helped))
    _say_hint(draft, question, listed(helped))
    draft.add(clock(draft.state))


def _say_hint(draft: Draft[State], question: Question, name: str) -> None:
    state = draft.state
    if not question.answers:
        draft.say("hint_nonsense", name=name)
    elif state.asks == "wrong" and question.options:
        draft.say("hint_other_option", name=name, answer=question.answers[0])
    elif state.asks == "wrong":
        asked = category(question.category)
        thing = subject(bare(question.answers[0]), asked)[0]
        draft.say("hint_wrong", name=name, thing=thing, noun=member_noun(asked))
    elif decoys := _decoys(state, question):
        chance = state.chance()
        choices = chance.sample([question.answers[0], chance.choice(decoys)], 2)
        draft.say("hint_choice", name=name, first=choices[0], second=choices[1])
    else:
        draft.say("hint_start", name=name, letter=bare(question.answers[0])[:1].upper())


def _decoys(state: State, question: Question) -> list[str]:
    """Wrong answers that a small child knows, and that nobody has given."""
    missed = {miss.text for miss in state.misses}
    if question.options or not question.category:
        return [
            each for each in question.options if each not in question.answers and bare(each) not in missed
        ]
    asked, answers = category(question.category), [bare(answer) for answer in question.answers]
    known = sorted(asked.priors, key=lambda member: -asked.priors[member])[: 4 * _DECOYS]
    wrong = (each for each in known if all(asked.relation(each, answer) == "other" for answer in answers))
    return [each for each in wrong if each not in missed and child_knows(each)][:_DECOYS]


def is_near(question: Question, text: str) -> bool:
    """Whether a miss was at least the right sort of thing."""
    if question.category:
        return bool(question.answers) and text in category(question.category)
    return text in map(bare, (*question.options, *question.answers))
