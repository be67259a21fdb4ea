"""What? What! as it is registered."""

from pathlib import Path

from voicegm.core.game import GameBox
from voicegm.core.wordings import load_wordings
from voicegm.games.whatwhat.deck import Deck
from voicegm.games.whatwhat.options import OPTIONS
from voicegm.games.whatwhat.referee import referee_for_case
from voicegm.games.whatwhat.remarks import LINES
from voicegm.games.whatwhat.rules import WhatWhat
from voicegm.games.whatwhat.state import State

BOX = GameBox(
    name="whatwhat",
    title="What? What!",
    spoken=("what what", "the picture game", "picture", "pictures", "the race", "the quiz", "the first one"),
    seats=range(1, 9),
    options=OPTIONS,
    lines=LINES,
    cues={"accept": "win", "reject": "miss"},
    about="I ask about a silly picture, and you race to answer: rightly or wrongly, as the die says.",
    pictures=True,
    state_type=State,
    deck_type=Deck,
    rules=WhatWhat,
    case=referee_for_case,
    commands=load_wordings(Path(__file__).with_name("commands.toml")),
)
