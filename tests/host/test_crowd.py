"""Answers that overlap on one microphone: whose card it is, and what the host asks when it cannot tell."""

from dataclasses import replace

import pytest

from tests.host.test_voices import voice
from tests.support.hosted import Hosted
from voicegm.core import events
from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import Heard, Hypothesis

VOICES = {"Ana": 0, "Ben": 40, "Mia": 80}
KNOWN = Memory({name: Regular(voices=(voice(degrees),)) for name, degrees in VOICES.items()})


@pytest.fixture
def host():
    return Hosted(*VOICES, memory=KNOWN)


def shout(host, *answers):
    """Each is a voice in degrees and its hypotheses, earliest first. They are reported as hearing does."""
    ids = [host.begin(early=1 - place / 5) for place in range(len(answers))]
    for place in [*range(1, len(answers)), 0]:
        degrees, words = answers[place]
        hypotheses = tuple(Hypothesis(*each) for each in words.items())
        heard = Heard(hypotheses, voice=voice(degrees), crowd=len(answers), place=place)
        host.send(events.Utterance(ids[place], host.now, heard))


def muddle(host):
    shout(host, (0, {host.winning: 0.5, host.losing: 0.4}), (40, {host.winning: 0.9}))


def test_the_first_to_start_wins_with_no_question(host):
    shout(host, (40, {host.winning: 0.9}), (0, {host.winning: 0.99}), (80, {host.losing: 0.9}))
    assert (host.cards, host.of("prompt")) == ({"Ana": 0, "Ben": 1, "Mia": 0}, [])
    assert [event["verdict"] for event in host.of("verdict")] == ["accept"]


def test_a_guessed_winner_gives_way_to_a_claim(host):
    shout(host, (40, {host.winning: 0.9}), (0, {}))
    host.type("Mia: that was me")
    assert host.cards == {"Ana": 0, "Ben": 0, "Mia": 1}


def test_a_miss_is_ruled_on_first_and_its_owner_cannot_be_the_winner(host):
    shout(host, (0, {host.losing: 0.99}), (15, {host.winning: 0.99}))
    assert [(e["verdict"], e["player"]) for e in host.of("verdict")] == [("reject", "Ana"), ("accept", "Ben")]
    assert (host.cards["Ben"], host.of("prompt")) == (1, [])


def test_sure_misses_leave_the_race_open(host):
    shout(host, (0, {host.losing: 0.97}), (40, {host.losing: 0.97}))
    assert ([event["verdict"] for event in host.of("verdict")], host.asking) == (["reject"] * 2, None)


def test_a_sure_first_miss_is_refused_and_only_the_next_player_is_asked_for(host):
    winning, losing = host.winning, host.losing
    shout(host, (0, {losing: 0.97}), (40, {winning: 0.4, losing: 0.3}))
    assert [(e["verdict"], e["player"]) for e in host.of("verdict")] == [("reject", "Ana")]
    assert host.last("prompt")["text"] == f"Not {losing}! Who was next?"
    host.say("Ben", winning)
    assert (host.cards, host.asking) == ({"Ana": 0, "Ben": 1, "Mia": 0}, None)


def test_a_first_miss_that_was_misheard_locks_nobody_out(host):
    winning = host.winning
    shout(host, (0, {host.losing: 0.97}), (40, {winning: 0.4}))
    host.say("Ana", winning, "no")
    assert host.cards == {"Ana": 1, "Ben": 0, "Mia": 0}


def own_microphones(host, chance, unclear):
    """Ana begins first and is not made out. Ben speaks over her, and clearly."""
    ana, ben = host.begin("Ana", early=0.5), host.begin("Ben", early=0.4)
    host.end(ana, host.winning, chance, unclear=unclear)
    host.end(ben, host.winning)


@pytest.mark.parametrize(("repeats", "taker"), [("winning", "Ana"), ("losing", "Ben"), (None, "Ben")])
def test_a_word_drowned_on_its_own_microphone_keeps_its_place(host, repeats, taker):
    own_microphones(host, 0.1, 0.2)
    assert (host.asking, "Ana" in host.last("prompt")["text"]) == ("answer", True)
    if repeats:
        host.end(host.begin("Ana"), getattr(host, repeats))
    else:
        host.wait(4.5)
    assert host.cards == {player: int(player == taker) for player in VOICES}


def test_a_cough_on_an_own_microphone_holds_nobody_up(host):
    own_microphones(host, 0.01, 0.02)
    assert (host.cards["Ben"], host.of("prompt")) == (1, [])


def test_a_later_win_waits_while_an_earlier_word_is_unclear(host):
    muddle(host)
    assert (host.last("prompt")["text"], host.asking) == ("All at once! Who was first?", "who")
    assert host.of("verdict") == []


def test_the_named_player_repeats_their_word_and_then_the_next(host):
    winning, losing = host.winning, host.losing
    muddle(host)
    host.say("Ana")
    assert host.asking == "answer"
    assert "Ana" in host.last("prompt")["text"]
    host.say(losing)
    assert host.last("prompt")["text"] == "Who was next?"
    host.say("Ben", winning)
    assert (host.cards, host.asking) == ({"Ana": 0, "Ben": 1, "Mia": 0}, None)


def test_a_repeated_word_teaches_the_voice_and_a_crowded_one_does_not(host):
    shout(host, (20, {host.winning: 0.9}), (80, {}))
    assert host.last("prompt")["text"] == "Who was first, Ana or Ben?"
    host.say("Ben")
    assert (host.cards["Ben"], host.memory.regulars["Ben"].voices) == (1, (voice(40),))
    muddle(host)
    host.say("Mia")
    host.say(host.winning, voice=voice(75))
    assert (host.cards["Mia"], len(host.memory.regulars["Mia"].voices)) == (1, 2)


def mumble(host, words):
    heard = Heard(tuple(Hypothesis(*each) for each in words.items()))
    host.send(events.Utterance(host.begin(), host.now, heard))


def test_a_word_that_stays_unclear_is_asked_for_twice_at_most(host):
    for _ in range(4):
        mumble(host, {host.losing: 0.45, host.winning: 0.5})
        host.say(*["no"] * (host.asking == "confirm"))
    kinds = "".join(event["kind"][0] for event in host.of("prompt"))
    assert "a" in kinds
    assert "aaa" not in kinds
    assert sum(host.cards.values()) == 0


def test_scraps_of_talk_that_sound_a_little_like_many_answers_draw_no_question(host):
    scraps = dict.fromkeys(("goat", "horse", "lion", "pig", "duck"), 0.03)
    shout(host, (0, scraps), (40, scraps))
    assert host.of("prompt") == host.of("verdict") == []


def test_when_everyone_repeats_a_miss_the_round_ends(host):
    losing = host.losing
    muddle(host)
    for player in VOICES:
        host.say(player, losing)
    assert (len(host.of("score")), host.asking, sum(host.cards.values())) == (1, None, 0)


@pytest.mark.parametrize("replies", [(), ("Ana",)])
def test_without_a_reply_the_race_goes_on(host, replies):
    muddle(host)
    host.say(*replies)
    host.wait(8.5)
    assert (host.asking, host.of("score")) == (None, [])
    host.say(host.winning, voice=voice(80))
    assert host.cards["Mia"] == 1


def test_people_who_only_talk_at_once_draw_no_question(host):
    shout(host, (0, {"did you see that": 0.6}), (40, {host.winning: 0.2}))
    assert host.of("prompt") == host.of("verdict") == []


def test_a_request_that_leads_a_crowd_is_obeyed(host):
    shout(host, (0, {"game master pause": 0.9}), (40, {host.winning: 0.9}))
    assert (host.asking, sum(host.cards.values())) == ("paused", 0)


def test_a_lone_voice_between_two_players_is_asked_about_by_name(host):
    host.say(host.winning, voice=voice(60))
    assert host.last("prompt")["text"] == "Ben or Mia?"


@pytest.mark.parametrize("live", [True, False])
def test_a_live_table_of_strangers_is_offered_a_round_of_shouts(live):
    host = Hosted(*VOICES)
    host.state = replace(host.state, venue=replace(host.state.venue, live=live))
    shout(host, (0, {host.winning: 0.95}), (40, {}))
    host.say("Ana")
    assert host.asking == ("offer" if live else None)
    if live:
        host.say("yes")
        for degrees in VOICES.values():
            host.say("one two three pick me", voice=voice(degrees))
        shout(host, (80, {host.winning: 0.95}), (40, {}))
        assert (host.cards, host.asking) == ({"Ana": 1, "Ben": 0, "Mia": 1}, None)
