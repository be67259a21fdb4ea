"""Judges one part of a sentence, or its recital."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, get_args

from voicegm.core.speech import Expectation
from voicegm.core.verdict import Clues, Verdict
from voicegm.core.wordings import listed
from voicegm.games.wherewolf.kinds import Fit, fit, head
from voicegm.games.wherewolf.letters import called
from voicegm.games.wherewolf.sentence import Earlier, read_sentence, recital_in, repeat_in
from voicegm.games.wherewolf.view import PartName
from voicegm.language.categories import bare, home
from voicegm.language.initials import SMALL_WORDS, Pair, Phrase, pairs, read_phrase
from voicegm.language.phrases import without_asides
from voicegm.language.rude import clean

Leniency = Literal["letters", "normal", "strict"]
Fault = Literal["letters", "order", "between", "small", "used", "kind", "recital"]

PARTS: tuple[PartName, ...] = get_args(PartName)
SENTENCE_PARTS = 4
LONGEST_TEXT = 600
"""Only this many characters are judged, since the time grows with their square. A long recital has 250."""
_MEANINGS = {"who": "a character", "what": "something to do", "where": "a place", "when": "a time"}
_NEEDED_FIT = {"letters": Fit.PLAINLY_NOT, "normal": Fit.POSSIBLY, "strict": Fit.CLEARLY}
_KEEP_THEIR_CAPITAL = frozenset({"i", "may", "will"})
_PAUSE, _PATIENCE, _RECITAL_PATIENCE = 0.5, 1.4, 2.0


@dataclass(frozen=True)
class Finding:
    """A verdict, with what the game needs to know beside it."""

    kind: Literal["accept", "token", "reject", "ignore"]
    reason: str
    fault: Fault | None = None
    text: str = ""
    """The player's own part, without asides or the sentence so far."""
    keys: tuple[int, ...] = ()
    """Which words of `text` are the key words."""
    recited: bool = False
    repeats: bool = False
    """The words take up the sentence so far, and so are surely an attempt."""


_THINKING = Finding("ignore", "that was thinking aloud")


@dataclass(frozen=True)
class PartReferee:
    letters: str
    part: PartName
    sentence: tuple[str, ...] = ()
    leniency: Leniency = "normal"
    has_token: bool = True
    secret = False

    def expectation(self) -> Expectation:
        return Expectation(
            "sentence",
            initials=self.letters,
            context=self.sentence,
            pause=_PAUSE,
            patience=_RECITAL_PATIENCE if self.part == "recital" else _PATIENCE,
        )

    def rule(self, text: str) -> Verdict:
        finding = self.examine(text)
        is_unchecked = self.leniency == "letters" and finding.kind == "accept"
        is_bare_pair = finding.fault == "small" and len(read_phrase(text).words) == len(self.letters)
        is_sure = finding.kind == "ignore" or finding.repeats or is_unchecked or is_bare_pair
        clues = None if is_sure else self.clues(finding)
        return Verdict(finding.kind, text, clean(finding.reason), finding.text, clues=clues)

    def clues(self, finding: Finding) -> Clues:
        part: PartName = "when" if self.part == "recital" else self.part
        phrase = read_phrase(finding.text)
        keys = [at for at, word in enumerate(phrase.words) if word.token in finding.keys]
        key = " ".join(phrase.plain[keys[0] : keys[-1] + 1]) if keys else head(phrase.plain)
        facts = [f"fault {finding.fault}", f"fit {fit(part, phrase.plain)}"]
        facts += ["listed"] if home(bare(finding.text)) else []
        return Clues(part, key, tuple(facts), question=f"Is that your {self.part}?")

    def as_case(self) -> Mapping[str, object]:
        sentence = list(self.sentence)
        return {"letters": self.letters, "part": self.part, "sentence": sentence, "leniency": self.leniency}

    def examine(self, text: str) -> Finding:
        text = text[-LONGEST_TEXT:]
        meant = read_phrase(without_asides(text))
        if says_nothing(meant):
            return _THINKING
        finding = self._examine(meant)
        whole = read_phrase(text)
        if finding.kind in ("reject", "token") and whole != meant:
            # What looked like an aside may be a key word: "maybe next week" with M and N.
            literal = self._examine(whole)
            if literal.kind == "accept":
                return literal
        return finding

    @property
    def _earlier(self) -> tuple[Earlier, ...]:
        return read_sentence(self.sentence, self.letters)

    def _examine(self, phrase: Phrase) -> Finding:
        if self.part != "recital":
            return self._next_part(phrase, self.part)
        recital = recital_in(phrase.plain, self._earlier)
        if recital.parts < len(self.sentence):
            missing = recital.parts
            reason = f"the recital needs the {PARTS[missing]} in its place: {self.sentence[missing]}"
            repeats = any(part.pairs and recital_in(phrase.plain, [part]).parts for part in self._earlier)
            return Finding("reject", reason, "recital", phrase.text, repeats=repeats)
        if len(self.sentence) == SENTENCE_PARTS:
            reason = "the recital holds all four pairs in order"
            return Finding("accept", reason, text="the whole sentence", repeats=True)
        finding = self._next_part(phrase, "when")
        no_when = Finding("reject", "the recital has no when", "recital")
        return replace(no_when if finding.kind == "ignore" else finding, repeats=True)

    def _next_part(self, phrase: Phrase, part: PartName) -> Finding:
        repeat = repeat_in(phrase.plain, self._earlier)
        recital = recital_in(phrase.plain, self._earlier)
        recited = part == "when" and recital.parts == len(self.sentence) == SENTENCE_PARTS - 1
        if recited and repeat.length < recital.length:
            repeat = replace(repeat, length=recital.length, from_the_top=True)
        own = phrase.after(repeat.length)
        if says_nothing(own):
            if repeat.from_the_top:
                return Finding("ignore", "that was only the sentence so far")
            own = phrase
        return replace(self._own_words(own, part), recited=recited, repeats=repeat.length > 0)

    def _own_words(self, phrase: Phrase, part: PartName) -> Finding:
        found = pairs(phrase, self.letters)
        allowed = [pair for pair in found if not self._flaw(pair)]
        if not allowed:
            flaw = self._flaw(found[0]) if found else None
            return replace(flaw or self._without_pair(phrase), text=phrase.text)
        pair = allowed[0]
        if pair.gap and (flaw := self._flaw(found[0])) and flaw.fault == "used":
            return replace(flaw, text=phrase.text)
        text, keys = _marked(phrase, pair)
        if fit(part, phrase.plain) < _NEEDED_FIT[self.leniency]:
            doubt = "is not clearly" if self.leniency == "strict" else "is not"
            return Finding("reject", f"{text} {doubt} {_MEANINGS[part]}", "kind", text, keys)
        key_words = listed(pair.spellings)
        if not pair.gap:
            return Finding("accept", f"{key_words} fit the letters", None, text, keys)
        if self.has_token:
            return Finding("token", f"words between {key_words} cost a token", "between", text, keys)
        return Finding(
            "reject", f"words come between {key_words}, with no token to pay", "between", text, keys
        )

    def _flaw(self, pair: Pair) -> Finding | None:
        if self.leniency == "letters":
            return None
        key_words = listed(pair.spellings)
        if pair.small_words == len(pair.spellings) and not all(len(word) == 1 for word in pair.spellings):
            return Finding("reject", f"{key_words} are both small words", "small")
        if any(pair.spellings == used.spellings for part in self._earlier for used in part.pairs):
            return Finding("reject", f"{key_words} are in the sentence already", "used")
        return None

    def _without_pair(self, phrase: Phrase) -> Finding:
        if any(not pair.gap for pair in pairs(phrase, self.letters[::-1])):
            return Finding("reject", f"{phrase.text} has the letters the wrong way round", "order")
        return Finding(
            "reject", f"no two words of {phrase.text} start with {called(self.letters)}", "letters"
        )


def says_nothing(phrase: Phrase) -> bool:
    """Whether it is silence, a false start such as "the", or only the letters: "B... B and S"."""
    plain = phrase.plain
    if len(plain) == 1 and plain[0] in SMALL_WORDS:
        return True
    return all(len(word) == 1 or word in ("and", "then", "something") for word in plain)


def _marked(phrase: Phrase, pair: Pair) -> tuple[str, tuple[int, ...]]:
    """The text, with a homophone spelt as it fits the letters, and the places of the key words in it."""
    tokens = list(phrase.tokens)
    keys: set[int] = set()
    for key in (pair.first, pair.second):
        places = {word.token for word in phrase.words[key.start : key.end]}
        keys |= places
        at = min(places)
        if key.by_sound and tokens[at].isalpha():
            tokens[at] = key.spelling.capitalize() if tokens[at].istitle() else key.spelling
    # A recogniser starts every part with a capital, but the parts make one sentence.
    if tokens[0].istitle() and tokens[0].lower() in SMALL_WORDS - _KEEP_THEIR_CAPITAL:
        tokens[0] = tokens[0].lower()
    return " ".join(tokens), tuple(sorted(keys))
