"""Pins what users install to the versions tested here: `uv run scripts/pin.py [--upgrade | --check]`.

uv reads the pins from the end of pyproject.toml, and other installers from constraints.txt. Unlike a lock
file, neither names an index. A new dependency is pinned at its newest version; `--upgrade` moves them all.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROJECT, CONSTRAINTS = ROOT / "pyproject.toml", ROOT / "constraints.txt"
MARK = "# Written by scripts/pin.py.\n"
EXPORT = "export --quiet --no-dev --all-extras --no-hashes --no-emit-project --no-annotate --no-header"


def resolve(upgrade: bool) -> list[str]:
    command = [os.environ.get("UV", "uv"), *EXPORT.split(), *["--upgrade"] * upgrade]
    lines = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    versions: dict[str, list[str]] = {}
    for line in lines.splitlines():
        if "==" in line:
            versions.setdefault(line.partition("==")[0], []).append(line)
    # A marker is needed only to tell two versions apart.
    return [pin if len(pins) > 1 else pin.partition(" ;")[0] for pins in versions.values() for pin in pins]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--upgrade", action="store_true", help="take the newest versions; then run the tests")
    choice.add_argument("--check", action="store_true", help="only fail if anything is not pinned")
    arguments = parser.parse_args()
    head = PROJECT.read_text().partition(MARK)[0]
    if arguments.upgrade:
        PROJECT.write_text(head)
    pins = resolve(arguments.upgrade)
    listed = "".join(f'    "{pin}",\n' for pin in pins)
    texts = {
        PROJECT: f"{head}{MARK}constraint-dependencies = [\n{listed}]\n",
        CONSTRAINTS: MARK + "".join(f"{pin}\n" for pin in pins),
    }
    for path, text in texts.items():
        if not arguments.check:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path.name} is out of date. Run: uv run scripts/pin.py")


if __name__ == "__main__":
    main()
