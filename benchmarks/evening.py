"""A parent and a child play What? What!: how close the games are, how much the host talks, and repeats."""

import math
from collections import Counter
from itertools import pairwise
from statistics import fmean, median

from tests.support.family import Family, Player
from tests.support.whatwhat import games_in_one_home
from voicegm.cards.builtin import CardDecks, builtin_deck

GAMES = 200
GAMES_AN_EVENING = 2
EVENINGS = 20
PARENT = Player("Dad", 1.2, 0.9)
CHILDREN = {"half as long": 1.25, "a half quicker": 2.5 / 1.5, "2.5 s": 2.5, "half as long again": 3.75}


def child_wins(seconds, *, little, accepts):
    """The share of first games, in which the offer comes, and of second games, in which it stands."""
    wins = Counter()
    games = GAMES if accepts else GAMES // 4
    for seed in range(games):
        family = Family(PARENT, Player("Mia", seconds, 0.7), seed=seed, accepts=accepts)
        if little:
            family.say("Mia is five")
        for game in range(GAMES_AN_EVENING):
            wins[game] += family.play() == ("Mia",)
    return [f"{100 * wins[game] / games:.0f}" for game in range(GAMES_AN_EVENING)]


def words_a_round(*players, little=False, screen=False):
    rounds = []
    for seed in range(EVENINGS):
        family = Family(*players, seed=seed, deck=builtin_deck(), screen=screen)
        if little:
            family.say("Mia is five")
        for _ in range(GAMES_AN_EVENING):
            family.play()
        rounds += family.words_a_round()
    return f"{median(rounds):g}", f"{sum(rounds) / len(rounds):.1f}"


def freshness(*, seeded):
    """The means over 20 homes of what comes back in their first 200 cards."""
    rows = []
    for home in range(EVENINGS):
        played = games_in_one_home(CardDecks(seeded=seeded), 17, first_seed=1000 * (home + 1))[:200]
        cards = [card for card, _ in played]
        back = [at for at, card in enumerate(cards) if card in cards[:at]]
        same_order = [at for at in back if (cards[at - 1], cards[at]) in pairwise(cards[:at])]
        nonsense = sum(not question.answers for _, question in played) / 2
        first = sum(at < 100 for at in back)
        rows.append((first, len(back) - first, len(same_order), len(played) - len(set(played)), nonsense))
    return [f"{fmean(column):.1f}" for column in zip(*rows, strict=True)]


def main():
    error = 100 * 1.96 * math.sqrt(0.25 / GAMES)
    print(
        f"Games that the child wins, first / second: % of {GAMES} (±{error:.0f}), or {GAMES // 4} declined\n"
    )
    print("| Child's median | Offer declined | Evened out | Evened out, little one |\n|---|---|---|---|")
    for name, seconds in CHILDREN.items():
        modes = ((False, False), (False, True), (True, True))
        cells = (" / ".join(child_wins(seconds, little=little, accepts=yes)) for little, yes in modes)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    child = Player("Mia", 2.5, 0.7)
    adults = [Player(name, 1.2, 0.7) for name in ("Ana", "Ben", "Raj", "Zoe")]
    print("\n| Words a round | Median | Mean |\n|---|---|---|")
    for name, words in {
        "four adults": words_a_round(*adults),
        "four adults, with a screen": words_a_round(*adults, screen=True),
        "parent and little one": words_a_round(PARENT, child, little=True),
    }.items():
        print(f"| {name} | {' | '.join(words)} |", flush=True)
    print(
        "\n| Deck | Back in cards 1-100 | In 101-200 | In the same order | Questions repeated | Nonsense, % |"
    )
    print("|---|---|---|---|---|---|")
    for name, seeded in (("default", False), ("usual", True)):
        print(f"| {name} | {' | '.join(freshness(seeded=seeded))} |", flush=True)
