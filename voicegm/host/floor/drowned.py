"""Keeps a player's place in the race when a neighbour drowned their word, on their own microphone."""

from collections.abc import Callable

from voicegm.core.speech import Heard
from voicegm.core.verdict import Verdict
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import SayAgain
from voicegm.host.floor import speakers, turns
from voicegm.host.floor.said import Said
from voicegm.host.listening.focus import attempt_rule
from voicegm.host.script import speaking
from voicegm.host.state import Host, Turn
from voicegm.interpret.weighing import chance_of, weigh

_LONGEST_WORD = 1.2
"""Seconds."""
_CONCEIVABLE = 0.03
"""The chance of a win below which the sound was plainly something else."""


def may_be_an_answer(heard: Heard, rule: Callable[[str], Verdict]) -> bool:
    unclear = weigh(heard, rule).kind == "ignore" and not (heard.overlapped or heard.amid_talk)
    return unclear and chance_of("accept", heard, rule) >= _CONCEIVABLE


def heed(host: Host, turn: Turn) -> bool:
    """Asks for the word again, while whoever spoke over it waits. False if this is no such case."""
    player, result, race = turn.onset.player, turn.result, turns.open_race(host, turn)
    if not (race and result and player in host.table.players) or speakers.barred(host, player):
        return False
    rivals = [each for each in host.floor.turns if each.onset.began < result.ended and not each.typed]
    brief = result.ended - turn.onset.began <= _LONGEST_WORD
    if not (rivals and brief and may_be_an_answer(result.heard, attempt_rule(host, race))):
        return False
    asking.ask(host, SayAgain(Said.unheard(player)), speaking.words(host, "your_word", name=player))
    return True
