"""The `voicegm` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from voicegm.cli import deck, doctor, judge, listen, play, rulings, service
from voicegm.core.errors import UserError

_USAGE_ERROR, _INTERRUPTED = 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_USAGE_ERROR, f"{self.prog}: {message}. Try `{self.prog} --help`.\n")


def _parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = _Parser(
        prog="voicegm",
        description="A game master that listens. With no command, it greets the table and plays.",
    )
    parser.add_argument("--version", action="version", version=f"voicegm {version('voicegm')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (play, listen, judge, deck, rulings, doctor, service):
        command.register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if argv is None else argv)
    bare = not given or (given[0].startswith("-") and given[0] not in ("-h", "--help", "--version"))
    arguments = _parser().parse_args(["play", *given] if bare else given)
    arguments.bare = bare
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return int(arguments.run(arguments))
    except UserError as error:
        print(f"voicegm: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone. Without this, Python complains once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 1
