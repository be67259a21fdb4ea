"""Plurals and articles of normalised nouns. In a phrase, the last word is the noun."""

import re

_IRREGULAR = {
    "cactus": "cacti",
    "child": "children",
    "die": "dice",
    "foot": "feet",
    "fungus": "fungi",
    "goose": "geese",
    "larva": "larvae",
    "louse": "lice",
    "mouse": "mice",
    "ox": "oxen",
    "person": "people",
    "tooth": "teeth",
    "vertebra": "vertebrae",
}
_UNCHANGED = re.compile(r"(?:sheep|deer|fish|moose|bison|salmon|trout|cod|craft|[^aious]s)$")
_TO_PLURAL = (
    (r"(?<!hu)(?<!ger)(?<!cai)(?<!sha)man$", "men"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?:(?<=kni)|(?<=wi))fe$|(?:(?<=[aeo]l)|(?<=[eo]a)|(?<=scar)|(?<=hoo)|(?<=thie))f$", "ves"),
    (r"(?:(?<=[sxz])|(?<=[cs]h)|(?<=ato)|(?<=hero)|(?<=quito)|(?<=cano))$", "es"),
)
_TO_SINGULAR = (
    (r"(?<=\w[^s])s$", ""),
    (r"(?:(?<=\w[sxzo])|(?<=[cs]h))es$", ""),
    (r"(?<=\w\w)ies$", "y"),
    (r"ves$", "f"),
    (r"ves$", "fe"),
    (r"men$", "man"),
    (r"(?:(?<=octop)|(?<=platyp)|(?<=hippopotam))i$", "us"),
    *((rf"\b{many}$", one) for one, many in _IRREGULAR.items()),
)
_SINGULAR_RULES = tuple((re.compile(pattern), ending) for pattern, ending in _TO_SINGULAR)
_PLURAL_ENDINGS = ("s", "men", "i", *_IRREGULAR.values())
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![mn])|u[bkrst][aeiou]|ufo|eu|ewe|one\b|once)[aeiou]|hour|honest|heir|x\b|suv"
)


def plural(phrase: str) -> str:
    """A word that is plural already, or has no other form, stays as it is."""
    before, space, noun = phrase.rpartition(" ")
    if noun in _IRREGULAR:
        return before + space + _IRREGULAR[noun]
    if _UNCHANGED.search(noun) or noun in _IRREGULAR.values():
        return phrase
    for pattern, ending in _TO_PLURAL:
        if re.search(pattern, phrase):
            return re.sub(pattern, ending, phrase, count=1)
    return phrase + "s"


def singulars(phrase: str) -> tuple[str, ...]:
    """Everything that `phrase` could be the plural of. Only a dictionary can tell which of them exist."""
    if not phrase.endswith(_PLURAL_ENDINGS):
        return ()
    return tuple(rule.sub(ending, phrase) for rule, ending in _SINGULAR_RULES if rule.search(phrase))


def with_article(noun: str) -> str:
    return f"an {noun}" if _VOWEL_SOUND.match(noun) else f"a {noun}"
