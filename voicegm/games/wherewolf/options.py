"""What a table can change about the chase."""

from voicegm.core.options import LITTLE, Option, Value, switch


def _saying(value: Value | None, *phrases: str) -> dict[str, Value | None]:
    return dict.fromkeys(phrases, value)


OPTIONS = (
    Option(
        "leniency",
        "Leniency",
        "normal",
        ("letters", "normal", "strict"),
        _saying("letters", "letters only", "only check the letters", "leniency letters", "be lenient")
        | _saying("normal", "normal leniency", "leniency normal", "normal judging")
        | _saying("strict", "be strict", "strict leniency", "leniency strict", "strict judging"),
        "How hard the host checks that a who is a who, and a where a where.",
    ),
    Option(
        "timers",
        "Timers",
        "normal",
        ("normal", "relaxed", "none"),
        _saying("normal", "normal timers", "normal timer", "timer on", "timers on")
        | _saying("relaxed", "relaxed timers", "relaxed timer", "relax the timer", "longer timers")
        | _saying("none", "no timer", "no timers", "timer off", "timers off", "turn off the timer"),
        "A round has 45 seconds at first and 30 at the end. Relaxed doubles that.",
    ),
    switch(
        "short_night",
        "Short night",
        "The map is half as long.",
        on=["short night", "a short night", "play a short night", "short game"],
        off=["long night", "a long night", "full night", "normal night"],
    ),
    switch(
        "quick_night",
        "Quick night",
        "About twelve minutes, with the wolf always at your heels.",
        on=["quick night", "a quick night", "play a quick night", "quick game"],
        off=["no quick night", "stop the quick night", "printed rules"],
    ),
    switch(
        "hungry_wolf",
        "Hungry wolf",
        "The wolf takes two more steps for each unfinished sentence.",
        on=["hungry wolf", "a hungry wolf", "make the wolf hungry"],
        off=["normal wolf", "no hungry wolf", "calm the wolf"],
    ),
    Option(
        "start",
        "Starting step",
        4,
        tuple(range(1, 9)),
        _saying(None, "start on step {number}", "start at step {number}", "arrow stone on {number}"),
        "How far ahead of the wolf the team begins.",
    ),
    switch(
        "carry_tokens",
        "Carry tokens forward",
        "Unspent tokens can still buy help in later parts of the map.",
        on=["carry tokens forward", "carry tokens over", "carry the tokens forward"],
        off=["don't carry tokens", "do not carry tokens", "leave tokens behind"],
    ),
    Option(
        "bonus",
        "Bonus steps per difficult letter",
        1,
        (0, 1, 2, 3),
        _saying(None, "bonus of {number}", "{number} bonus steps")
        | _saying(0, "no bonus", "no bonuses")
        | _saying(1, "normal bonus", "one bonus step")
        | _saying(2, "double bonus"),
        "Earned by a whole sentence with J, K, Q, V, Y or Z, and no token.",
    ),
    Option(
        "five_players",
        "With five players",
        "helper",
        ("helper", "teams"),
        _saying("helper", "designated helper", "one team", "play with a helper")
        | _saying("teams", "two teams", "play in two teams", "play as two teams"),
        "The fifth player is the helper, or you race as two teams.",
    ),
    switch(
        LITTLE,
        "Little one",
        "Needs only one word and one letter, and gets hints for free.",
        on=["one letter for {name}"],
        off=["two letters for {name}"],
    ),
)
