"""Wherewolf as it is registered with the host."""

from pathlib import Path

from voicegm.core.game import GameBox
from voicegm.core.wordings import load_wordings
from voicegm.games.wherewolf.cases import referee_for_case
from voicegm.games.wherewolf.options import OPTIONS
from voicegm.games.wherewolf.rules import Wherewolf
from voicegm.games.wherewolf.state import State
from voicegm.games.wherewolf.telling import LINES

_HERE = Path(__file__).parent

BOX = GameBox(
    name="wherewolf",
    title="Who? What? Wherewolf!",
    spoken=(
        "werewolf",
        "wherewolf",
        "where wolf",
        "who what werewolf",
        "who what wherewolf",
        "the wolf game",
        "wolf",
    ),
    seats=range(1, 11),
    options=OPTIONS,
    lines=LINES,
    cues={"accept": "good", "reject": "buzz", "token": "ask"},
    about="You build silly sentences together from the letters I call, to outrun a hungry wolf.",
    state_type=State,
    rules=lambda _deck: Wherewolf(),
    case=referee_for_case,
    commands=load_wordings(_HERE / "commands.toml"),
)
