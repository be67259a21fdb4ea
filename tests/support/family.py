"""Simulated players who race through the real host, each at their own speed and with their own microphone."""

import random
import re
from dataclasses import dataclass
from functools import cache

from tests.support.hosted import Hosted
from voicegm.core.effects import Publish, Speak
from voicegm.games.whatwhat.box import BOX
from voicegm.language.categories import bare, category

SPREAD = 0.25
"""Sigma of the log-normal time to answer."""
AFTER_THE_CHIME = 0.3
"""Seconds that a player with an answer ready takes to react."""
CALLS = {wording for key, wordings in BOX.lines.items() if key.startswith("call_") for wording in wordings}


@dataclass(frozen=True)
class Player:
    name: str
    seconds: float
    fits: float


class Family(Hosted):
    def __init__(self, *players, seed, accepts=True, lobby=False, **request):
        self.spoken = []
        names = () if lobby else [player.name for player in players]
        super().__init__(*names, game=None if lobby else "whatwhat", seed=seed, **request)
        self.players, self.accepts, self.chance = players, accepts, random.Random(seed)

    @property
    def asking(self):
        return self.form.kind

    def play(self):
        """One game, to its winners."""
        if self.asking == "again":
            self.say("yes")
        while self.asking != "again":
            if self.asking:
                self.say("yes" if self.accepts else "no")
            else:
                self._race()
        return self.last("game_over")["winners"]

    def _race(self):
        """Everyone keeps to the rules: they wait for the chime, and answer again only if they may."""
        question = self.last("question")
        ready = {player: self.now + self._time(player) for player in self.players}
        chimes = self.cues.count("chime")
        while self.last("question") is question and not self.asking:
            state = self.state.match.state
            if self.cues.count("chime") > chimes:
                chimes += 1
                waiting = (player for player in ready if player.name not in state.early)
                ready |= {player: max(ready[player], self.now + AFTER_THE_CHIME) for player in waiting}
            free = [player for player in ready if not self.state.rules.barred(state, player.name)]
            player, due = min(free, key=ready.get, default=None), self.state.match.clock.due
            if player is None or ready[player] > due:
                self.wait(due - self.now + 1e-6)
            else:
                self.wait(max(ready[player] - self.now, 0))
                ready[player] = self.now + self._time(player)
                self.end(
                    self.begin(player.name),
                    word_for(question, self.chance.random() < player.fits, self.chance),
                )

    def _time(self, player):
        return player.seconds * self.chance.lognormvariate(0, SPREAD)

    def _perform(self, effect):
        if isinstance(effect, Speak):
            self.spoken.append(effect.words.text)
        elif isinstance(effect, Publish) and effect.type == "question":
            self.spoken.append(None)
        return super()._perform(effect)

    def words_a_round(self):
        """From one question's opening to the next, without the description, the question and the call."""
        texts = (
            (card.description, card.clued, *(q.text for q in card.questions)) for card in self.deck.cards
        )
        fixed, rounds = CALLS.union(*texts), []
        for line in self.spoken:
            if line is None:
                rounds.append(0)
            elif rounds and line not in fixed:
                rounds[-1] += len(re.findall(r"[\w']+", line))
        return rounds


def word_for(question, fitting, chance):
    """One miss in three is from another category, and the rest are near."""
    answers = tuple(map(bare, question["answers"]))
    other = chance.choice(others(question["category"], answers))
    if not answers:
        return "what what" if fitting else other
    if not fitting and chance.random() < 1 / 3:
        return "tuesday"
    return answers[0] if fitting == (question["face"] == "right") else other


@cache
def others(name, answers):
    asked = category(name)
    known = sorted(asked.priors, key=lambda member: -asked.priors[member])[:12]
    return [each for each in known if all(asked.relation(each, answer) == "other" for answer in answers)]
