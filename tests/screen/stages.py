"""A view of every state that the page can show, including those that typed play passes in an instant."""

from dataclasses import replace

from voicegm.cards.builtin import builtin_deck
from voicegm.core.view import (
    Caption,
    ClockView,
    DeckView,
    GameChoice,
    HeardView,
    OptionView,
    PromptView,
    RulingView,
    SavedView,
    TableView,
)
from voicegm.games.registry import GAMES as BOXES
from voicegm.games.whatwhat import view as ww
from voicegm.games.wherewolf import view as wolf
from voicegm.host.lobby.options import is_personal

FOUR = ("Ana", "Ben", "Mia", "Sam")
LONG_NAMES = ("Alexandria", "Christopher", "Mia", "Sam")
TEN = (*FOUR, "Siobhan", "Xiaoming", "Nkechi", "Grandpa Maximilian-Alexander", "Zoë", "Jo")
DECKS = (
    DeckView("mixed", "Picture cards, then new scenes"),
    DeckView("usual", "Only the 53 picture cards"),
    DeckView("endless", "Only new scenes"),
    DeckView("quiz:Grandma's quiz", "Grandma's quiz", own=True),
)


def choice(box, **more):
    options = (
        OptionView(o.name, o.label, o.default, o.choices, is_personal(o), o.about, o.default)
        for o in box.options
    )
    return GameChoice(box.name, box.title, box.seats[0], box.seats[-1], tuple(options), **more)


GAMES = (choice(BOXES["whatwhat"], decks=DECKS, deck="mixed"), choice(BOXES["wherewolf"]))
DECK = builtin_deck().cards
CARDS = [ww.CardView(number, card.picture, card.description) for number, card in enumerate(DECK, 1)]
SENTENCE = "A bashful sailor baked seventeen pies at bus stops just before sunrise."
LONG = "a *bashful *sailor with an enormous beard who had never in all his life been to the seaside before"
NIGHT = tuple(wolf.SectionView(16 * i + 1, 16 * i + 16, 45 - 5 * i, 3 - i) for i in range(4))
RACE = tuple(wolf.SectionView(8 * i + 1, 8 * i + 8, 45 - 5 * i, 3 - i) for i in range(4))


def said(*lines, first=0):
    return tuple(Caption(number, line) for number, line in enumerate(lines, first))


def whatwhat(players=FOUR, **changes):
    held = [(3, 2, 4, 1)[index % 4] for index in range(len(players))]
    seats = tuple(
        ww.Seat(name, tuple(CARDS[(4 * index + n + 1) % len(CARDS)] for n in range(count)), 5, index != 1)
        for index, (name, count) in enumerate(zip(players, held, strict=True))
    )
    question = DECK[0].questions[0].text
    board = ww.Board("open", 11, seats, CARDS[0], question, "skull", "wrong", None, None, "", False)
    return TableView(
        "playing",
        GAMES,
        players,
        "whatwhat",
        replace(board, **changes),
        captions=said("Next card!", question, "Skull! Wrong!"),
        standing=dict(zip(players, held, strict=True)),
    )


def quiz(players=FOUR, question="Which planet is closest to the Sun?", target=0, **changes):
    card, view = ww.CardView(0, "", ""), whatwhat(players)
    seats = tuple(replace(seat, cards=(card,) * len(seat.cards), target=target) for seat in view.board.seats)
    plain = {"die": False, "progress": (11, 15), "topic": "Space", **NO_DIE}
    board = replace(view.board, quiz=True, card=card, question=question, seats=seats, **plain | changes)
    return replace(view, board=board, captions=said(question))


def part(name, player, text="", letter=""):
    words = tuple(wolf.WordView(word.strip("*"), word.startswith("*")) for word in text.split())
    return wolf.PartView(name, player, words, bool(text), False, letter)


def wherewolf(players=FOUR, **changes):
    parts = (
        part("who", "Ana", "a *bashful *sailor"),
        part("what", "Ben", "*baked *seventeen pies"),
        *(part(name, player) for name, player in [("where", "Mia"), ("when", "Sam"), ("recital", "Sam")]),
    )
    board = wolf.Board(
        phase="open", round=7, sections=NIGHT, goal=65, teams=(wolf.TeamView("Sleuths", players, 27, 1, 2),),
        playing=0, wolf=19, letters="BS", bonus=0, parts=parts, part="where", player="Mia", helper=None,
        helping=False, tie_break=False, outcome="", sentences=(SENTENCE,) * 17,
        rules=("I call two letters. " * 9, "Every part takes you a step toward dawn."),
    )  # fmt: skip
    return TableView(
        "playing",
        GAMES,
        players,
        "wherewolf",
        replace(board, **changes),
        captions=said("B as in bat, S as in sun.", "Ben: what?", "Mia: where?"),
        standing={"Sleuths": 27, "Wolf": 19},
    )


def sleuths(position):
    return (wolf.TeamView("Sleuths", FOUR, position, 0, 0),)


TEAMS = (wolf.TeamView("Sleuths", TEN[:5], 18, 1, 1), wolf.TeamView("Wolves", TEN[5:], 25, 0, 0))
AGAIN = PromptView("again", "Again?", ("yes", "no"))
OVER = {"stage": "over", "prompt": AGAIN, "captions": said("What a game.", "Again?")}
NO_DIE = {"face": None, "asks": None}
MIAS_RULES = {"little:Mia": True, "cards_to_win:Mia": 3}
PLANETS = ("Venus", "Mercury", "Mars", "The one that we are standing on")
RULINGS = (
    RulingView(6, "the big yellow one", "reject", "Christopher", ("counts",), False),
    RulingView(7, "one of those spiky pineapples", "accept", "Alexandria", ("not_counts", "claim"), False),
)
WITH_A_LITTLE_ONE = (
    part("who", "Alexandria", "a *bashful *sailor"), part("what", "Christopher"), part("where", "Sam"),
    part("when", "Mia", letter="B"), part("recital", ""),
)  # fmt: skip

STAGES = {
    "asleep": TableView("asleep", GAMES),
    "lobby": TableView("lobby", GAMES, captions=said("Hello! Which game shall we play?")),
    "lobby-again": TableView(
        "lobby", (replace(GAMES[0], deck=DECKS[-1].name, personal=MIAS_RULES), GAMES[1]),
        last_players=LONG_NAMES, saved=(SavedView("wherewolf", LONG_NAMES),), captions=said("Which game?"),
    ),
    "roll-call": TableView("lobby", GAMES, TEN[:7], "whatwhat", captions=said("Who else is playing?")),
    "whatwhat-showing": whatwhat(FOUR[:2], phase="showing", question="", practice=True, **NO_DIE),
    "whatwhat-rolling": whatwhat(FOUR[:3], phase="rolling", reader="Ben", **NO_DIE),
    "whatwhat-open": replace(
        whatwhat(), clock=ClockView(7, 10, True), heard=HeardView(1, "a carrot", "reject", "Ben"),
        rulings=(RulingView(7, "a carrot", "reject", "Ben", ("counts",), False),), undo=7,
    ),
    "whatwhat-who": replace(
        whatwhat(TEN[:8], face="smiley", asks="right"),
        clock=ClockView(2, 10, False),
        captions=said("Smiley! Right!", "Who said chicken?"),
        prompt=PromptView("who", "Who said chicken?", TEN[:8]),
        heard=HeardView(2, "it's a big chicken", "accept", None),
    ),
    "whatwhat-won": replace(
        whatwhat(LONG_NAMES, phase="settled", taker="Alexandria", outcome="A carrot is no animal."),
        rulings=RULINGS, options={"little:Mia": True, "blind:Sam": True},
    ),
    "whatwhat-no-picture": whatwhat(
        phase="settled", card=replace(CARDS[1], picture=""), outcome="It was nonsense: there is no elephant."
    ),
    "whatwhat-over": replace(whatwhat(phase="over"), winners=("Mia",), series={"Mia": 2, "Ana": 1}, **OVER),
    "quiz-open": replace(quiz(), clock=ClockView(7, 10, True)),
    "quiz-choices": replace(
        quiz(TEN[:8], options=PLANETS, target=5, die=True, face="smiley", asks="right", progress=None),
        clock=ClockView(7, 10, True),
    ),
    "quiz-chosen": quiz(phase="settled", options=PLANETS, answer="Mercury", taker="Mia"),
    "quiz-missed": quiz(
        LONG_NAMES, "Which ship, launched in Belfast in 1911 and said by the newspapers of the day to be "
        "unsinkable, went down on her first voyage to New York?", phase="settled", answer="The Titanic",
    ),
    "quiz-over": replace(quiz(phase="over"), winners=("Mia",), series={"Mia": 1}, **OVER),
    "paused": replace(whatwhat(), stage="paused", trouble="I can't hear the microphone. Is it plugged in?"),
    "wherewolf-story": replace(
        wherewolf(phase="story", letters="", parts=(), part=None, teams=sleuths(4), wolf=0),
        captions=(Caption(1, "It is whom, not who. " * 12, "character"),),
    ),
    "wherewolf-open": replace(
        wherewolf(), clock=ClockView(26, 40, True), heard=HeardView(3, "baked seventeen", "accept", "Ben")
    ),
    "wherewolf-help": replace(
        wherewolf(TEN[:5], letters="KW", bonus=1, helper="Siobhan", helping=True, teams=sleuths(40), wolf=39),
        clock=ClockView(8, 35, False),
        prompt=PromptView("token", "Spend a token?", ("yes", "no")),
        heard=HeardView(4, "in the kitchen of a rather large and draughty windmill", "token", "Mia"),
    ),
    "wherewolf-little": replace(
        wherewolf(LONG_NAMES, parts=WITH_A_LITTLE_ONE, part="what", bonus=1), options={"little:Mia": True},
        rulings=RULINGS[1:], clock=ClockView(26, 40, True),
    ),
    "wherewolf-suggestion": replace(
        wherewolf(helping=True, suggestion="at the bus stop"), heard=HeardView(5, "bus stop", "accept", "Ben")
    ),
    "wherewolf-teams": wherewolf(
        TEN, phase="settled", sections=RACE, goal=33, teams=TEAMS, playing=1, wolf=None, part=None,
        outcome="The Wolves move two steps.",
    ),
    "wherewolf-long": replace(
        wherewolf(parts=(*(part(name, "Ana", LONG) for name in ("who", "what", "where")), part("when", ""),
                         part("recital", "Ana")), part="when", stakes="You need 4 parts to stay ahead."),
        clock=ClockView(26, 40, True),
        rulings=(RulingView(9, LONG, "accept", "Ana", ("not_counts",), False),),
    ),
    "wherewolf-tie": wherewolf(
        TEN, sections=RACE, goal=33, teams=(replace(TEAMS[0], tie_steps=4), TEAMS[1]), playing=1, wolf=None,
        tie_break=True, letters="B",
    ),
    "wherewolf-paused": replace(wherewolf(), stage="paused", standing={"team": 27, "wolf_tokens": 2}),
    "wherewolf-dawn": wherewolf(phase="ending", teams=sleuths(66), wolf=41, winners=FOUR),
    "wherewolf-race-won": replace(
        wherewolf(TEN, phase="over", sections=RACE, goal=33, teams=TEAMS, wolf=None, winners=TEN[5:]), **OVER
    ),
    "wherewolf-caught": replace(wherewolf(phase="over", teams=sleuths(35), wolf=35), **OVER),
    "another-game": replace(whatwhat(), game="riddles", board={"riddle": 1}, clock=ClockView(20, 30, True)),
}  # fmt: skip
