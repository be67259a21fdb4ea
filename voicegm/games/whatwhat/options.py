"""The options of What? What!"""

from voicegm.core.options import LITTLE, Option

_ON_OFF = (False, True)

OPTIONS = (
    Option(
        "cards_to_win",
        "Cards to win",
        5,
        tuple(range(1, 11)),
        {"play to {number}": None, "{number} cards to win": None, "{name} needs {number} cards": None},
    ),
    Option(
        "seconds",
        "Seconds to answer",
        10,
        (5, 10, 15, 20, 30, 60),
        {"{number} seconds to answer": None},
    ),
    Option(
        "reader",
        "Reader",
        "host",
        ("host", "rotating"),
        {"rotating reader": "rotating", "the winner reads": "rotating", "designated reader": "host"},
    ),
    Option(
        "head_start",
        "Head start",
        False,
        _ON_OFF,
        {"give {name} a head start": True, "no head start for {name}": False},
    ),
    Option(
        "even",
        "Evening out",
        False,
        _ON_OFF,
        {
            **dict.fromkeys(("even things out for {name}", "even things out"), True),
            **dict.fromkeys(("stop evening things out for {name}", "stop evening things out"), False),
        },
    ),
    Option(LITTLE, "Little one", False, _ON_OFF, {"give {name} hints": True, "no hints for {name}": False}),
    Option("turns", "Taking turns", False, _ON_OFF, {"take turns": True, "let's race": False}),
    Option("no_repeats", "No repeats", False, _ON_OFF, {"no repeats": True, "allow repeats": False}),
    Option(
        "exact",
        "Exact word",
        False,
        _ON_OFF,
        {
            **dict.fromkeys(("exact words only", "exact words", "the exact word", "exact answers"), True),
            **dict.fromkeys(("allow similar words", "allow synonyms", "no exact words"), False),
        },
    ),
    Option(
        "face_alone",
        "Call the face alone",
        False,
        _ON_OFF,
        {"just call the face": True, "call right or wrong": False},
    ),
    Option(
        "describe",
        "Describe every picture",
        False,
        _ON_OFF,
        {"describe every picture": True, "always describe": True, "stop describing": False},
    ),
    Option(
        "paper",
        "Printed cards",
        False,
        _ON_OFF,
        {"we have printed cards": True, "no printed cards": False},
    ),
    Option(
        "colour_questions",
        "Colour questions",
        True,
        _ON_OFF,
        {"no colour questions": False, "no color questions": False, "allow colour questions": True},
    ),
)
