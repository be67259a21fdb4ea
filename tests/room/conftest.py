import pytest

from tests.support.racing import write_deck
from tests.support.room import Room, missing_programs
from tests.support.sealed import SealedNetwork, why_impossible
from tests.support.table import Table


@pytest.fixture
def room():
    if missing := missing_programs():
        pytest.skip(f"the virtual room needs {', '.join(missing)}")
    with Room() as room:
        yield room


@pytest.fixture
def sealed():
    if reason := why_impossible():
        pytest.skip(reason)
    with SealedNetwork() as network:
        yield network


@pytest.fixture
def whatwhat(room, tmp_path):
    """Makes a `Table` for Ana, Ben and Kate, with a brisk host."""

    def table(*flags, **options):
        deck = write_deck(tmp_path / "deck.csv")
        play = ("play", "whatwhat", "--players", "Ana,Ben,Kate", "--deck", deck, *flags)
        return Table(room, tmp_path / "home", *play, settings="rate = 1.4", **options)

    return table
