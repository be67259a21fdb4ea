"""Referees answers that overlapped on one microphone, and asks the table when it cannot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voicegm.core.speech import Heard
from voicegm.core.verdict import Verdict
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import RepeatWord, WhoWasFirst
from voicegm.host.floor import shouts, speakers, turns, voices
from voicegm.host.floor.said import Said
from voicegm.host.listening.focus import attempt_rule
from voicegm.host.lobby import regulars
from voicegm.host.match import playing, timing
from voicegm.host.rulings import attempts
from voicegm.host.script import speaking
from voicegm.host.state import Host, Turn
from voicegm.interpret.weighing import SURE_IN_A_CROWD, chance_of, is_babble, weigh

SURE_MISS = 0.8
"""The chance that no answer won, at which the race goes on."""
SURE_OF_THE_FIRST, SURE_OF_A_LATER = 0.75, 0.7
"""The chances at which a winner is named: of the first voice's owner, or of a later win and its owner."""
SURELY_MISSED = 0.75
"""The chance of a miss at which the first answer is refused, and its speaker is not asked for it again."""
_LEAD = 3.0
"""By this factor a win must be likelier than a miss. Most of the rest is words that were not made out."""
_HIDDEN_VOICE = 0.1
"""The chance that a winner began unnoticed between two others."""
_UNHEARD_WINS = 0.4
"""The chance that words which were not made out would have won."""


@dataclass(frozen=True)
class _Answer:
    said: Said
    wins: float
    misses: float
    may_win: float
    owner: float
    """The chance that it is `said.player`'s."""


def heed(host: Host, turn: Turn) -> bool:
    """Takes the turn, and those of the others who spoke in its stretch. False if it is no crowded race."""
    if turn.result is None or turn.result.heard.crowd < 2:
        return False
    crowd = [turn, *turns.take_followers(host, turn)]
    if (race := turns.open_race(host, turn)) is None:
        return False
    rule = attempt_rule(host, race)
    if weigh(turn.result.heard, rule).kind == "command":
        return False
    answers = _answers(host, crowd, rule)
    # What is left of the host's voice can pass for one more player.
    if turn.result.heard.overlapped and not any(each.said.verdict.kind == "accept" for each in answers):
        return False
    if not is_babble([each.result.heard for each in crowd if each.result], rule):
        shouts.note_crowd(host)
        _rule_on(host, answers)
    return True


def _answers(host: Host, crowd: Sequence[Turn], rule: Callable[[str], Verdict]) -> list[_Answer]:
    heard = [turn.result.heard if turn.result else Heard() for turn in crowd]
    free = [player for player in host.table.players if not speakers.barred(host, player)]
    owners = voices.chances([each.voice for each in heard], {p: regulars.prints_of(host, p) for p in free})
    answers = []
    for turn, each, likely in zip(crowd, heard, owners, strict=True):
        player, chance = next(iter(likely.items()), (None, 0.0))
        said = Said(
            weigh(each, rule),
            player if chance > 1.01 / len(free or [0]) else None,
            voice=each.voice,
            mixed=True,
        )
        said = replace(said, seconds=timing.elapsed(host, turn.onset.began))
        if keyed := turns.owner(host, turn):
            said, chance = replace(said, player=keyed, certain=True), 1.0
        wins, misses = (chance_of(kind, each, rule) for kind in ("accept", "reject"))
        unheard = 1 - sum(hypothesis.probability for hypothesis in each.hypotheses)
        may_win = wins + chance_of("ask", each, rule) + _UNHEARD_WINS * unheard
        answers.append(_Answer(said, wins, misses, may_win, chance))
    return answers


def _rule_on(host: Host, answers: Sequence[_Answer]) -> None:
    undecided = 1.0
    for place, answer in enumerate(answers):
        chance = undecided * answer.wins * (1 - _HIDDEN_VOICE) ** place
        clear = chance >= SURE_IN_A_CROWD and answer.wins >= _LEAD * answer.misses
        if clear and answer.said.verdict.kind == "accept":
            named = chance * answer.owner >= SURE_OF_A_LATER if place else answer.owner >= SURE_OF_THE_FIRST
            if named or place == 0:
                _refuse(host, answers[:place])
                attempts.settle(host, answer.said if named else replace(answer.said, player=None))
                return
        undecided *= 1 - answer.may_win
    if undecided >= SURE_MISS:
        _refuse(host, answers)
    else:
        _ask_the_table(host, answers[0])


def _ask_the_table(host: Host, first: _Answer) -> None:
    opening, missed = host.opening, first.said.verdict
    words = speaking.words(host, "all_at_once")
    if first.misses >= SURELY_MISSED and missed.kind == "reject" and missed.answer:
        _refuse(host, [first])
        words = speaking.words(host, "who_after", answer=speaking.polite(host, missed.answer))
    if host.opening == opening:
        playing.took_part(host)
        asking.ask(host, WhoWasFirst(), words)


def _refuse(host: Host, answers: Sequence[_Answer]) -> None:
    opening = host.opening
    for answer in answers:
        if answer.said.verdict.kind == "reject" and host.opening == opening:
            attempts.settle(host, answer.said)


def first_named(host: Host, asked: tuple[str, ...], named: Sequence[str]) -> None:
    """Only that player repeats their word. Without a name the race goes on."""
    player = next(iter(named), None)
    if player is None or player in asked:
        speaking.say(host, "shout_again")
    elif reason := speakers.barred(host, player):
        speaking.say(host, "barred", reason=reason)
        _ask_next(host, (*asked, player))
    else:
        unheard = Said.unheard(player)
        asking.ask(host, RepeatWord(unheard, asked), speaking.words(host, "your_word", name=player))


def word_repeated(host: Host, question: RepeatWord, reply: Said | None) -> None:
    player = question.said.player or ""
    if reply is None and not question.second:
        asking.ask(host, replace(question, second=True), speaking.words(host, "your_word_again", name=player))
    elif reply is None:
        speaking.say(host, "shout_again")
    else:
        if reply.speaker in (None, player):
            regulars.learn(host, player, reply.voice)
        # It waits under whatever this word leads to, and goes with the round if the word wins.
        _ask_next(host, (*question.asked, player))
        attempts.settle(host, replace(reply, player=reply.speaker or player, certain=True))


def _ask_next(host: Host, asked: tuple[str, ...]) -> None:
    if any(player not in asked and not speakers.barred(host, player) for player in host.table.players):
        asking.ask(host, WhoWasFirst(asked), speaking.words(host, "who_next"))
