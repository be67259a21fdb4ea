"""How words sound: homophones from a pronouncing dictionary, and likeness for words in none."""

import re
from functools import cache, lru_cache
from itertools import islice
from string import ascii_lowercase

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from voicegm.language import lexicon
from voicegm.language.normalise import words

_TOP_ZIPF = 7.0
_CONFUSABLE = 0.8
_EVERYDAY_WORDS, _NEIGHBOURS = 12_000, 24
_FAMILIES = ("a@^cWe", "iEAYy", "oOUuw", "Rr", "pb", "td", "kg", "fvTD", "sz", "SZCJ", "mnN")
"""Phonemes that a listener most easily takes for each other."""
_BLURRED = str.maketrans({sound: family[0] for family in _FAMILIES for sound in family})
_SKELETON = _BLURRED | str.maketrans(dict.fromkeys("a@^cWeiEAYoOUu", "a"))

_LONG = "(?=[^aeiouwxy]e[sd]?$)"
_SPELLING_RULES = (
    *(("^kn|^gn|^pn", "n"), ("^wr", "r"), ("^ps", "s"), ("^x", "S"), ("mb$", "m"), ("tion|sion", "S^n")),
    *(("tch", "C"), ("sch", "sk"), ("ch(?=[rl])", "k"), ("ch", "C"), ("sh", "S"), ("zh", "Z"), ("ph", "f")),
    *(("bh", "v"), ("th", "T"), ("wh", "w"), ("ck|kh", "k"), ("qu", "kw"), ("q", "k"), ("x", "ks")),
    *(("dge?|j|g(?=[eiy])", "J"), ("ng(?![aeiou])|n(?=[kg])", "N"), ("s?c(?=[eiy])", "s"), ("c", "k")),
    *(("eigh|ai|ay|ei", "A"), ("igh", "Y"), ("^gh", "g"), ("gh", ""), ("ee|ea|ie|ey$|[iy]$", "E")),
    *(("oo|ew|ue|ui|u$", "u"), ("oa|ow$|oe|o$", "o"), ("ou|ow|ao", "W"), ("oi|oy", "O"), ("au|aw", "c")),
    *(("[eiu]rr?(?![aeiouy])|[ao]r$", "R"), ("a(?=r)", "a"), ("o(?=r)", "c"), ("ah?$", "^")),
    *((f"a{_LONG}", "A"), (f"e{_LONG}", "E"), (f"[iy]{_LONG}", "Y"), (f"o{_LONG}", "o"), (f"u{_LONG}", "u")),
    *(("(?<=[^aeioul])le$", "^l"), ("(?<=...)e(?=s?$)", ""), ("y(?![aeiou])", "i"), ("h(?![aeiouy])", "")),
    *(("a", "@"), ("o", "a"), ("u", "^")),
)
"""English spelling, roughly: at each letter the first pattern that fits gives the sound.

eSpeak NG is not used for this, because on Linux it is a system package that typed play does not need.
"""
_SPELLING = re.compile("|".join(f"({pattern})" for pattern, _ in _SPELLING_RULES))


def is_word(word: str) -> bool:
    """Whether a normalised word is in the dictionary, which also holds well-known names."""
    return lexicon.entry(word) is not None


def commonness(word: str) -> float:
    """From 0 (unknown) to 1 ("the"). A seventh more is ten times as common."""
    found = lexicon.entry(word)
    return min(1.0, found.zipf / _TOP_ZIPF) if found else 0.0


def common_words(count: int) -> tuple[str, ...]:
    """The commonest words, commonest first, without single letters that are no word."""
    found = lexicon.commonest(count + len(ascii_lowercase))
    spoken = (word for word in found if len(word) > 1 or word in ("a", "i"))
    return tuple(islice(spoken, count))


@lru_cache(maxsize=4096)
def homophones(word: str) -> tuple[str, ...]:
    """Other words that sound the same, commonest first. For one of the two it must be the usual sound."""
    found = lexicon.entry(word)
    if not found:
        return ()
    alike = [
        other
        for sound in found.sounds
        for other in lexicon.spellings(sound)
        if other != word and sound in (found.sounds[0], _sounds(other))
    ]
    return tuple(sorted(dict.fromkeys(alike), key=commonness, reverse=True))


def phonemes(text: str) -> tuple[str, ...]:
    """ARPAbet without stress, guessed from the spelling where the dictionary lacks a word."""
    return tuple(lexicon.PHONEMES[sound] for sound in _sounds(text) if sound in lexicon.PHONEMES)


def sound_alike(a: str, b: str) -> float:
    """1 for words or phrases that sound the same, down to 0 for those with nothing in common."""
    first, second = _sounds(a), _sounds(b)
    if not first or not second:
        return 0.0
    if b in homophones(a):
        return 1.0
    # A slip within a family of sounds shows in fewer of the three views, and so costs less.
    views: tuple[dict[int, str], ...] = ({}, _BLURRED, _SKELETON)
    return sum(
        Levenshtein.normalized_similarity(first.translate(view), second.translate(view)) for view in views
    ) / len(views)


@lru_cache(maxsize=1024)
def neighbours(text: str) -> tuple[str, ...]:
    """The everyday words that sound most like a text without sounding the same, nearest first."""
    own, everyday = _sounds(text), _everyday_sounds()
    near = extract(own, everyday, scorer=Levenshtein.normalized_distance, limit=_NEIGHBOURS)
    return tuple(word for sound, _, word in near if sound != own)


@cache
def _everyday_sounds() -> dict[str, str]:
    entries = ((word, lexicon.entry(word)) for word in common_words(_EVERYDAY_WORDS) if len(word) > 2)
    return {
        word: found.sounds[0] for word, found in entries if found and found.sounds and found.kind != "name"
    }


def confusable(a: str, b: str) -> bool:
    """Whether a recogniser is likely to hear one for the other: bear and pear, mouse and moose."""
    first, second = _sounds(a), _sounds(b)
    same_outline = first.translate(_SKELETON) == second.translate(_SKELETON)
    return sound_alike(a, b) >= _CONFUSABLE or (same_outline and Levenshtein.distance(first, second) == 1)


@lru_cache(maxsize=16384)
def _sounds(text: str) -> str:
    entries = ((word, lexicon.entry(word)) for word in words(text))
    return "".join(found.sounds[0] if found and found.sounds else _guess(word) for word, found in entries)


def _guess(word: str) -> str:
    sounds = _SPELLING.sub(
        lambda match: _SPELLING_RULES[(match.lastindex or 1) - 1][1], word.replace("'", "")
    )
    return re.sub(r"(.)\1+", r"\1", sounds)
