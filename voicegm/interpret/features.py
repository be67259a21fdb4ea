"""What the fitted models are told about a text. After any change here, run scripts/fit_meaning again."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from voicegm.core.verdict import Clues
from voicegm.interpret.names import mark_players, ways_to_call
from voicegm.interpret.phrasebook import Phrasebook, is_forbidding, without_address
from voicegm.interpret.templates import PIECES, PLAYER, clauses, fits, holds, plain
from voicegm.language import lexicon, phrases
from voicegm.language.phrases import NOUNS, SUBJECTS, is_grammar, without_asides, word_class
from voicegm.language.traits import Trait, look_up

_PAUSE, _KEY = ",", "KEY"
_COMMON_ZIPF, _COMMON_VERB_ZIPF = 4.7, 4.3
_STEM = 4
_MANY = 6
_TRAITS = [trait for trait in Trait if trait.name.startswith("USUALLY")]


def attempt_features(text: str, clues: Clues, players: tuple[str, ...] = (), turn: str = "") -> list[str]:
    """These tell an attempt from talk. `turn` is "own" or "other" if turn and speaker are both known."""
    whole, key, names = _words(text), clues.key.split(), ways_to_call(players)
    core = _words(without_asides(text))
    said = core if core and set(key) <= set(core) else whole
    lead = (
        [word for word in whole[: whole.index(said[0])] if word != _PAUSE]
        if said and said[0] in whole
        else []
    )
    start, end, first, last = _locate(key, said)
    classes = [PLAYER if word in names else word if word == _PAUSE else word_class(word) for word in said]
    symbols = [
        word if word not in names and _is_telling(word) else classes[at] for at, word in enumerate(said)
    ]
    before, after, clause = symbols[first:start], symbols[end:last], classes[first:last]
    shape = " ".join(kind for kind, _ in groupby("noun" if each in NOUNS else each for each in clause))
    is_sentence, is_alone = any(each in SUBJECTS for each in clause), len(clause) == len(said)
    earlier, later = said[:first].count(_PAUSE), said[last:].count(_PAUSE)

    # A linear model cannot combine features by itself, so the more telling ones are repeated for each fact.
    outline = [
        "",
        f"shape {shape}",
        f"opens {clause[:1]} {is_sentence} {is_alone} {min(len(clause), _MANY)}",
        f"lead {' '.join(lead[-2:])}",
        f"lead {lead[-1:]} {clause[:1]}",
        f"other clauses {min(earlier, 2)} {min(later, 2)} {is_sentence}",
        f"before {' '.join(before[-2:])}",
        f"after {' '.join(after[:2])}",
        f"words {min(len(before), _MANY)} {min(len(after), _MANY)}",
        *(f"key {each}" for at in range(start, end) for each in (symbols[at], *_traits(said[at]))),
    ]
    wording = [
        *_grams("word", symbols[first:last], 2),
        *_grams("class", clause, 2),
        *(f"opens {each}" for word in said[first : first + 1] for each in _traits(word)),
        *(f"elsewhere {kind}" for kind in (*classes[:first], *classes[last:])),
    ]
    return [
        *(f"{group}: {each}" for group in ("any", clues.kind, *clues.facts) for each in outline),
        *(f"{group}: {each}" for group in ("any", clues.kind, *clues.facts[:1]) for each in wording),
        *(f"{clues.kind}: {fact}" for fact in clues.facts),
        *_grams("classes", clause, 3),
        *(each for each in _grams("frame", [*before, _KEY, *after], 3) if key and _KEY in each),
        *(f"content {each}" for word in said[first:last] for each in _traits(word)),
        f"question {text.rstrip().endswith('?')}",
        f"turn {turn}",
    ]


def _words(text: str) -> list[str]:
    return [word for clause in phrases.clauses(text) for word in (*clause, _PAUSE)][:-1]


def _locate(key: Sequence[str], said: Sequence[str]) -> tuple[int, int, int, int]:
    """Where the key words start and end, and where their clause does. With no key, that is all of it."""
    if not key or key[0] not in said:
        return 0, 0, 0, len(said)
    start = said.index(key[0])
    end = next((at + 1 for at in range(start, len(said)) if said[at] == key[-1]), start + 1)
    first = max((at + 1 for at in range(start) if said[at] == _PAUSE), default=0)
    return start, end, first, next((at for at in range(end, len(said)) if said[at] == _PAUSE), len(said))


@lru_cache(maxsize=4096)
def _is_telling(word: str) -> bool:
    """The model knows any other word only by its class, so it learns how people talk, not what about."""
    entry, kind = lexicon.entry(word), word_class(word)
    is_a_thing = kind in ("number", "name") or (kind in NOUNS and Trait.USUALLY_ABSTRACT not in look_up(word))
    common = _COMMON_VERB_ZIPF if kind == "verb" else _COMMON_ZIPF
    return is_grammar(word) or (entry is not None and entry.zipf >= common and not is_a_thing)


@lru_cache(maxsize=4096)
def _traits(word: str) -> tuple[str, ...]:
    entry, kind = lexicon.entry(word), word_class(word)
    if entry is None or is_grammar(word):
        return ()
    traits = [f"{trait.name} {entry.zipf >= _COMMON_ZIPF}" for trait in _TRAITS if trait in look_up(word)]
    endings = [f"-{ending}" for ending in ("'s", "s", "ed", "ing", "ly") if word.endswith(ending)]
    return tuple(f"{kind} {each}" for each in ("", round(entry.zipf), *traits, *endings[:1]))


def _grams(name: str, symbols: Sequence[str], longest: int) -> Iterator[str]:
    padded = ["^", *symbols, "$"]
    for length in range(1, longest + 1):
        yield from (f"{name} {' '.join(padded[at : at + length])}" for at in range(len(padded) - length + 1))


def command_words(text: str, book: Phrasebook) -> str:
    """A plain text without the host's name, and with one sign for any player's."""
    return mark_players(without_address(plain(text))[0], book.players)[0]


def command_features(text: str, book: Phrasebook, *, asked: bool) -> list[str]:
    """These tell which command or reply a text is. With `asked`, the host waits for a yes or a no."""
    said, addressed = command_words(text, book), without_address(plain(text))[1]
    spoken, parts = said.split(), [part for part in clauses(text) if plain(part)]
    first = mark_players(plain(parts[0]), book.players)[0] if parts[1:] else ""
    within = [book.match(part) for part in parts if parts[1:]]
    facts = {
        "asked": asked,
        "addressed": addressed,
        "forbidding": is_forbidding(text),
        "said to someone": fits("[<courtesy>] ({name}|<kin>)", first),
        **{piece: holds(f"<{piece}>", said) for piece in PIECES["telling"]},
    }
    return [
        *spoken,
        *(f"{word[:_STEM]}-" for word in spoken if len(word) >= _STEM),
        *map(" ".join, pairwise(["^", *spoken, "$"])),
        *(f"fact: {fact}" for fact, is_so in facts.items() if is_so),
        *(f"clause: {each.name} {len(parts)}" for each in within if each),
        *(f"mentions: {each.name}" for each in [addressed and book.mentioned(text)] if each),
        f"length: {min(len(spoken), 2 * _MANY)}",
    ]
