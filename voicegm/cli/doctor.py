"""`voicegm doctor`."""

import argparse
from dataclasses import replace

from voicegm.cli import Commands
from voicegm.core.errors import UserError


def register(commands: Commands) -> None:
    purpose = "check the settings, devices and models, and say how to fix what fails"
    parser = commands.add_parser("doctor", help=purpose, description=purpose)
    parser.add_argument("--satellite", metavar="HOST[:PORT]", help="check this speaker, and no sound card")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from voicegm.games.registry import GAMES
    from voicegm.runtime.checkup import Finding, examine
    from voicegm.store.settings import Settings, load_settings, settings_path

    failures = 0

    def show(finding: Finding) -> None:
        nonlocal failures
        failures += finding.status == "failed"
        print(f"{finding.status:<8} {finding.topic:<12} {finding.text}", flush=True)

    try:
        settings = load_settings(tuple(GAMES.values()))
        absent = "" if settings_path().exists() else " is not there, so the defaults apply"
        show(Finding("ok", "Settings", f"{settings_path()}{absent}"))
    except UserError as error:
        settings = Settings()
        for problem in str(error).splitlines():
            show(Finding("failed", "Settings", problem))
    for finding in examine(replace(settings, satellite=arguments.satellite or settings.satellite)):
        show(finding)
    print(f"\nFailed checks: {failures}." if failures else "\nReady to play.")
    return 1 if failures else 0
