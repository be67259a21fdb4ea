"""One player alone, with the host as their partner."""

from itertools import product

import pytest

from tests.support.wherewolf import Table, fitting, keys, setup_for, told
from voicegm.core.moves import Changed, Resumed
from voicegm.core.script import Report
from voicegm.games.wherewolf.letters import CARDS
from voicegm.games.wherewolf.partner import every_part, make_up
from voicegm.games.wherewolf.referee import PARTS, PartReferee
from voicegm.language.rude import is_rude

LETTERS = sorted(set(CARDS))


def give(table):
    state = table.state
    return table.say(state.sentence if state.part == "recital" else fitting(state.letters, state.part))


@pytest.mark.parametrize("part", PARTS[:4])
def test_every_word_of_the_hosts_makes_a_part_that_it_would_accept(part):
    for letters in map("".join, zip(LETTERS, LETTERS[7:] + LETTERS[:7], strict=True)):
        for text in every_part(letters, part):
            assert (PartReferee(letters, part).rule(text).kind, is_rude(text)) == ("accept", False), text


def test_the_host_has_a_whole_sentence_for_any_letters():
    for letters in map("".join, product(LETTERS, repeat=2)):
        sentence = ()
        for part in PARTS[:4]:
            made = make_up(PartReferee(letters, part, sentence), seed=1)
            assert "".join(made.text.split()[at][0] for at in made.keys).upper() == letters, made
            sentence += (made.text,)


def test_articles_follow_the_sound():
    assert {"an enormous badger", "a unusual badger", "an untidy badger"} & {
        *every_part("EB", "who"),
        *every_part("UB", "who"),
    } == {"an enormous badger", "an untidy badger"}


def test_the_player_and_the_host_alternate():
    table = Table(1)
    while table.state.round < 3:
        give(table)
    opened = [
        (item.fields["part"], item.fields["player"]) for item in table.script if isinstance(item, Report)
    ]
    assert opened == [(part, "Ana") for part in ("who", "where", "what", "when", "recital", "who")]
    assert len(table.state.sentences) == 2


def test_the_hosts_part_is_said_aloud_and_is_the_same_after_a_resume():
    table = Table(1)
    script = give(table)
    what = table.state.parts[1].text
    assert what in told(script)
    assert what in told(table.move(Resumed()))
    assert [part.player for part in table.game.view(table.state).parts] == ["Ana", "", "Ana", "", ""]


def test_help_is_a_suggestion_from_the_host_for_a_token():
    table = Table(1)
    table.command("help")
    suggestion = table.reply("yes")[-1].slots["part"]
    table.say(suggestion)
    assert (table.state.parts[0].text, table.score[2]) == (suggestion, 2)


def test_the_host_steps_in_when_a_partner_leaves_and_out_when_one_comes():
    table = Table(2)
    give(table)
    assert keys(table.move(Changed(setup_for(1)))) == ["solo", "own_what", "where"]
    table.move(Changed(setup_for(2)))
    give(table)
    assert (table.state.part, table.state.player) == ("when", "Ben")


def test_nobody_is_asked_who_starts():
    table = Table(1, quick=False)
    table.reply("no")
    assert (table.asked, table.state.phase) == (None, "open")
