"""Runs the named benchmarks, or all of them, each in a process of its own."""

import argparse
import subprocess
import sys

TOPICS = (
    "hearing",
    "quiz",
    "little",
    "nights",
    "evening",
    "talk",
    "norms",
    "decks",
    "spoken",
    "microphones",
    "phones",
    "browsers",
    "crowd",
    "echo",
    "satellite",
    "latency",
    "kills",
    "soak",
    "first_run",
    "pi",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="topic", help=", ".join(TOPICS))
    topics = parser.parse_args().topics or TOPICS
    if unknown := [topic for topic in topics if topic not in TOPICS]:
        parser.error(f"no such topic: {', '.join(unknown)}")
    failed = False
    for topic in topics:
        print(f"\n# {topic}\n", flush=True)
        # Apart, so that one topic's models and caches are not counted in the next one's time and memory.
        run = subprocess.run([sys.executable, "-c", f"from benchmarks.{topic} import main; main()"])
        failed |= run.returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
