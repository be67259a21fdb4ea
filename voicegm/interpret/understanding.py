"""What was heard and the situation in, a meaning out. Speech, typing and `judge` all come through here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from voicegm.core.game import GameBox, Referee
from voicegm.core.speech import Expectation, Heard, Hypothesis
from voicegm.core.verdict import Verdict
from voicegm.interpret.attempts import AttemptRule as AttemptRule
from voicegm.interpret.guessing import Guess, guesses
from voicegm.interpret.introductions import names_mentioned
from voicegm.interpret.meaning import Answer, Command, Meaning, Paraphraser, Players, Talk, Understood, Unsure
from voicegm.interpret.phrasebook import UNKNOWN, after_address, is_forbidding, phrasebook, without_address
from voicegm.interpret.polarity import NO, UNSURE, YES
from voicegm.interpret.replies import ReplyRule, as_verdict
from voicegm.interpret.templates import PIECES, plain
from voicegm.interpret.weighing import weigh

Situation = AttemptRule | ReplyRule
"""A question or part is open, or else the host waits for a reply or for nothing."""

SURE = 0.8
"""The confidence at which a guess is acted on. A request that would change the game is then confirmed."""
SURE_TO_CHANGE = 0.9
SURE_OF_A_REPLY = 0.65
SURE_ADDRESSED = 0.5
"""Words said to the host by name are meant as something."""
SURE_OVER_A_MISS = 0.95
"""For words that the referee takes for an answer."""

_MOST_READ = 3
"""Hypotheses."""
_SENSE = 50.0
"""The factor on the odds of a sentence that is a request. A mishearing seldom is one."""
_FAINT = 0.5
"""Words with a smaller share of all that may have been heard change nothing unconfirmed.

Hearing is calibrated on answers, and gives even a sentence that it has rightly a low probability.
"""
_WELL_HEARD = 0.5
"""Hypotheses that have this much probability between them are taken for all that may have been said."""
_LIKELY_REPLY = 0.4
_LONGEST_ANSWER = 2
"""Words. A miss that is no longer is never taken for a request."""


def interpret(heard: Heard, situation: Situation, paraphraser: Paraphraser | None = None) -> Understood:
    verdict = weigh(heard, situation)
    if verdict.kind == "ask" and isinstance(situation, ReplyRule):
        verdict = _unclear_reply(heard, verdict, situation)
    by_grammar = Understood(_meaning(verdict, situation), verdict)
    if not _is_open(by_grammar.meaning, situation):
        return by_grammar
    return _guessed(heard, situation, paraphraser, by_grammar) or by_grammar


def _unclear_reply(heard: Heard, unclear: Verdict, situation: ReplyRule) -> Verdict:
    """Asking "Was that yes?" would never end, so a reply is either taken or asked for again."""
    reply = situation(unclear.heard)
    chance = sum(each.probability for each in heard.hypotheses if situation(each.text).answer == reply.answer)
    likely = chance >= _LIKELY_REPLY and not heard.overlapped
    return reply if likely else Verdict("ignore", unclear.heard, unclear.reason)


def _meaning(verdict: Verdict, situation: Situation) -> Meaning:
    if verdict.kind == "ignore":
        if verdict.player:
            return Players((verdict.player,))
        meaning = situation.meaning(verdict.heard)
        if isinstance(meaning, Unsure | Talk):
            return meaning
        # The host's name was made out, and what followed was not.
        return Talk() if after_address(verdict.heard) is None else Command(UNKNOWN)
    if verdict.kind == "command" or isinstance(situation, ReplyRule):
        return situation.meaning(verdict.heard)
    return Answer(verdict)


def _is_open(meaning: Meaning, situation: Situation) -> bool:
    """Whether the words may yet be a request. An answer that wins, or is short, waits for no model."""
    match meaning:
        case Talk() | Command(name="unknown"):
            return True
        case Answer(verdict) if isinstance(situation, AttemptRule):
            wins = verdict.kind in ("accept", "token") and not verdict.loose
            may_win = wins or (verdict.doubt and verdict.doubt.kind != "ruling")
            return not may_win and (situation.muses or len(verdict.heard.split()) > _LONGEST_ANSWER)
    return False


def _guessed(
    heard: Heard, situation: Situation, paraphraser: Paraphraser | None, by_grammar: Understood
) -> Understood | None:
    read = [(each, _guesses(each.text, situation, paraphraser)) for each in heard.hypotheses[:_MOST_READ]]
    if not any(each.probability for each, _ in read):
        return None
    likeliest = read[0][0].text
    addressed = without_address(plain(likeliest))[1]
    is_miss = isinstance(by_grammar.meaning, Answer) and (by_grammar.verdict.loose or not _muses(situation))
    needed = SURE_ADDRESSED if addressed else SURE_OVER_A_MISS if is_miss else SURE
    best, confidence = _pooled(read)
    if best is None or confidence < (min(needed, SURE_OF_A_REPLY) if isinstance(best, str) else needed):
        is_unclear = by_grammar.verdict.kind == "ignore" and by_grammar.meaning == Command(UNKNOWN)
        return _mentioned(likeliest, situation) if addressed and not is_unclear else None
    saying = [each for each, found in read if found.get(best, 0) >= SURE_ADDRESSED] or [read[0][0]]
    share = sum(each.probability for each in saying) / sum(each.probability for each in heard.hypotheses)
    is_faint = share < _FAINT
    if isinstance(best, Command):
        is_sure = confidence >= (SURE if addressed else SURE_TO_CHANGE) and not is_faint
        return _request(best, saying[0].text, confidence, situation, sure=is_sure)
    reply = situation.polar(best) if isinstance(situation, ReplyRule) else None
    if reply is None or is_faint or heard.overlapped:
        return None
    return Understood(reply, as_verdict(reply, saying[0].text), confidence)


def _pooled(read: Sequence[tuple[Hypothesis, Mapping[Guess, float]]]) -> tuple[Guess | None, float]:
    """The likeliest guess over all that may have been said, and its probability."""
    pooled: dict[Guess, float] = defaultdict(float)
    total = 0.0
    for hypothesis, found in read:
        makes_sense = (
            len(hypothesis.text.split()) > _LONGEST_ANSWER and max(found.values(), default=0) >= SURE
        )
        weight = hypothesis.probability * (_SENSE if makes_sense else 1)
        total += weight
        for guess, chance in found.items():
            pooled[guess] += weight * chance
    best = max(pooled, key=pooled.__getitem__, default=None)
    return best, 0.0 if best is None else pooled[best] / max(total, _WELL_HEARD)


def _muses(situation: Situation) -> bool:
    return isinstance(situation, AttemptRule) and situation.muses


def _guesses(text: str, situation: Situation, paraphraser: Paraphraser | None) -> dict[Guess, float]:
    meaning = situation.meaning(text)
    if isinstance(meaning, Command) and meaning.name != UNKNOWN:
        return {meaning: 1.0}
    if isinstance(meaning, Unsure):
        return {UNSURE: 1.0}
    is_ignored = isinstance(meaning, Answer) and meaning.verdict.kind == "ignore"
    if not (is_ignored or _is_open(meaning, situation)):
        return {}
    polar = isinstance(situation, ReplyRule) and bool(situation.polar(YES) and situation.polar(NO))
    return dict(guesses(text, situation.book, paraphraser, polar=polar, muses=_muses(situation)))


def _mentioned(text: str, situation: Situation) -> Understood:
    """Words said to the host by name get a reply: a usual wording among them may be what is wanted."""
    if is_forbidding(text):
        return Understood(Talk(addressed=True), Verdict("ignore", text, "it asks for nothing"))
    order = situation.book.mentioned(text) or Command(UNKNOWN)
    return _request(order, text, SURE_ADDRESSED, situation, sure=False)


def _request(order: Command, text: str, confidence: float, situation: Situation, *, sure: bool) -> Understood:
    harmless = order.name in PIECES["harmless"] or situation.book.is_games_own(order)
    return Understood(order, as_verdict(order, text), confidence, confirm=not (sure or harmless))


def warm_up(boxes: Iterable[GameBox], paraphraser: Paraphraser | None) -> None:
    """Loads and compiles now what the first request would have to wait for."""
    for box in (None, *boxes):
        interpret(Heard.exactly("a few words"), ReplyRule({}, phrasebook(box)), paraphraser)


def expectation_for(referee: Referee, players: Sequence[str] = (), box: GameBox | None = None) -> Expectation:
    return AttemptRule(referee, phrasebook(box, players), tuple(players)).expectation()


def understand(
    heard: Heard,
    referee: Referee,
    players: Sequence[str] = (),
    box: GameBox | None = None,
    paraphraser: Paraphraser | None = None,
) -> Verdict:
    """The verdict on one case. Where nobody is seated, a request may be about anyone whom it names."""
    named = players or [name for each in heard.hypotheses[:1] for name in names_mentioned(each.text)]
    understood = interpret(heard, AttemptRule(referee, phrasebook(box, named), tuple(players)), paraphraser)
    if understood.confirm:
        return Verdict(
            "ask", understood.verdict.heard, "it may be a table command", understood.verdict.answer
        )
    return understood.verdict


def first_attempt(verdicts: Sequence[Verdict]) -> Verdict:
    """The verdict that stands for a clip with several utterances, or none."""
    silence = verdicts[0] if verdicts else Verdict("ignore", "", "no speech")
    return next((verdict for verdict in verdicts if verdict.kind != "ignore"), silence)
