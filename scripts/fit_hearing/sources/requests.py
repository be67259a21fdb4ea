"""Requests in a player's own words, with no "game master" before them."""

from benchmarks.material import yes_or_no
from scripts.fit_hearing.sources.drawing import any_question, say
from scripts.fit_meaning.wordings import PLAYERS, drawn, written_commands
from tests.support.situations import part
from voicegm.games.wherewolf.letters import CARDS
from voicegm.language.normalise import normalise


def requests(maker):
    chance = maker.chance
    templates = [template for template, _ in written_commands() if " " in template]
    for template in chance.sample(templates, 36):
        text, in_a_round = drawn(template, chance), part("".join(chance.sample(CARDS, 2)), players=PLAYERS)
        (situation,) = chance.choices(
            [any_question(maker, PLAYERS), in_a_round, yes_or_no(PLAYERS)], [5, 3, 1]
        )
        yield from maker.spoken(say(maker, text), normalise(text), "", [("own words", situation)])
