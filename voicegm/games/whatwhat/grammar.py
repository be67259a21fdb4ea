"""Puts answers and categories into sentences: "a carrot is", "rice is", "scissors are"."""

import re

from voicegm.language import lexicon, wordlists
from voicegm.language.categories import Category, category, home
from voicegm.language.inflect import singulars, with_article

_PLURAL = re.compile(r"(?:[^aious]s|(?<!cha)os|people|teeth|feet|cattle|dice|police)$")


def subject(phrase: str, asked: Category) -> tuple[str, str]:
    """The phrase with the article that it needs, and "is" or "are"."""
    name = home(phrase)
    owner = category(name) if name and not (asked.listed and phrase in asked) else asked
    phrase = owner.find(phrase) or phrase
    head = phrase.partition(" of ")[0].rpartition(" ")[2]
    kind = lexicon.kind_of(head)
    articles = owner.style.articles if phrase in owner or not kind else "some"
    if articles == "never" or _is_name(phrase, owner):
        return phrase, "are" if kind == "plural" and owner.name == "weather" else "is"
    if phrase in wordlists.nouns("unique"):
        return f"the {phrase}", "is"
    if _PLURAL.search(head):
        return phrase, "are"
    is_mass = articles != "always" and head in wordlists.nouns("mass")
    if is_mass or (articles == "some" and kind in ("mass", "adjective")):
        return phrase, "is"
    return with_article(phrase), "is"


def _is_name(phrase: str, owner: Category) -> bool:
    if owner.listed and owner.name not in ("place", "character") and phrase in owner:
        return False
    kind = lexicon.kind_of(phrase.rpartition(" ")[2])
    if not kind and owner.name == "character" and phrase in owner:
        return True
    return kind == "name" or phrase in category("country") or phrase in category("planet")


def member_noun(asked: Category) -> str:
    """What one member is called: "animal", "piece of furniture", and "pet" for a deck's "Pets"."""
    if asked.style.noun or asked.listed:
        return asked.style.noun or asked.name
    first, space, rest = asked.name.partition(" ")
    if lexicon.kind_of(first) == "plural":
        return _singular(first) + space + rest
    before, space, last = asked.name.rpartition(" ")
    if lexicon.kind_of(last) == "mass":
        return f"kind of {asked.name}"
    return before + space + (_singular(last) if lexicon.kind_of(last) == "plural" else last)


def _singular(word: str) -> str:
    known = [(found.zipf, form) for form in singulars(word) if (found := lexicon.entry(form))]
    return max(known)[1] if known else word
