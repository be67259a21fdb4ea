"""Whole games of What? What! in which four people shout into one microphone."""


def main() -> None:
    from benchmarks.crowd.report import report

    report()
