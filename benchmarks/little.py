"""A little one's Wherewolf part by ear: real children's words, with their own letter and with another.

python -m benchmarks little
python -m benchmarks.little --tuning      # the other half of the children
"""

import sys
from collections import Counter
from random import Random

from tests.support.models import both_engines, hear_clip
from tests.support.recordings import clips
from voicegm.decision.cases import situation_for, verdict_on
from voicegm.games.wherewolf.box import BOX
from voicegm.games.wherewolf.little import LETTERS, LittleReferee

VERDICTS = ("accept", "ask", "reject", "ignore", "command")


def referee_for(letter: str) -> LittleReferee:
    return LittleReferee(letter * 2, "who", letter=letter)


def main(tuning: bool = False) -> None:
    engines, chance = both_engines(), Random(1)
    tallies = {"the word's own": Counter(), "another": Counter()}
    for clip in clips("words"):
        fitting = [letter for letter in LETTERS if referee_for(letter).rule(clip.text).kind == "accept"]
        if clip.group != "child" or clip.tuning != tuning or not fitting:
            continue
        letters = fitting[0], chance.choice([letter for letter in LETTERS if letter not in fitting])
        for letter, tally in zip(letters, tallies.values(), strict=True):
            situation = situation_for(referee_for(letter), box=BOX)
            heard = hear_clip(engines, clip.samples(), situation.expectation())
            tally[verdict_on(heard, situation).kind] += 1
    print(f"| Letter | Words | {' | '.join(VERDICTS)} |\n|---|---|{'---|' * len(VERDICTS)}")
    for name, tally in tallies.items():
        shares = " | ".join(f"{tally[kind] / tally.total():.0%}" for kind in VERDICTS)
        print(f"| {name} | {tally.total()} | {shares} |")


if __name__ == "__main__":
    main("--tuning" in sys.argv)
