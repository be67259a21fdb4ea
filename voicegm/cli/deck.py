"""`voicegm deck`: check, start and print decks."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from voicegm.cli import Commands
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Deck, Question

if TYPE_CHECKING:
    from voicegm.cards.files.tables import Reading

_PATH_HELP = "a text file, CSV, xlsx, Markdown or JSON; without it, the built-in deck"


def register(commands: Commands) -> None:
    parser = commands.add_parser("deck", help="check, start or print a deck of cards")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    check = actions.add_parser("check", help="name each problem in a deck, and where it is")
    check.add_argument("path", nargs="?", type=Path, metavar="PATH", help=_PATH_HELP)
    check.add_argument("--json", action="store_true", help="print the deck as it was read")
    check.add_argument("--all", action="store_true", help="list every problem, however often it repeats")
    check.add_argument("--vosk-model", type=Path, metavar="FOLDER", help="check words against this model")
    check.set_defaults(run=_check)

    new = actions.add_parser("new", help="write a small deck to start from")
    new.add_argument("path", type=Path, metavar="PATH", help="a new file: .txt, .csv, .tsv or .xlsx")
    new.set_defaults(run=_new)

    paper = actions.add_parser("print", help="make a PDF of cards, or a quiz's question and answer sheets")
    paper.add_argument("path", nargs="?", type=Path, metavar="PATH", help=_PATH_HELP)
    paper.add_argument(
        "-o", "--output", type=Path, default=Path("cards.pdf"), metavar="FILE", help="default: cards.pdf"
    )
    paper.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    paper.add_argument(
        "--answers", action="store_true", help="put categories and answers on the backs of cards"
    )
    paper.set_defaults(run=_print)


def _check(arguments: argparse.Namespace) -> int:
    from voicegm.cards.checking import warnings_for
    from voicegm.cards.reading import grouped

    reading = _read(arguments.path)
    problems = list(reading.problems)
    if reading.deck.cards:
        problems += warnings_for(reading, _vocabulary(arguments.vosk_model))
    problems.sort(key=lambda problem: problem.severity == "error")
    for line in map(str, problems) if arguments.all else grouped(problems):
        print(line, file=sys.stderr if arguments.json else sys.stdout)
    if not arguments.json:
        summary = _summary(reading.deck, len(reading.errors), len(problems) - len(reading.errors))
        print(f"{arguments.path or 'The built-in deck'}: {summary}.")
    elif not reading.errors:
        print(json.dumps(_as_json(reading.deck), indent=1))
    return 1 if reading.errors else 0


def _new(arguments: argparse.Namespace) -> int:
    from voicegm.cards.writing import write_starter

    write_starter(arguments.path)
    print(f"Wrote {arguments.path}. Add cards, run `voicegm deck check` on it, and play with --deck.")
    return 0


def _print(arguments: argparse.Namespace) -> int:
    from voicegm.cards.builtin import builtin_deck
    from voicegm.cards.printing import print_deck
    from voicegm.cards.quiz_sheets import print_quiz
    from voicegm.cards.reading import read_deck

    output: Path = arguments.output
    if output.suffix.lower() != ".pdf":
        raise UserError(f"{output}: the name of the output must end in .pdf.")
    deck = read_deck(arguments.path) if arguments.path else builtin_deck()
    size = _count(len(deck.cards), "question" if deck.is_quiz else "card")
    if sys.stderr.isatty():
        print(f"Drawing {size}...", file=sys.stderr)
    try:
        if deck.is_quiz:
            print_quiz(deck, arguments.path.stem, output, arguments.paper)
            advice = "The answer sheet follows the question sheet, so print it on one side"
        else:
            print_deck(deck, output, arguments.paper, answers=arguments.answers)
            advice = "Print it on both sides, at its actual size"
    except OSError as error:
        raise UserError(f"Could not write {output}: {error.strerror}.") from error
    print(f"Wrote {size} to {output}. {advice}.")
    return 0


def _read(path: Path | None) -> Reading:
    from voicegm.cards.builtin import builtin_deck
    from voicegm.cards.files.tables import Reading
    from voicegm.cards.reading import read_with_problems

    return read_with_problems(path) if path else Reading(builtin_deck())


def _vocabulary(chosen: Path | None) -> Callable[[str], bool] | None:
    """Vosk's, if its model is on this machine. Checking a deck is no reason to download it."""
    from voicegm.store.models import vosk_folder

    if not (folder := vosk_folder(chosen, download=False)):
        return None
    from voicegm.hearing.engines.vosk import Vosk

    return Vosk(folder).knows


def _summary(deck: Deck, errors: int, warnings: int) -> str:
    if errors:
        return f"{_count(errors, 'error')} to put right before it can be played"
    questions = sum(len(card.questions) for card in deck.cards)
    found = _count(warnings, "warning") if warnings else "no problems"
    size = f"{_count(len(deck.cards), 'card')}, {_count(questions, 'question')}"
    if deck.is_quiz:
        with_options = sum(bool(card.questions[0].options) for card in deck.cards)
        size = f"a quiz of {_count(questions, 'question')}, {with_options:,} with options"
    return f"{size}, {found}. It is ready to play"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _as_json(deck: Deck) -> dict[str, object]:
    cards = [
        {"description": card.description, "questions": list(map(_question_as_json, card.questions))}
        | ({"topic": card.topic} if card.topic else {})
        for card in deck.cards
    ]
    return {"cards": cards}


def _question_as_json(question: Question) -> dict[str, object]:
    return {name: value for name, value in asdict(question).items() if value or name != "options"}
