"""The quick night, the telling of the chase, how much the host says, and its coaching."""

import statistics
from dataclasses import replace

import pytest

from tests.support.nights import Team, play
from tests.support.wherewolf import Table, fitting, keys, setup_for, told
from voicegm.core.moves import Resumed
from voicegm.core.script import Line, Seen
from voicegm.games.wherewolf.referee import PARTS


@pytest.mark.parametrize(("reply", "goal"), [("yes", 41), ("no", 65), (None, 65)])
def test_the_quick_night_is_offered_and_the_printed_rules_are_the_default(reply, goal):
    table = Table(quick=False)
    assert table.asked == "offer"
    table.reply(reply)
    assert (table.asked, table.game.view(table.state).goal) == ("who", goal)


@pytest.mark.parametrize("chosen", ["quick_night", "short_night"])
def test_it_is_not_offered_to_a_table_that_has_chosen(chosen):
    assert Table(quick=False, **{chosen: True}).asked == "who"


@pytest.mark.parametrize(
    ("team", "wolf", "parts", "then"),
    [
        (4, 0, 1, (5, 1)),
        (11, 8, 3, (14, 10)),
        (21, 16, 0, (21, 19)),
        (31, 29, 5, (35, 33)),
        (8, 2, 5, (12, 5)),
    ],
)
def test_on_a_quick_night_the_wolf_runs_every_round_and_never_falls_far_behind(team, wolf, parts, then):
    assert Table(quick_night=True).place(team, wolf=wolf).play(parts).score[:2] == then


def test_a_quick_night_has_no_trade():
    table = Table(quick_night=True).place(21, wolf=19).play(1)
    assert (table.asked, table.winners) == (None, ())


def test_a_fair_team_wins_a_quick_night_more_often_than_not_and_hears_no_sentence_twice():
    nights = [play(Team("85%", 0.85), seed, quick_night=True) for seed in range(200)]
    assert 0.5 <= statistics.mean(night.won for night in nights) <= 0.7
    assert max(night.read_backs for night in nights) == 1


@pytest.mark.parametrize("quick_night", [False, True])
@pytest.mark.parametrize(("team", "lead"), [(22, 1), (22, 2), (34, 1), (34, 2), (34, 3)])
def test_the_stakes_that_are_told_are_true(quick_night, team, lead):
    def table():
        return Table(quick_night=quick_night).place(team, wolf=team - lead, round=5, phase="calling")

    needed = min(parts for parts in range(1, 6) if (after := table().play(parts).score)[0] > after[1])
    stakes = (
        f"You need {needed} parts to stay ahead." if needed < 4 else "Only a whole sentence can save you!"
    )
    assert stakes in told(table().move(Resumed()))
    assert table().game.view(table().state).stakes == stakes


def test_the_host_says_when_daylight_is_one_sentence_away():
    assert "Only 3 steps to daylight!" in told(Table().place(58).play().script)
    assert "Give me 3 parts, and you're home." in told(Table().place(58, wolf=57).play().script)


def test_a_recited_sentence_is_kept_for_dawn_and_only_the_best_few_are_retold():
    table = Table().place(45)
    for letters in ("BS", "TM", "CD", "FG", "HL"):
        table.play(letters=letters)
    said = keys(table.script)
    assert said[said.index("sentence") - 1 :] == ["retelling", *["sentence"] * 3]


def test_the_host_says_less_once_the_table_has_played_two_rounds():
    table = Table().play().play()
    done = len(table.script)
    script = table.place(8, wolf=0).play().script[done:]
    summing_up = [
        item for item in script if isinstance(item, Line) and item.key.startswith(("steps", "gap", "harry"))
    ]
    assert told(summing_up) == "4 steps. He's 12 behind."
    assert keys(script)[-1] == "letters_brief"


@pytest.mark.parametrize("options", [{}, {"little": True}])
@pytest.mark.parametrize("letters", ["BS", "PM", "TP", "HW", "QZ"])
def test_explaining_a_part_gives_an_example_that_would_not_count(letters, options):
    table = Table(**options).place(4, letters=letters)
    for part in PARTS[:4]:
        before = table.state
        asked, example = table.command("explain")
        assert (asked.key, asked.slots["player"], table.state) == (f"explain_{part}", before.player, before)
        assert table.game.opening(before).referee.rule(example.slots["example"]).kind == "reject"
        table.say(table.command("help")[0].slots["hint"] if options else fitting(letters, part))


def test_explaining_follows_the_moment():
    table = Table(quick=False)
    assert keys(table.command("explain")) == ["explain_start"]
    table.starting_with("Ana").place(4, wolf=2).say("a bashful old sailor")
    assert keys(table.command("explain")) == ["explain_token_between"]
    table.reply("no")
    table.command("pass")
    assert keys(table.command("explain")) == ["explain_trade"]
    table.reply("yes")
    for part in PARTS[:4]:
        table.say(fitting(table.state.letters, part))
    recital = table.command("explain")
    assert keys(recital) == ["explain_recital"]
    assert table.state.parts[0].text not in told(recital)


def test_a_game_that_starts_at_once_states_the_basic_rule_to_newcomers():
    first = Table(2)
    assert keys(first.script)[0] == "rule"
    seen = tuple(item.name for item in first.script if isinstance(item, Seen))
    for players, said in ((2, False), (3, True)):
        _, script = first.game.start(replace(setup_for(players), seen=seen))
        assert ("rule" in keys(script)) == said


def test_the_first_bonus_is_explained():
    table = Table(4)
    while table.winners is None:
        table.play(letters=table.state.letters)
    first, *later = (key for key in keys(table.script) if key.startswith("bonus"))
    assert (first, set(later)) == ("bonus_first", {"bonus"})


@pytest.mark.parametrize("reply", ["yes", "no", None])
def test_the_hungry_wolf_is_offered_once_and_keeps_the_night_close(reply):
    table, leads = Table(4), []
    while table.winners is None:
        leads.append(table.state.team.position - table.state.wolf)
        table.play(offer=reply)
    assert told(table.script).count("hungry wolf?") == 1
    assert table.state.options["hungry_wolf"] == (reply == "yes")
    assert leads[-1] == 12 if reply == "yes" else leads[-1] > 30
