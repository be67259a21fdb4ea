"""The grammar of the host's commands, the game's and its options, with the player and number they name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from voicegm.core.game import GameBox
from voicegm.core.options import Option, Value
from voicegm.core.wordings import listed, load_wordings
from voicegm.interpret import templates
from voicegm.interpret.introductions import could_be_name, is_plainly_a_name, names_mentioned
from voicegm.interpret.meaning import ME, Command
from voicegm.interpret.names import find_player, mark_players
from voicegm.interpret.templates import (
    OPEN_SLOTS,
    PIECES,
    PLAYER,
    TO_THE_HOST,
    cores,
    fits,
    holds,
    is_literal,
    number_in,
    plain,
)
from voicegm.language.categories import bare, home
from voicegm.language.initials import SMALL_WORDS
from voicegm.language.normalise import normalise

COMMANDS = load_wordings(Path(__file__).with_name("commands.toml"))
OPTION = "option "
"""The name of a command that sets an option starts with this."""
PLAY_QUIZ = "play_quiz"
ADDRESS = PIECES["address"][0]
HOLD = "hold"
"""A pause that may be only thinking aloud."""
ATTENTION, UNKNOWN = "attention", "unknown"
"""The host's name alone, and its name with words that it does not understand."""
LONGEST_COMMAND = 24
"""A text of more words than this is never a command."""
_MISHEARD = dict(entry.split(" = ") for entry in PIECES["misheard"])


@dataclass(frozen=True)
class Phrasing:
    """One thing that can be asked, and how."""

    name: str
    wordings: tuple[str, ...]
    value: Value | None = None
    """What it sets an option to, unless a spoken number supplies that."""
    usual: tuple[str, ...] = ()
    """The literal wordings."""
    numbers: tuple[Value, ...] = ()

    @property
    def key(self) -> str:
        """Its name in `commands.toml` and in the examples."""
        return self.name if self.value is None else f"{self.name} {str(self.value).lower()}"

    def takes(self, slot: str) -> bool:
        return any(slot in wording for wording in self.wordings)

    def needs(self, slot: str) -> bool:
        return bool(self.usual) and all(slot in wording for wording in self.usual)


@dataclass(frozen=True)
class Phrasebook:
    phrasings: tuple[Phrasing, ...] = field(repr=False)
    players: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[str]:
        """The usual wordings, normalised, for recognisers that listen for a list."""
        return iter(_usual_wordings(self))

    @property
    def primer(self) -> str:
        return " ".join([listed(self.players), *PIECES["primer"]]).strip()

    def match(self, text: str) -> Command | None:
        """The command that is the whole of a text, apart from politeness and the host's name."""
        said, addressed = without_address(plain(text))
        if not 0 < len(said.split()) <= LONGEST_COMMAND:
            return None
        # A player may be called Will, so the words are also read as they stand.
        for form in dict.fromkeys([mark_players(said, self.players)[0], said]):
            for phrasing, slot in _grammar(self.phrasings).matches(form, addressed):
                if command := self._filled(phrasing, text, slot, named=PLAYER in form):
                    return command
        return None

    def command(self, phrasing: Phrasing, text: str, *, named: bool = True) -> Command | None:
        """The command, about whom and with what number the text names. None when one of them is lacking."""
        said, players = mark_players(plain(text), self.players) if named else (plain(text), ())
        player = players[0] if players and phrasing.takes("{name}") else None
        if phrasing.takes("{new}") and player is None:
            player = next((new for new in names_mentioned(text) if not find_player(new, self.players)), None)
        if player is None and phrasing.name in PIECES["about_someone"] and not holds("(<speaker>|we)", said):
            return None
        is_option = phrasing.name.startswith(OPTION)
        if player is None and phrasing.needs("{name}"):
            if not (is_option and holds("<speaker>", said)):
                return None
            player = ME
        number = number_in(said) if phrasing.takes("{number}") or phrasing.takes("<age>") else None
        if number and phrasing.takes("<age>") and not fits("<age>", plain(str(number))):
            return None  # A grown-up's age asks for nothing.
        value = number if phrasing.value is None else phrasing.value
        return None if is_option and value is None else Command(phrasing.name, player, value)

    def misheard(self, text: str) -> Command | None:
        """The command that a text would be if a recogniser had its first word wrong: "at Maria"."""
        first, _, rest = text.strip().partition(" ")
        meant = _MISHEARD.get(first.lower())
        return self.match(f"{meant} {rest}") if meant else None

    def mentioned(self, text: str) -> Command | None:
        """The command whose usual wording is the longest within a text."""
        said = f" {normalise(text)} "
        inside = [each for each in self if f" {each} " in said and not fits("<question_word>", plain(each))]
        return find_command(max(inside, key=len), self) if inside else None

    def is_harmless(self, command: Command) -> bool:
        """Whether obeying it by mistake changes nothing that matters, or the host confirms it anyway."""
        is_games_own = command.name not in COMMANDS and not command.name.startswith(OPTION)
        return is_games_own or command.name in PIECES["harmless"]

    def wording(self, command: Command) -> str:
        """The usual way to ask for it."""
        alike = [r for r in self.phrasings if r.name == command.name and r.value in (None, command.value)]
        wordings = [wording for phrasing in alike for wording in phrasing.usual] or [command.name]
        fitting = [wording for wording in wordings if ("{name}" in wording) == bool(command.player)]
        name = "you" if command.player in (None, ME) else command.player
        return (fitting or wordings)[0].format(name=name, number=command.value)

    def _filled(
        self, phrasing: Phrasing, text: str, slot: tuple[str, str] | None, *, named: bool
    ) -> Command | None:
        command = self.command(phrasing, text, named=named)
        if slot is None:
            return command
        command = command or Command(phrasing.name)
        kind, said = slot
        if kind in ("{thing}", "{answer}"):
            thing = bare(said)
            fitting = home(thing) if kind == "{thing}" else thing.rpartition(" ")[2] not in SMALL_WORDS
            return replace(command, value=thing) if fitting else None
        name = _as_written(said, text)
        is_name = could_be_name if kind == "{new}" else is_plainly_a_name
        if not name or not is_name(name.split()) or find_player(name, self.players):
            return None
        name = name.title() if name.islower() else name
        return replace(command, value=name) if kind == "{renamed}" else replace(command, player=name)


@lru_cache(maxsize=8)
def _usual_wordings(book: Phrasebook) -> tuple[str, ...]:
    wordings = (
        normalise(wording.format(name=player, number=number))
        for phrasing in book.phrasings
        for wording in phrasing.usual
        for player in (book.players if "{name}" in wording else ("",))
        for number in (phrasing.numbers if "{number}" in wording else ("",))
    )
    return tuple(dict.fromkeys(wordings))


def _as_written(said: str, text: str) -> str:
    written = [re.sub(r"['\u2019]s$", "", word.strip(',.!?;:"')) for word in text.split()]
    spans = (" ".join(written[at : at + length]) for length in (1, 2) for at in range(len(written)))
    return next((span for span in spans if plain(span) == said), "")


class _Grammar:
    def __init__(self, phrasings: Sequence[Phrasing]) -> None:
        self._exact = {
            _literal(wording): phrasing
            for phrasing in phrasings
            for wording in phrasing.usual
            if "{number}" not in wording
        }
        self._patterns: list[tuple[re.Pattern[str], Phrasing, str, bool]] = []
        for phrasing in reversed(phrasings):
            groups: dict[tuple[str, bool], list[str]] = {}
            for wording in phrasing.wordings:
                if not is_literal(wording) or phrasing.name.startswith(OPTION):
                    slot = next((slot for slot in OPEN_SLOTS if slot in wording), "")
                    groups.setdefault((slot, wording.startswith(TO_THE_HOST)), []).append(wording)
            self._patterns += [
                (re.compile(templates.expression(group)), phrasing, *kind) for kind, group in groups.items()
            ]

    def matches(self, said: str, addressed: bool) -> Iterator[tuple[Phrasing, tuple[str, str] | None]]:
        """The commands that fit, likeliest first, each with its open slot and the words in it."""
        curt = "".join(f"{word} " for word in said.split() if not fits("<courtesy>", f"{word} "))
        stripped = cores(said)
        for form in (said, curt, *(stripped if addressed else ())):
            if form in self._exact:
                yield self._exact[form], None
        for core in dict.fromkeys([*stripped, *map(_said_once, stripped)]):
            for pattern, phrasing, slot, needs_address in self._patterns:
                if (addressed or not needs_address) and (found := pattern.fullmatch(core)):
                    filling = next(filter(None, found.groups()), None)
                    yield phrasing, (slot, filling) if filling else None


def _literal(wording: str) -> str:
    return f"{PLAYER} ".join(map(plain, wording.split("{name}")))


def _said_once(said: str) -> str:
    """ "Skip, skip, skip" is one command."""
    return said[: (said + said).index(said, 1)]


_grammar = lru_cache(maxsize=8)(_Grammar)


def _option_phrasings(option: Option, extra: dict[str, tuple[str, ...]]) -> Iterator[Phrasing]:
    for value in dict.fromkeys(option.phrases.values()):
        usual = tuple(phrase for phrase, sets in option.phrases.items() if sets == value)
        key = Phrasing(OPTION + option.name, (), value).key
        yield Phrasing(OPTION + option.name, (*usual, *extra.get(key, ())), value, usual, option.choices)


def _quiz_phrasing(name: str) -> Phrasing:
    """A quiz may be called by its name with or without "quiz", and with or without an apostrophe."""
    spoken = normalise(name).split()
    stems = [re.sub("'?s$", "", word) or word for word in spoken if word not in ("the", "quiz")] or spoken
    called = " ".join(f"({stem}|{stem}s|{stem}'s)" for stem in stems)
    usual, *others = COMMANDS[PLAY_QUIZ]
    usual = usual.format(quiz=" ".join(spoken))
    return Phrasing(PLAY_QUIZ, (usual, *(each.format(quiz=called) for each in others)), name, (usual,))


def phrasebook(
    box: GameBox | None = None, players: Sequence[str] = (), quizzes: Sequence[str] = ()
) -> Phrasebook:
    """The host's commands, then the game's and its options, which win where both use a wording."""
    own = dict(box.commands) if box else {}
    wordings = {name: (*COMMANDS.get(name, ()), *own.get(name, ())) for name in (*COMMANDS, *own)}
    phrasings = [
        Phrasing(name, each, usual=tuple(filter(is_literal, each)))
        for name, each in wordings.items()
        if not name.startswith(OPTION) and name != PLAY_QUIZ
    ]
    phrasings += [_quiz_phrasing(name) for name in quizzes if normalise(name)]
    phrasings += [each for option in (box.options if box else ()) for each in _option_phrasings(option, own)]
    return Phrasebook(tuple(phrasings), tuple(players))


def without_address(said: str) -> tuple[str, bool]:
    """A plain text without the host's name at either end, and whether it was there."""
    if (rest := _after_address(said)) is not None:
        return rest, True
    found = templates.pattern("<address> [<courtesy>]").search(said)
    if found and found.end() == len(said) and not holds("<mentioning> <address>", said):
        return said[: found.start()], True
    return said, False


def _after_address(said: str) -> str | None:
    found = templates.pattern("[<greeting>] [<greeting>] <address>").match(said)
    return said[found.end() :] if found else None


def after_address(text: str) -> str | None:
    """What follows "game master", or None when the text does not start that way."""
    rest = _after_address(plain(text))
    return None if rest is None else rest.strip()


def as_addressed(text: str) -> str:
    """Words that follow "Game master!" and "Yes?" are said to the host as well."""
    return text if without_address(plain(text))[1] else f"{ADDRESS}, {text}"


def is_forbidding(text: str) -> bool:
    """Whether any of it says what is not to be done: "don't skip", "I never said stop"."""
    clauses = (without_address(plain(clause))[0] for clause in templates.clauses(text))
    return holds("<prohibition>", plain(text)) or any(map(templates.pattern("<forbidding>").match, clauses))


def find_command(text: str, book: Phrasebook) -> Command | None:
    """What the grammar makes of a text. After "game master" it is always a command, unless it forbids one."""
    if command := book.match(text):
        return Command("pause") if command.name == HOLD else command
    rest = after_address(text)
    if rest is None or is_forbidding(text):
        return None
    return Command(ATTENTION if fits("[<courtesy>]", plain(rest)) else UNKNOWN)
