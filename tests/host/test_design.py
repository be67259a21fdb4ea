"""The host is a pure reducer, whose phase is a type."""

import pytest

from tests.support.hosted import Hosted
from voicegm.core.events import Typed
from voicegm.host import reducer
from voicegm.host.state import Asleep, Leaving, Lobby, Over, Playing


@pytest.mark.parametrize("words", ["cat", "drop Ben", "pause"])
def test_equal_play_gives_an_equal_state(words):
    first, second = Hosted("Ana", "Ben"), Hosted("Ana", "Ben")
    for table in (first, second):
        table.say(table.winning if words == "cat" else words)
    assert first.asking
    assert first.state == second.state


def test_a_step_leaves_the_earlier_state_as_it_was():
    table, untouched = Hosted("Ana", "Ben"), Hosted("Ana", "Ben")
    after, _ = reducer.step(table.state, Typed(table.winning, "Ana"), 0.0)
    assert table.state == untouched.state != after


@pytest.mark.parametrize(("shelf", "last"), [(True, Asleep), (False, Leaving)])
def test_an_evening_passes_through_every_phase(shelf, last):
    table, phases = Hosted(game=None, shelf=shelf), []
    table.type(*["hey game master"] * shelf)
    for words in ("what what", "Ana", "that's everyone", "play to one", "no", None, "no"):
        table.type(words or table.winning)
        phases.append(type(table.state.phase))
    assert list(dict.fromkeys(phases)) == [Lobby, Playing, Over, last]
