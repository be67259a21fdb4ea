"""Every game. The first is the one that `play` starts when it is given players but no game."""

from collections.abc import Mapping

from voicegm.core.game import GameBox
from voicegm.games.whatwhat.box import BOX as WHATWHAT
from voicegm.games.wherewolf.box import BOX as WHEREWOLF

GAMES: Mapping[str, GameBox] = {box.name: box for box in (WHATWHAT, WHEREWOLF)}
