"""What was heard and the situation in, a meaning out. Speech, typing and `judge` all come through here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from voicegm.core.game import GameBox, Referee
from voicegm.core.speech import Expectation, Heard
from voicegm.core.verdict import Verdict
from voicegm.interpret.attempts import AttemptRule as AttemptRule
from voicegm.interpret.guessing import Guess, guesses
from voicegm.interpret.introductions import names_mentioned
from voicegm.interpret.meaning import Answer, Meaning, Order, Paraphraser, Players, Talk, Understood, Unsure
from voicegm.interpret.phrasebook import UNKNOWN, after_address, is_forbidding, phrasebook, without_address
from voicegm.interpret.polarity import NO, UNSURE, YES
from voicegm.interpret.replies import ReplyRule, as_verdict
from voicegm.interpret.templates import PIECES, plain
from voicegm.interpret.weighing import weigh

Situation = AttemptRule | ReplyRule
"""A question or part is open, or else the host waits for a reply or for nothing."""

SURE = 0.8
"""The confidence at which a guess is acted on. A request that would change the game is then confirmed."""
SURE_TO_CHANGE = 0.93
SURE_ADDRESSED = 0.5
"""Words said to the host by name are meant as something."""
SURE_OVER_A_MISS = 0.95
"""For words that the referee takes for an answer."""

_WORTH_READING, _MOST_READ = 0.05, 3
"""The least probability of a hypothesis that the model reads, and how many it reads."""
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
    if not _is_open(by_grammar, situation):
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
        return Talk() if after_address(verdict.heard) is None else Order(UNKNOWN)
    if verdict.kind == "command" or isinstance(situation, ReplyRule):
        return situation.meaning(verdict.heard)
    return Answer(verdict)


def _is_open(understood: Understood, situation: Situation) -> bool:
    """Whether the words may yet be a request. An answer that wins, or is short, waits for no model."""
    match understood.meaning:
        case Talk() | Order(name="unknown"):
            return True
        case Answer(verdict) if isinstance(situation, AttemptRule):
            wins = verdict.kind in ("accept", "token") and not verdict.loose
            may_win = wins or (verdict.doubt and verdict.doubt.kind != "ruling")
            return not may_win and (situation.muses or len(verdict.heard.split()) > _LONGEST_ANSWER)
    return False


def _guessed(
    heard: Heard, situation: Situation, paraphraser: Paraphraser | None, by_grammar: Understood
) -> Understood | None:
    read = [each for each in heard.hypotheses[:_MOST_READ] if each.probability >= _WORTH_READING]
    if not read:
        return None
    pooled: dict[Guess, float] = defaultdict(float)
    texts: dict[Guess, str] = {}
    for each in read:
        for guess, chance in _guesses(each.text, situation, paraphraser).items():
            pooled[guess] += each.probability * chance
            if chance >= SURE_ADDRESSED:
                texts.setdefault(guess, each.text)
    heard_well = max(sum(each.probability for each in read), _WELL_HEARD)
    addressed = without_address(plain(read[0].text))[1]
    is_miss = isinstance(by_grammar.meaning, Answer) and (by_grammar.verdict.loose or not _muses(situation))
    needed = SURE_ADDRESSED if addressed else SURE_OVER_A_MISS if is_miss else SURE
    best = max(texts, key=pooled.__getitem__, default=None)
    if best is None or (confidence := pooled[best] / heard_well) < needed:
        is_unclear = by_grammar.verdict.kind == "ignore" and by_grammar.meaning == Order(UNKNOWN)
        return _mentioned(read[0].text, situation) if addressed and not is_unclear else None
    if isinstance(best, Order):
        return _request(best, texts[best], confidence, SURE if addressed else SURE_TO_CHANGE, situation)
    reply = situation.polar(best) if isinstance(situation, ReplyRule) and not heard.overlapped else None
    return Understood(reply, as_verdict(reply, texts[best]), confidence) if reply else None


def _muses(situation: Situation) -> bool:
    return isinstance(situation, AttemptRule) and situation.muses


def _guesses(text: str, situation: Situation, paraphraser: Paraphraser | None) -> dict[Guess, float]:
    meaning = situation.meaning(text)
    if isinstance(meaning, Order) and meaning.name != UNKNOWN:
        return {meaning: 1.0}
    if isinstance(meaning, Unsure):
        return {UNSURE: 1.0}
    if not _is_open(Understood(meaning, situation(text)), situation) and situation(text).kind != "ignore":
        return {}
    polar = isinstance(situation, ReplyRule) and bool(situation.polar(YES) and situation.polar(NO))
    return dict(guesses(text, situation.book, paraphraser, polar=polar, muses=_muses(situation)))


def _mentioned(text: str, situation: Situation) -> Understood:
    """Words said to the host by name get a reply: a usual wording among them may be what is wanted."""
    if is_forbidding(text):
        return Understood(Talk(addressed=True), Verdict("ignore", text, "it asks for nothing"))
    order = situation.book.mentioned(text) or Order(UNKNOWN)
    return _request(order, text, SURE_ADDRESSED, SURE, situation)


def _request(order: Order, text: str, confidence: float, sure: float, situation: Situation) -> Understood:
    harmless = order.name in PIECES["harmless"] or situation.book.is_games_own(order)
    return Understood(order, as_verdict(order, text), confidence, confirm=confidence < sure and not harmless)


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
