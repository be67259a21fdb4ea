"""The `voicegm` command."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from voicegm.cli import deck, doctor, judge, listen, play, rulings, service
from voicegm.cli.output import guarded_output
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
    given = ["play", *given] if bare else given
    try:
        asking = {"-h", "--help", "--version"} & set(given)
        with guarded_output(game=False, essential=True) if asking else contextlib.nullcontext():
            arguments = _parser().parse_args(given)
        arguments.bare = bare
        game = given[0] in ("play", "listen")
        with guarded_output(game=game, essential=not game or getattr(arguments, "text", False)):
            return int(arguments.run(arguments))
    except UserError as error:
        print(f"voicegm: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        pass  # The reader has all that it wanted.
    return 1
