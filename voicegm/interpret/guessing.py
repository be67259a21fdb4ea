"""What a text asks or replies when the grammar has no wording for it: the paraphrase model, within limits.

The model knows what a sentence is about better than which way it points, so negation, the direction of a
change and whom the words are said to are settled here, by the grammar.
"""

from collections import defaultdict
from collections.abc import Mapping

from voicegm.interpret.meaning import Command, Paraphraser
from voicegm.interpret.names import mark_players
from voicegm.interpret.phrasebook import (
    HOLD,
    LONGEST_REQUEST,
    Phrasebook,
    Request,
    is_forbidding,
    without_address,
)
from voicegm.interpret.polarity import NO, UNSURE, YES
from voicegm.interpret.templates import PIECES, after, clauses, fits, holds, pattern, plain

Guess = Command | str
"""A request, or one of yes, no and unsure."""
TALK = "talk"

_TALK_WHEN_ADDRESSED = 0.1
"""What is left of the odds of talk, when the host is called by name."""
_REPLY_WHEN_ASKED = 4.0
"""The factor on the odds of a reply, when the host has asked for one."""
_CLAUSE_SHARE = 0.6
"""How far the grammar's reading of one clause goes to settle the whole: "speak up, Grandpa is deaf"."""
_NO_OPINION = 0.6
"""Stands for the model's agreement with such a reading, where there is no model."""
_ALIKE = [family.split() for family in PIECES["alike"]]
_OPPOSITES = dict(pair.split() for pair in PIECES["opposites"])


def guesses(
    text: str, book: Phrasebook, paraphraser: Paraphraser | None, *, polar: bool = False, muses: bool = False
) -> Mapping[Guess, float]:
    """Each with its probability. With `polar` a yes or no is expected, and with `muses` thinking aloud."""
    said, addressed = without_address(plain(text))
    marked = mark_players(said, book.players)[0]
    if not 0 < len(marked.split()) <= LONGEST_REQUEST or _is_a_grown_age(marked):
        return {}
    odds = defaultdict(float, (paraphraser and paraphraser(marked)) or {TALK: 1.0})
    odds[TALK] *= _TALK_WHEN_ADDRESSED if addressed else 1
    for kind in (YES, NO, UNSURE):
        odds[kind] *= _REPLY_WHEN_ASKED if polar else _TALK_WHEN_ADDRESSED if addressed else 1
    total = sum(odds.values())
    chances = defaultdict(float, {key: each / total for key, each in odds.items()})
    found: dict[Guess, float] = defaultdict(float)
    if polar and not _is_no_reply(text):
        found.update({kind: chances[kind] for kind in (YES, NO, UNSURE) if _could_mean(kind, said)})
    if addressed or not _is_said_to_someone(text, book.players):
        for order, chance in _requests(text, book, chances, addressed).items():
            if order.name != HOLD or addressed or not muses:
                found[Command("pause") if order.name == HOLD else order] += chance
    return found


def _requests(
    text: str, book: Phrasebook, chances: dict[str, float], addressed: bool
) -> dict[Command, float]:
    said, forbidding = plain(text), is_forbidding(text)
    requests = {request.key: request for request in book.requests}
    for family in _ALIKE:
        wanted = [key for key in family if f"wants_{key}" in PIECES and holds(f"<wants_{key}>", said)]
        best = wanted[0] if len(wanted) == 1 else max(family, key=chances.__getitem__)
        chances |= {**dict.fromkeys(family, 0.0), best: sum(chances[key] for key in family)}
    found = {}
    for key in sorted(requests.keys() & chances.keys(), key=lambda key: -chances[key])[:2]:
        request = requests[key]
        moderates = f"wants_{key}" in PIECES and holds("<excess>", said)
        if forbidding and not (moderates or _declines(request, said, book)):
            continue
        if key in PIECES["only_addressed"] and not addressed:
            continue
        if order := book.order(request, text):
            found[order] = chances[key]
    if not forbidding and (order := _in_a_clause(text, book)):
        chance = sum(found.pop(each) for each in list(found) if each.name == order.name)
        agreement = _NO_OPINION if chances[TALK] == 1 else min(1.0, 2 * chance)
        found[order] = _CLAUSE_SHARE + (1 - _CLAUSE_SHARE) * agreement
    return found


def _declines(request: Request, said: str, book: Phrasebook) -> bool:
    """Whether a prohibition may be this request. To forbid a known one can only ask for its opposite."""
    opposite = request.name if request.value is False else _OPPOSITES.get(request.name)
    if opposite is None or holds("<ending>", said):
        return False
    forbidden = book.match(after("(<prohibition>|<forbidding>)", said))
    return not forbidden or (forbidden.name == opposite and forbidden.value is not False)


def _in_a_clause(text: str, book: Phrasebook) -> Command | None:
    """The last clause that is a request. A single word is one only among interjections: "no, stop"."""
    parts = [part for part in clauses(text) if not fits("[<interjection>] [<interjection>]", plain(part))]
    longer = [part for part in parts if len(parts) == 1 or len(part.split()) > 1]
    orders = (book.match(part) for part in reversed(longer))
    return next((order for order in orders if order and order.name != HOLD), None)


def _is_said_to_someone(text: str, players: tuple[str, ...]) -> bool:
    """As "Mia, slow down" is."""
    parts = [mark_players(plain(part), players)[0] for part in clauses(text)]
    return len(parts) > 1 and fits("[<courtesy>] ({name}|<kin>)", parts[0])


def _is_a_grown_age(marked: str) -> bool:
    """To the model one number is much like another."""
    return fits("({name} is|i am) [<only>] {number} [years old]", marked) and not holds(
        "(is|am) [<only>] <age>", marked
    )


def _could_mean(kind: str, said: str) -> bool:
    """A reply with a word of doubt is no yes or no, and one with a word against it is no yes."""
    if kind != UNSURE and holds("<doubting>", said):
        return False
    return kind != YES or not holds("(<negation>|<untrue>)", said)


def _is_no_reply(text: str) -> bool:
    """An outcry, or a question to the table."""
    said = plain(text, fillers=True)
    return bool(
        pattern("<exclamation>").match(said) or pattern("<question_word> <subject_asked>").match(said)
    )
