"""Wherewolf's nights with simulated teams: who wins, how long it takes, and how much the host says."""

import statistics

from tests.support.nights import Team, play

SEEDS = range(10_000, 10_300)
"""The wolf's pace was chosen on seeds below these."""
FAIR = Team("85%", 0.85)
NIGHTS = (
    ("printed", {}, FAIR),
    ("printed", {}, Team("95%", 0.95)),
    ("printed", {}, Team("99%", 0.99)),
    ("hungry wolf accepted", {}, Team("95%", 0.95, hungry=True)),
    ("hungry wolf accepted", {}, Team("99%", 0.99, hungry=True)),
    ("short", {"short_night": True}, FAIR),
    ("quick", {"quick_night": True}, FAIR),
    ("quick", {"quick_night": True}, Team("85%, recitals too", 0.85, recital=0.85)),
    ("quick", {"quick_night": True}, Team("75%", 0.75)),
    ("quick", {"quick_night": True}, Team("95%", 0.95)),
    ("quick", {"quick_night": True}, Team("85%, alone", 0.85, players=1)),
)


def main() -> None:
    print("| Night | Parts | Wins | Rounds | Minutes | Lead | Last lead | In danger | Words a round |")
    print("|---|---|---|---|---|---|---|---|---|")
    for name, options, team in NIGHTS:
        nights = [play(team, seed, **options) for seed in SEEDS]
        minutes = statistics.quantiles([night.seconds / 60 for night in nights], n=10)
        print(
            f"| {name} | {team.name} | {statistics.mean(night.won for night in nights):.0%} "
            f"| {statistics.median(len(night.leads) for night in nights):g} "
            f"| {minutes[4]:.1f} ({minutes[0]:.0f} to {minutes[-1]:.0f}) "
            f"| {statistics.median(lead for night in nights for lead in night.leads):g} "
            f"| {statistics.median(night.leads[-2] for night in nights):g} "
            f"| {statistics.mean(night.dangers / len(night.leads) for night in nights):.0%} "
            f"| {statistics.median(words for night in nights for words in night.talk):g} |",
            flush=True,
        )
