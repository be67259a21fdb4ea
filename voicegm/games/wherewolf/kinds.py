"""Whether a phrase is a who, a what, a where or a when."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from itertools import dropwhile, pairwise, takewhile

from voicegm.language import lexicon
from voicegm.language.initials import SMALL_WORDS
from voicegm.language.phrases import CLASSES, Words, noun_phrases
from voicegm.language.traits import Trait, WordTraits, look_up

_COMMON_ZIPF = 4.3


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# WordNet holds no grammar words, so these closed classes are spelt out.
_PLACE_ONLY = _set(
    "above across against along alongside amid among aboard atop behind below beneath beside beyond "
    "inside into near onto opposite outside toward towards under underneath via where wherever"
)
_TIME_ONLY = _set("during until till since when whenever while whilst after before")
_PLACE_OR_TIME = _set("about around at between by from in on over past through throughout to upon within")
_PREPOSITIONS = _PLACE_ONLY | _TIME_ONLY | _PLACE_OR_TIME
_PLACE_WORDS = _set(
    "down up off out here there somewhere anywhere everywhere nowhere upstairs downstairs abroad"
)
_DISTANCES = _set("away nearby overseas outdoors indoors underground underwater home")
_TIME_WORDS = _set(
    "ago again always annually daily early earlier eventually every forever hourly immediately last late "
    "lately later momentarily monthly never next nightly now o'clock occasionally often once promptly "
    "quarterly rarely recently seldom shortly someday sometime sometimes soon twice usually weekly yearly "
    "yet am pm as"
)
_OCCASIONS = _set("practice class lesson rehearsal training recess break assembly match game")
_NUMBERS = _set(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_DETERMINERS = CLASSES["article"] | CLASSES["determiner"]
_AUXILIARIES = CLASSES["auxiliary"] | {"cannot"}
_REASONS = _set("because cause cos although unless whether")
_ALSO_NOUNS = _set("will may can am")
_POINTS_AT_TIME = _set("every last next this yesterday tomorrow")
_SUBJECTS = _set("i you he she it we they who and then to")
_AFTER_THE_NOUN = _PREPOSITIONS | CLASSES["speaker"] | _set("who that which named called he she they")
_SOMEONE = _set("someone somebody everyone everybody anyone anybody nobody mr mrs ms dr i you he she we they")


class Fit(IntEnum):
    PLAINLY_NOT = 0
    POSSIBLY = 1
    CLEARLY = 2


def fit(part: str, words: Words) -> Fit:
    """The words are supposed to be meant as a part. Whether they are only talk is judged elsewhere."""
    if not words or words[0] in _REASONS:
        return Fit.PLAINLY_NOT
    return _JUDGES[part](words)


def head(words: Words) -> str:
    """The noun that a part is about, with the word before it where the two are one: "bus stop"."""
    inner = tuple(dropwhile(_PREPOSITIONS.__contains__, words))
    phrase = next(noun_phrases(inner), None)
    nouns = phrase.terms if phrase else words
    compound = " ".join(nouns[-2:])
    return compound if look_up(compound).traits else nouns[-1]


def _who(words: Words) -> Fit:
    if words[0] in _PLACE_OR_TIME | _TIME_ONLY or _starts_with_action(words):
        return Fit.PLAINLY_NOT
    if words[0] in _PLACE_ONLY and not _unknown(words):
        return Fit.PLAINLY_NOT
    if words[0] in _POINTS_AT_TIME and Trait.USUALLY_TIME in _head(words):
        return Fit.PLAINLY_NOT
    subject = words[:1] + tuple(takewhile(lambda word: word not in _AFTER_THE_NOUN, words[1:]))
    if any(_is_action(verb) and then in _DETERMINERS for verb, then in pairwise(subject[1:])):
        return Fit.PLAINLY_NOT  # "The dog needs a walk".
    named = _unknown(subject) or _SOMEONE & set(subject)
    alive = _any(subject, Trait.USUALLY_BEING) or Trait.BEING in _head(subject)
    if named or alive:
        return Fit.CLEARLY
    return Fit.POSSIBLY if _could_come_alive(subject) else Fit.PLAINLY_NOT


def _could_come_alive(subject: Words) -> bool:
    """Whether a thing could be a character. "Blue socks" and "a sad song" could, but not "big problem"."""
    noun = _head(subject)
    if any(word.endswith("ing") and Trait.VERB in look_up(word) for word in subject[:-1]):
        return Trait.NOUN in noun
    if any(_is_name(_entry(word)) for word in subject if word not in SMALL_WORDS):
        return True
    described = subject[0] in ("a", "an") and len(subject) > 2
    return Trait.NOUN in noun and (
        described or not (Trait.USUALLY_ABSTRACT in noun and _is_common(subject[-1]))
    )


def _is_common(word: str) -> bool:
    """Whether a word is common in any talk. A rare abstraction may be a joke: "a grumpy algorithm"."""
    found = lexicon.entry(word)
    return found is not None and found.zipf >= _COMMON_ZIPF


def _what(words: Words) -> Fit:
    rest = tuple(dropwhile(_leads_to_verb, words))
    if not rest:
        return Fit.POSSIBLY if _any(words, Trait.VERB) else Fit.PLAINLY_NOT
    first = _entry(rest[0])
    if rest[0] in _AUXILIARIES or rest[0].endswith(("n't", "'ll")):
        return Fit.CLEARLY
    if rest[0] in _PREPOSITIONS:
        return Fit.PLAINLY_NOT
    if Trait.VERB in first:
        return Fit.CLEARLY if first.lemmas or Trait.USUALLY_VERB in first else Fit.POSSIBLY
    # Any word can be made a verb ("googles", "tangoed"), and the subject may be said again in other words.
    coined = rest[0] not in SMALL_WORDS and (not first.traits or rest[0].endswith(("s", "ed", "ing")))
    later = any(_is_action(word) or word in _AUXILIARIES for word in rest[1:])
    # A subject that cannot act makes it news, and no part: "the oven is hot", "dinner is ready".
    # A rare noun with no article is likelier a name, or a verb misheard.
    bare = rest[0] not in _DETERMINERS and not _is_common(rest[0])
    later = later and (bare or bool(_unknown(rest[:3])) or _any(rest[:3], Trait.BEING))
    return Fit.POSSIBLY if coined or later else Fit.PLAINLY_NOT


def _where(words: Words) -> Fit:
    noun = _head(words)
    placed = _any(words, Trait.USUALLY_PLACE)
    if _starts_with_action(words):
        return Fit.POSSIBLY if placed or _PREPOSITIONS & set(words) else Fit.PLAINLY_NOT
    if words[0] in _PLACE_ONLY:
        return Fit.CLEARLY
    if words[0] in _TIME_ONLY:
        still_placed = placed and (words[0] == "before" or _PREPOSITIONS & set(words[1:]))
        return Fit.POSSIBLY if still_placed else Fit.PLAINLY_NOT
    if Trait.USUALLY_TIME in noun or words[-1] in _TIME_WORDS:
        occasion = Trait.PLACE in noun and words[0] in _PLACE_OR_TIME
        return Fit.POSSIBLY if placed or occasion else Fit.PLAINLY_NOT
    if placed:
        return Fit.CLEARLY
    if (_PLACE_ONLY | _PLACE_OR_TIME | _PLACE_WORDS) & set(words):
        return Fit.CLEARLY if Trait.PLACE in noun or _is_name(noun) else Fit.POSSIBLY
    if words[-1].endswith("'s") or words[-1] in _DISTANCES:
        return Fit.POSSIBLY
    somewhere = Trait.USUALLY_BEING not in noun and (Trait.PLACE in noun or _is_name(noun))
    return Fit.POSSIBLY if somewhere else Fit.PLAINLY_NOT


def _when(words: Words) -> Fit:
    noun = _head(words)
    hour = any(first in _PLACE_OR_TIME | {"of"} and second in _NUMBERS for first, second in pairwise(words))
    if (_TIME_ONLY | _TIME_WORDS) & set(words) or hour:
        return Fit.CLEARLY
    if _any(words, Trait.USUALLY_TIME):
        someone = Trait.USUALLY_BEING in noun and words[0] not in _PLACE_OR_TIME
        otherwise = someone or Trait.USUALLY_PLACE in noun or _starts_with_action(words)
        return Fit.POSSIBLY if otherwise and Trait.USUALLY_TIME not in noun else Fit.CLEARLY
    if _starts_with_action(words) or words[0] in _PLACE_ONLY - {"near", "toward", "towards"}:
        return Fit.PLAINLY_NOT
    if Trait.USUALLY_PLACE in noun or Trait.USUALLY_BEING in noun:
        return Fit.POSSIBLY if Trait.TIME in noun else Fit.PLAINLY_NOT
    # With no preposition, only an occasion is a time: "football practice", but not "tuna sandwich".
    occasion = Trait.TIME in noun or _unknown(words) or words[-1] in _OCCASIONS | _NUMBERS
    return Fit.POSSIBLY if occasion or words[0] in _PREPOSITIONS else Fit.PLAINLY_NOT


_JUDGES: Mapping[str, Callable[[Words], Fit]] = {"who": _who, "what": _what, "where": _where, "when": _when}


def _entry(word: str) -> WordTraits:
    return look_up(word.removesuffix("'s"))


def _any(words: Words, trait: Trait) -> bool:
    """Grammar words are passed over: to WordNet, "in" is Indiana and "who" an organisation."""
    singles = [word for word in words if word not in SMALL_WORDS]
    return any(trait in _entry(noun) for noun in [*singles, *map(" ".join, pairwise(words))])


def _head(words: Words) -> WordTraits:
    return _entry(head(words))


def _is_name(entry: WordTraits) -> bool:
    return Trait.COMMON not in entry


def _unknown(words: Words) -> list[str]:
    """Words in no dictionary, which are most likely names."""
    return [word for word in words if word not in SMALL_WORDS | _PREPOSITIONS and not _entry(word).traits]


def _is_action(word: str) -> bool:
    entry = look_up(word)
    return Trait.USUALLY_VERB in entry and bool(entry.lemmas) and not word.endswith("ing")


def _starts_with_action(words: Words) -> bool:
    """ "Bakes scones" starts with an action, but "baked salmon" and "Will Smith" may be characters."""
    first, second = words[0], "".join(words[1:2])
    entry = look_up(first)
    if first in _AUXILIARIES & _ALSO_NOUNS:
        return Trait.USUALLY_VERB in look_up(second) and Trait.USUALLY_BEING not in look_up(second)
    if first in _AUXILIARIES or first.endswith("n't"):
        return True
    if not _is_action(first):
        return False
    if first.endswith("s"):
        return Trait.USUALLY_BEING not in entry
    describes = Trait.ADJECTIVE in entry or _any(words, Trait.BEING) or _unknown(words)
    return second in _DETERMINERS | _NUMBERS or not describes


def _leads_to_verb(word: str) -> bool:
    entry = look_up(word)
    adverb = Trait.ADVERB in entry and Trait.VERB not in entry and word not in _PREPOSITIONS
    return adverb or word in _SUBJECTS
