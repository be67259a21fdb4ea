"""What a table can change about the chase."""

from collections.abc import Iterable

from voicegm.core.options import LITTLE, Option, Value


def _saying(value: Value | None, *phrases: str) -> Iterable[tuple[str, Value | None]]:
    return ((phrase, value) for phrase in phrases)


OPTIONS = (
    Option(
        "leniency",
        "Leniency",
        "normal",
        ("letters", "normal", "strict"),
        dict(
            [
                *_saying(
                    "letters", "letters only", "only check the letters", "leniency letters", "be lenient"
                ),
                *_saying("normal", "normal leniency", "leniency normal", "normal judging"),
                *_saying("strict", "be strict", "strict leniency", "leniency strict", "strict judging"),
            ]
        ),
    ),
    Option(
        "timers",
        "Timers",
        "normal",
        ("normal", "relaxed", "none"),
        dict(
            [
                *_saying("normal", "normal timers", "normal timer", "timer on", "timers on"),
                *_saying("relaxed", "relaxed timers", "relaxed timer", "relax the timer", "longer timers"),
                *_saying("none", "no timer", "no timers", "timer off", "timers off", "turn off the timer"),
            ]
        ),
    ),
    Option(
        "short_night",
        "Short night",
        False,
        (False, True),
        dict(
            [
                *_saying(True, "short night", "a short night", "play a short night", "short game"),
                *_saying(False, "long night", "a long night", "full night", "normal night"),
            ]
        ),
    ),
    Option(
        "quick_night",
        "Quick night",
        False,
        (False, True),
        dict(
            [
                *_saying(True, "quick night", "a quick night", "play a quick night", "quick game"),
                *_saying(False, "no quick night", "stop the quick night", "printed rules"),
            ]
        ),
    ),
    Option(
        "hungry_wolf",
        "Hungry wolf",
        False,
        (False, True),
        dict(
            [
                *_saying(True, "hungry wolf", "a hungry wolf", "make the wolf hungry"),
                *_saying(False, "normal wolf", "no hungry wolf", "calm the wolf"),
            ]
        ),
    ),
    Option(
        "start",
        "Starting step",
        4,
        tuple(range(1, 9)),
        dict(_saying(None, "start on step {number}", "start at step {number}", "arrow stone on {number}")),
    ),
    Option(
        "carry_tokens",
        "Carry tokens forward",
        False,
        (False, True),
        dict(
            [
                *_saying(True, "carry tokens forward", "carry tokens over", "carry the tokens forward"),
                *_saying(False, "don't carry tokens", "do not carry tokens", "leave tokens behind"),
            ]
        ),
    ),
    Option(
        "bonus",
        "Bonus steps per difficult letter",
        1,
        (0, 1, 2, 3),
        dict(
            [
                *_saying(None, "bonus of {number}", "{number} bonus steps"),
                *_saying(0, "no bonus", "no bonuses"),
                *_saying(1, "normal bonus", "one bonus step"),
                *_saying(2, "double bonus"),
            ]
        ),
    ),
    Option(
        "five_players",
        "With five players",
        "helper",
        ("helper", "teams"),
        dict(
            [
                *_saying("helper", "designated helper", "one team", "play with a helper"),
                *_saying("teams", "two teams", "play in two teams", "play as two teams"),
            ]
        ),
    ),
    Option(
        LITTLE,
        "One letter only",
        False,
        (False, True),
        {"one letter for {name}": True, "two letters for {name}": False},
    ),
)
