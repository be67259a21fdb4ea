"""`voicegm judge`: how the referee rules on typed or recorded cases."""

import argparse
import json
import sys
from pathlib import Path

from voicegm.cli import Commands
from voicegm.core.errors import UserError


def register(commands: Commands) -> None:
    parser = commands.add_parser("judge", help="show how the referee rules on typed or recorded cases")
    parser.add_argument("file", metavar="FILE", help="one JSON case per line; - reads stdin")
    parser.add_argument("--vosk-model", type=Path, metavar="FOLDER", help="a Vosk model of your own")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from voicegm.runtime.judging import Judge

    piped = arguments.file == "-"
    path = Path(arguments.file)
    judge = Judge(Path.cwd() if piped else path.parent, arguments.vosk_model)
    try:
        cases = sys.stdin.buffer if piped else path.open("rb")
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    failed = False
    with cases:
        for number, line in enumerate(cases, start=1):
            if line.strip():
                result = judge.line(number, line)
                failed |= result["verdict"] == "error"
                print(json.dumps(result), flush=True)
    return int(failed)
