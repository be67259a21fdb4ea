"""`voicegm rulings`: what the table has said about words that are in no list."""

import argparse
import sys
from dataclasses import replace

from voicegm.cli import Commands
from voicegm.core.errors import UserError


def register(commands: Commands) -> None:
    parser = commands.add_parser("rulings", help="list or forget the table's rulings on words")
    parser.set_defaults(run=_list)
    actions = parser.add_subparsers(title="actions", metavar="[ACTION]")
    actions.add_parser("list", help="list them (the default)")
    forget = actions.add_parser("forget", help="forget one, so that the table is asked again")
    which = forget.add_mutually_exclusive_group(required=True)
    which.add_argument("word", nargs="?", metavar="WORD", help="put a phrase in quotation marks")
    which.add_argument("--all", action="store_true", help="forget every ruling")
    forget.set_defaults(run=_forget)


def _list(_: argparse.Namespace) -> int:
    from voicegm.language.rude import clean
    from voicegm.store.memory import load_memory

    lines = [
        clean(f"{category}: {word} {'counts' if counts else 'does not count'}")
        for category, rulings in sorted(load_memory().rulings.items())
        for word, counts in sorted(rulings.items())
    ]
    print("\n".join(lines) or "The table has made no rulings yet.")
    return 0


def _forget(arguments: argparse.Namespace) -> int:
    from voicegm.store.memory import load_memory, save_memory

    memory = load_memory()
    kept = {
        category: {word: counts for word, counts in rulings.items() if not _same(word, arguments.word)}
        for category, rulings in ({} if arguments.all else memory.rulings).items()
    }
    forgotten = sum(map(len, memory.rulings.values())) - sum(map(len, kept.values()))
    if not forgotten and not arguments.all:
        raise UserError(f'There is no ruling on "{arguments.word}". `voicegm rulings` lists them.')
    if arguments.all and forgotten and not _confirmed(forgotten):
        print("Nothing was forgotten.")
        return 1
    save_memory(replace(memory, rulings={category: rulings for category, rulings in kept.items() if rulings}))
    print(f"Forgot {forgotten} ruling{'' if forgotten == 1 else 's'}.")
    return 0


def _confirmed(count: int) -> bool:
    """A script that has no terminal to ask on is taken at its word."""
    if not (sys.stdin and sys.stdin.isatty()):
        return True
    print(f"Forget every ruling ({count} in all), for good? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _same(*phrases: str) -> bool:
    """The table may have said a word in the plural."""
    from voicegm.language.inflect import singulars
    from voicegm.language.normalise import normalise

    return bool(set.intersection(*({plain, *singulars(plain)} for plain in map(normalise, phrases))))
