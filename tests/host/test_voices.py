"""A player is named only when voice and seat leave no doubt."""

import math
from dataclasses import replace

from voicegm.core.speech import Voice
from voicegm.host.floor.voices import MOST_PRINTS, chances, enrol, identify, unseated

LEFT, RIGHT = (1.0, 0.0), (0.0, 1.0)


def voice(degrees, seat=(), seconds=2.0):
    """Voices some tens of degrees apart are about as alike as real ones."""
    return Voice((math.cos(math.radians(degrees)), math.sin(math.radians(degrees))), seat, seconds)


TABLE = {"Ana": (voice(0),), "Ben": (voice(40),)}
SEATED = {"Ana": (voice(0, LEFT),), "Ben": (voice(40, RIGHT),)}


def test_a_clear_match_is_named():
    assert [identify(voice(degrees), TABLE) for degrees in (5, 38)] == ["Ana", "Ben"]


def test_a_voice_between_two_players_is_not():
    assert identify(voice(19), TABLE) is None


def test_a_stranger_is_not_taken_for_the_nearest_player():
    assert identify(voice(-60), TABLE) is None


def test_nobody_is_named_while_a_player_has_no_print():
    assert identify(voice(0), {**TABLE, "Mia": ()}) is None
    assert identify(voice(0), {}) is None


def test_short_prints_need_a_clearer_match():
    brief = {"Ana": (voice(0),), "Ben": (voice(40, seconds=0.3),)}
    assert identify(voice(16), TABLE) == "Ana"
    assert identify(voice(16), brief) is None


def test_the_timbre_settles_what_the_embedding_cannot_but_older_prints_have_none():
    coloured = {"Ana": (replace(voice(0), timbre=LEFT),), "Ben": (replace(voice(40), timbre=RIGHT),)}
    assert identify(replace(voice(19), timbre=RIGHT), coloured) == "Ben"
    assert identify(replace(voice(5), timbre=RIGHT), {**coloured, "Ana": TABLE["Ana"]}) == "Ana"


def test_two_voices_at_once_are_two_players():
    first, second = chances([voice(0), voice(18)], TABLE)
    assert min(first["Ana"], second["Ben"]) > 0.95


def test_the_seat_settles_what_the_voice_cannot():
    assert identify(voice(19, RIGHT), SEATED) == "Ben"


def test_the_seat_alone_serves_without_the_speaker_model():
    table = {"Ana": (Voice((), LEFT, 2.0),), "Ben": (Voice((), RIGHT, 2.0),)}
    assert identify(Voice((), LEFT, 0.5), table) == "Ana"


def test_a_player_in_another_seat_is_not_taken_for_its_owner():
    assert identify(voice(10, RIGHT), SEATED) is None


def test_prints_from_another_microphone_or_model_are_passed_over():
    assert identify(voice(0, (0.0, 1.0, 0.0)), SEATED) == "Ana"
    assert identify(Voice((1.0, 0.0, 0.0), (), 1.0), TABLE) is None


def test_prints_are_rounded_and_the_oldest_give_way():
    prints = ()
    for degrees in range(MOST_PRINTS + 30):
        prints = enrol(prints, voice(degrees))
    assert len(prints) == MOST_PRINTS
    assert prints[0] == Voice((0.866, 0.5), (), 2.0)
    assert enrol(prints, Voice()) == prints


def test_seats_are_forgotten_between_sittings():
    assert unseated((voice(0, LEFT), Voice((), LEFT, 1.0))) == (voice(0),)
