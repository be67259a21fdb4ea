"""`voicegm listen`: wait on the shelf for the wake phrase."""

import argparse

from voicegm.cli import Commands, hosting


def register(commands: Commands) -> None:
    parser = commands.add_parser("listen", help='wait for "hey game master", then do everything by voice')
    hosting.add_flags(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from voicegm.runtime.wiring import host

    host(hosting.plan_from(arguments, shelf=True))
    return 0
