"""The map: steps, bonuses, being caught, and the race of two teams."""

from collections import Counter

import pytest

from tests.support.wherewolf import NAMES, Table, fitting, keys
from voicegm.core.moves import TimeLow, TimeUp
from voicegm.core.script import GameOver, RoundOver, Sound, StartClock
from voicegm.games.wherewolf.letters import CARDS, deal
from voicegm.games.wherewolf.referee import PARTS

TEAM_STEPS = (0, 1, 2, 3, 3, 4)
"""By how many parts were given. The fourth counts only with the fifth, the recital."""
STEPS_TABLE = {
    # First and last step: seconds, tokens, and the wolf's steps by how many parts were given.
    (1, 16): (45, 3, (4, 3, 2, 1, 1, 0)),
    (17, 32): (40, 2, (8, 6, 4, 2, 2, 1)),
    (33, 48): (35, 1, (12, 9, 6, 3, 3, 2)),
    (49, 60): (30, 0, (16, 12, 8, 4, 4, 3)),
}
STEPS = [(step, row) for ends, row in STEPS_TABLE.items() for step in ends]


@pytest.mark.parametrize("parts", range(6))
@pytest.mark.parametrize(("step", "row"), STEPS)
def test_the_section_where_the_round_starts_sets_the_steps(step, row, parts):
    table = Table().place(step, wolf=-20).play(parts)
    assert table.score[:2] == (step + TEAM_STEPS[parts], -20 + row[2][parts])


@pytest.mark.parametrize(("step", "row"), STEPS[1:])
def test_the_section_sets_the_timer_and_the_tokens(step, row):
    table = Table().place(step - 4, wolf=-20).play()
    assert (table.seconds[-1], table.score[2]) == row[:2]


@pytest.mark.parametrize(
    ("letters", "parts", "options", "steps"),
    [
        ("JS", 5, {}, 5),
        ("QZ", 5, {}, 6),
        ("QZ", 4, {}, 3),
        ("KV", 5, {"bonus": 0}, 4),
        ("BY", 5, {"bonus": 2}, 6),
    ],
)
def test_the_bonus(letters, parts, options, steps):
    assert Table(**options).play(parts, letters).score[0] == 4 + steps


def test_a_token_forfeits_the_bonus():
    table = Table().place(4, letters="QZ")
    table.say(fitting("QZ", "who", between="little"))
    table.reply("yes")
    for part in PARTS[1:]:
        table.say(fitting("QZ", part))
    assert table.score == (8, 0, 2)


def test_time_warns_and_then_ends_the_round_with_the_parts_so_far():
    table = Table().place(4)
    assert StartClock(45, 10) in table.script
    table.say("a bashful sailor")
    assert keys(table.move(TimeLow())) == ["ten_seconds"]
    assert RoundOver() in table.move(TimeUp())
    assert table.score == (5, 3, 3)


@pytest.mark.parametrize(("timers", "seconds"), [("relaxed", [90]), ("none", [])])
def test_timer_options(timers, seconds):
    assert Table(timers=timers).seconds == seconds


def test_a_hungry_wolf_gains_only_on_incomplete_sentences():
    table = Table(hungry_wolf=True, start=8)
    assert table.play().score[:2] == (12, 0)
    assert table.play(3).score[:2] == (15, 3)


def test_a_short_night_has_sections_of_eight():
    table = Table(short_night=True)
    for _ in range(8):
        table.play()
    assert table.seconds == [45, 45, 40, 40, 35, 35, 30, 30]
    assert table.winners == NAMES[:4]


def test_reaching_daylight_wins_before_the_wolf_moves():
    table = Table().place(64, wolf=63).play(1)
    assert (table.score[:2], table.winners) == ((65, 63), NAMES[:4])
    assert table.script.index(RoundOver()) < table.script.index(GameOver(NAMES[:4]))


@pytest.mark.parametrize(("wolf", "growl"), [(0, "growl_far"), (7, "growl_near"), (11, "growl_close")])
def test_the_growl_grows_as_he_nears(wolf, growl):
    assert Sound(growl) in Table().place(10, wolf=wolf).play(3).script


@pytest.mark.parametrize("reply", ["yes", None])
def test_a_caught_team_trades_just_enough_to_get_ahead(reply):
    table = Table().place(4, wolf=1).play(0)
    assert (table.asked, table.score) == ("trade", (4, 5, 3))
    assert RoundOver() in table.reply(reply)
    assert (table.score, table.state.round) == ((6, 5, 1), 2)


def test_a_team_that_will_not_trade_loses():
    table = Table().play(0)
    assert RoundOver() in table.reply("no")
    assert table.winners == ()


def test_tokens_of_other_sections_can_be_traded_and_the_useless_go_first():
    table = Table().place(20, wolf=15).play(0)
    table.reply("yes")
    assert (table.score[:2], table.state.team.tokens) == ((24, 23), (0, 1, 1, 0))


def test_no_trade_is_offered_when_the_tokens_are_too_few():
    table = Table().place(20, wolf=18).play(0)
    assert (table.asked, table.winners) == (None, ())


def test_the_cards():
    counts = Counter(CARDS)
    assert (len(CARDS), len(counts), counts["X"]) == (40, 25, 0)
    assert {counts[letter] for letter in "JKQVYZ"} == {1}
    passes = ["".join(deal(7, turn) for turn in range(first, first + 20)) for first in (0, 20)]
    assert Counter(passes[0]) == Counter(passes[1]) == counts
    assert passes[0] != passes[1]


SLEUTHS, WOLVES = NAMES[:3], NAMES[3:6]


def test_two_teams_alternate_and_nobody_is_caught():
    table = Table(6)
    assert table.score == (1, 1, 3)
    assert table.play(0).play(5).play(2).score == (3, 5, 3)
    assert (table.asked, table.state.team.players) == (None, WOLVES)


@pytest.mark.parametrize(("step", "seconds"), [(8, 45), (9, 40), (16, 40), (17, 35), (24, 35), (25, 30)])
def test_each_team_has_its_own_sections_of_eight(step, seconds):
    assert Table(6).place(1, step).play().seconds[-1] == seconds


@pytest.mark.parametrize(
    ("positions", "winners"), [((29, 20), SLEUTHS), ((20, 29), WOLVES), ((28, 28), None), ((32, 29), None)]
)
def test_a_race_is_decided_only_after_equal_turns(positions, winners):
    table = Table(6).place(*positions).play()
    assert table.winners is None
    assert table.play().winners == winners


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        ((5, "BS"), (3, "BS"), SLEUTHS),
        ((1, "BS"), (2, "BS"), WOLVES),
        ((5, "BS"), (5, "JS"), WOLVES),
        ((5, "QZ"), (5, "JS"), SLEUTHS),
        ((4, "BS"), (3, "BS"), None),
        ((0, "BS"), (0, "BS"), None),
    ],
)
def test_a_tie_break_goes_to_the_team_with_more_steps_in_it(first, second, winners):
    table = Table(6).place(32, 29).play().play()
    assert table.play(*first).winners is None
    assert table.play(*second).winners == winners


def test_tie_breaks_drop_to_ten_seconds_and_have_no_tokens():
    table = Table(6, carry_tokens=True).place(30, 30)
    for _ in range(11):
        table.play()
    assert table.seconds[2:] == [25, 25, 20, 20, 15, 15, 10, 10, 10, 10]
    assert keys(table.command("help")) == ["no_tokens"]


def test_turns_are_equal_when_the_wolves_start():
    table = Table(6, quick=False).starting_with("Eli")
    assert table.state.player == "Eli"
    assert table.place(29, 29).play().play().play(2).play(1).winners == WOLVES


@pytest.mark.parametrize(("starter", "scores"), [("Ana", ([2, None], [2, 1])), ("Dev", ([None, 2], [1, 2]))])
def test_the_tie_break_has_a_score_of_its_own(starter, scores):
    table = Table(6, quick=False).starting_with(starter)
    table.place(30, 30).play().play()
    for parts, expected in zip((2, 1), scores, strict=True):
        state = table.play(parts).state
        assert [team.tie_steps for team in table.game.view(state).teams] == expected
        assert table.game.score(state)["tie_break"] == expected
    assert table.game.score(table.state)["teams"] == [list(SLEUTHS), list(WOLVES)]
