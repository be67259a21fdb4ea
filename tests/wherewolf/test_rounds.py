"""Seats, tokens, help, the table's commands, and changes in mid-game."""

from dataclasses import replace

import pytest

from tests.support.wherewolf import NAMES, Table, fitting, keys, setup_for
from voicegm.core.moves import Attempt, Changed, Command, Resumed
from voicegm.core.script import Interrupt, Report, StartClock, StopClock
from voicegm.games.wherewolf.rules import Wherewolf


def called_on(table):
    return [
        item.fields["player"] for item in table.script if isinstance(item, Report) and item.type == "part"
    ]


@pytest.mark.parametrize(
    ("players", "first", "second"),
    [
        (2, "ABABB", "BABAA"),
        (3, "ABCAA", "BCABB"),
        (4, "ABCDD", "BCDAA"),
        (5, "ABCDD", "BCDEE"),
        (7, "ABCDD", "EFGEE"),
    ],
)
def test_seats(players, first, second):
    initials = "".join(name[0] for name in called_on(Table(players).play().play()))
    assert initials[:10] == first + second


@pytest.mark.parametrize(
    ("players", "options", "sizes"),
    [
        (5, {}, [5]),
        (5, {"five_players": "teams"}, [3, 2]),
        (4, {"five_players": "teams"}, [4]),
        (9, {}, [5, 4]),
    ],
)
def test_teams(players, options, sizes):
    assert [len(team.players) for team in Table(players, **options).state.teams] == sizes


def test_the_story_can_be_skipped_and_the_table_picks_who_starts():
    game = Wherewolf()
    state, script = game.start(setup_for(4, quick=False, teach=True))
    assert "story_curse" in keys(script)
    state, script = game.step(state, Command("skip"))
    assert (script[0], script[-1].expects) == (Interrupt(), "yes_no")
    table = Table(quick=False, teach=True).starting_with("Cleo")
    assert called_on(table) == ["Cleo"]


def test_an_answer_during_the_call_starts_the_clock():
    game = Wherewolf()
    state, _ = game.start(setup_for(4))
    verdict = game.opening(state).referee.rule(fitting(state.letters, "who"))
    later, script = game.step(state, Attempt(verdict))
    assert isinstance(script[0], StartClock)
    assert (later.part, game.opening(later).key) == ("what", game.opening(state).key)


def test_a_refusal_is_short_and_why_explains_it():
    table = Table().place(4)
    assert keys(table.say("a sleepy baker")) == ["bad_order"]
    assert table.command("why")[0].slots["reason"] == "a sleepy baker has the letters the wrong way round"
    table.say("a bashful sailor")
    assert table.state.part == "what"


def test_the_when_inside_the_recital_ends_the_round():
    table = Table().place(4)
    for part in ("who", "what", "where", "recital"):
        table.say(fitting("BS", part))
    assert (table.score[0], table.state.sentences) == (8, (fitting("BS", "recital"),))


@pytest.mark.parametrize(
    ("reply", "part", "tokens"), [("yes", "what", 2), ("no", "who", 3), (None, "who", 3)]
)
def test_a_token_is_never_spent_unasked(reply, part, tokens):
    table = Table().place(4)
    table.say("a bashful old sailor")
    assert (table.asked, table.score[2]) == ("token", 3)
    table.reply(reply)
    assert (table.state.part, table.score[2]) == (part, tokens)


@pytest.mark.parametrize(("text", "tokens"), [("a bashful old sailor", 2), ("a bashful sailor", 3)])
def test_use_a_token_spends_it_only_when_it_buys_something(text, tokens):
    table = Table().place(4)
    table.command("token")
    table.say(text)
    assert (table.asked, table.state.part, table.score[2]) == (None, "what", tokens)


def test_use_a_token_takes_up_an_offer_that_was_declined():
    table = Table().place(4)
    table.say("a bashful old sailor")
    table.reply("no")
    table.command("token")
    assert (table.state.sentence, table.score[2]) == ("a bashful old sailor", 2)


@pytest.mark.parametrize(("carry", "tokens"), [(False, 0), (True, 6)])
def test_only_this_sections_tokens_buy_help_unless_they_are_carried(carry, tokens):
    table = Table(carry_tokens=carry).place(50)
    table.command("help")
    assert (table.score[2], table.asked) == (tokens, "token" if carry else None)


def helped(players):
    table = Table(players).place(*[4] * (1 if players < 6 else 2))
    table.command("help")
    table.reply("yes")
    return table


def test_exactly_one_player_may_suggest_and_the_asker_must_still_say_it():
    assert Table().game.barred(Table().state, "Cleo") == "it is Ana's turn"
    table = helped(4)
    assert table.game.barred(table.state, "Cleo") == ""
    table.say("a bashful sailor", "Cleo")
    assert (table.state.part, table.game.barred(table.state, "Ben")) == ("who", "only Cleo may suggest")
    table.say("a bashful sailor", "Ana")
    assert (table.state.part, table.score[2]) == ("what", 2)


def test_an_unknown_voice_after_a_call_for_help_is_the_suggestion():
    table = helped(4)
    assert keys(table.say("a bashful sailor")) == ["suggested"]
    assert keys(table.say("a bashful sailor")) == ["what"]


def test_only_the_designated_helper_may_suggest_and_the_role_rotates():
    table = helped(5)
    assert [name for name in NAMES[:5] if not table.game.barred(table.state, name)] == ["Ana", "Eli"]
    assert table.play(0).reply("yes") and table.state.team.helper == "Ana"


def test_the_other_team_may_not_suggest():
    table = helped(6)
    assert [name for name in NAMES[:6] if not table.game.barred(table.state, name)] == list(NAMES[:3])


def test_the_other_team_cannot_agree_to_spend_your_token():
    table = Table(6)
    table.command("help")
    assert "not_yours" in keys(table.reply("yes", "Dev"))
    assert (table.asked, table.score[2]) == ("token", 3)
    table.reply("yes", "Ben")
    assert table.score[2] == 2


def test_the_table_can_let_in_a_part_with_no_pair():
    table = Table().place(4)
    verdict = table.game.opening(table.state).referee.rule("a fashionable tailor")
    table.move(Attempt(replace(verdict, kind="accept"), overruled=True))
    for text in ("bakes scones", "at bus stops", "a bashful sailor bakes scones at bus stops before sunrise"):
        table.say(text)
    assert table.state.sentences == ("a fashionable tailor bakes scones at bus stops before sunrise",)


def test_undo_gives_back_the_earlier_state_but_keeps_called_letters_used():
    table = Table().play()
    earlier = table.state
    seen = table.play().state.letters
    table.move(Changed(setup_for(6, short_night=True)))
    later, table.state = table.state, table.game.rewind(earlier, table.state)
    assert table.state == replace(earlier, dealt=later.dealt)
    assert Report("part", {"letters": earlier.letters, "part": "who", "player": "Ben"}) in table.move(
        Resumed()
    )
    assert table.play().state.letters != seen


@pytest.mark.parametrize(("speaker", "help_is_paid"), [("Cleo", False), ("Cleo", True), ("Dev", False)])
def test_the_table_can_let_in_a_part_that_was_out_of_turn(speaker, help_is_paid):
    table = helped(6) if help_is_paid else Table(6).place(4, 4)
    verdict = table.game.opening(table.state).referee.rule("a bashful sailor")
    table.move(Attempt(verdict, speaker, certain=True, overruled=True))
    assert (table.state.sentence, table.state.player) == ("a bashful sailor", "Ben")


def test_the_open_part_passes_on_when_its_player_leaves():
    table = Table().play()
    table.say(fitting(table.state.letters, "who"))
    table.move(Changed(setup_for(("Ana", "Ben", "Dev"))))
    assert (called_on(table)[-2:], table.score[0]) == (["Cleo", "Dev"], 8)


def test_a_sixth_player_makes_a_race_from_the_same_share_of_the_way():
    table = Table(5).place(28).play()
    table.move(Changed(setup_for(6)))
    assert [(len(team.players), team.position) for team in table.state.teams] == [(3, 16), (3, 16)]


@pytest.mark.parametrize(
    ("players", "then", "told"),
    [
        (5, setup_for(6), ["teams", "new_goal", "markers_moved", "standing_race"]),
        (6, setup_for(5), ["one_team", "new_goal", "markers_moved", "standing"]),
        (4, setup_for(4, short_night=True), ["new_goal", "markers_moved", "standing"]),
    ],
)
def test_markers_never_move_unannounced(players, then, told):
    table = Table(players).play().play()
    script = table.move(Changed(then))
    assert keys(script)[: len(told)] == told
    assert Report("score", table.game.score(table.state)) in script


def test_a_newcomer_to_the_same_team_moves_nothing_and_brings_no_tokens():
    table = helped(3)
    assert (table.move(Changed(setup_for(4))), table.score) == ([], (4, 0, 2))


def test_the_question_about_a_token_leaves_with_its_player():
    table = Table()
    table.command("help")
    table.move(Changed(setup_for(NAMES[1:4])))
    assert (table.asked, table.state.player) == (None, "Ben")


def test_options_can_change_in_mid_game():
    table = Table().place(36, wolf=19).play()
    assert StopClock() in table.move(Changed(setup_for(4, short_night=True, timers="none")))
    assert table.score[:2] == (20, 10)


def test_the_view_marks_key_words_and_shows_nothing_rude():
    table = Table().place(4)
    table.say("a bashful sailor")
    table.say("buys shit")
    board = table.game.view(table.state)
    assert [(word.text, word.key) for word in board.parts[0].words] == [
        ("a", False),
        ("bashful", True),
        ("sailor", True),
    ]
    assert (board.part, board.player) == ("where", "Cleo")
    assert "shit" not in f"{board}{table.command('pass')}"


@pytest.mark.parametrize(("parts", "shown"), [(5, 2), (3, 0)])
def test_the_view_shows_a_bonus_only_while_it_can_be_earned_or_has_been(parts, shown):
    table = Table().place(64, letters="QZ")
    assert table.game.view(table.state).bonus == 2
    assert table.game.view(table.play(parts, "QZ").state).bonus == shown


def test_a_token_takes_the_bonus_off_the_view():
    table = Table().place(4, letters="QZ")
    table.command("help")
    table.reply("yes")
    assert table.game.view(table.state).bonus == 0


def test_finished_parts_keep_their_players_when_one_leaves():
    table = Table(4).place(4)
    table.say(fitting("BS", "who"))
    table.say(fitting("BS", "what"))
    table.move(Changed(setup_for(("Ana", "Cleo", "Dev"))))
    assert [row.player for row in table.game.view(table.state).parts[:2]] == ["Ana", "Ben"]


def test_a_suggestion_is_shown_until_the_part_is_done():
    table = Table(4).place(4)
    table.command("help")
    table.reply("yes")
    table.say("a bashful sailor", "Ben")
    assert table.game.view(table.state).suggestion == "a bashful sailor"
    table.say("a bashful sailor", "Ana")
    assert table.game.view(table.state).suggestion == ""


def test_a_little_ones_row_has_her_letter_and_the_host_recites_for_her():
    table = Table(4, **{"little:Dev": True}).place(4)
    rows = table.game.view(table.state).parts
    assert [(row.player, row.letter) for row in rows[2:]] == [("Cleo", ""), ("Dev", "B"), ("", "")]


@pytest.mark.parametrize("command", ["trade", "token"])
def test_asking_for_a_token_accepts_the_trade(command):
    table = Table(4).play(0)
    assert table.asked == "trade"
    table.command(command)
    assert (table.asked, table.score, table.state.round) == (None, (5, 4, 2), 2)
