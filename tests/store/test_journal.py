import contextlib
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

import pytest

from tests.store.sitting import Sitting, sit
from voicegm.core.errors import UserError
from voicegm.core.memory import LedgerEntry, Opened, Snapshot
from voicegm.core.moves import Attempt, Setup
from voicegm.core.verdict import Verdict
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.deck import Card, Deck, Question
from voicegm.store import journal, journal_file, saved_games

DECK = Deck((Card("Zoo", "A cow.", (Question("Who?", "animal", ("cow",)),)),), {"pet": ("cat",)})
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and file modes")


class Rules:
    """A game whose state is its score."""

    def start(self, setup):
        return {"Ana": 0}, ()

    def step(self, state, move):
        return state, ()

    def rewind(self, earlier, later):
        return earlier

    def score(self, state):
        return state

    check = round = view = opening = score


ANY_STATE = {"whatwhat": replace(GAMES["whatwhat"], options=(), state_type=dict, rules=lambda deck: Rules())}


class Journal(journal.Journal):
    def __init__(self):
        super().__init__(ANY_STATE)

    def unfinished(self):
        return next(iter(self.to_resume().saves), None)


def game(seed=1):
    return Opened("whatwhat", seed, DECK)


def score(cards, over=False):
    return Snapshot(Setup(("Ana", "Zoë"), {"cards": 5}, 1), {"Ana": cards}, over=over)


def play(opened, *snapshots):
    with contextlib.closing(Journal()) as saves:
        for snapshot in snapshots:
            saves.save(opened, snapshot)


def files(home):
    return sorted((home / "games").glob("*.jsonl"))


@contextlib.contextmanager
def disk_full_at(size):
    """The system writes what fits and then refuses, as a full disk does."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_everything_in_a_snapshot_comes_back():
    assert Journal().unfinished() is None
    ruling = LedgerEntry(
        {"Ana": 0}, 4.5, Attempt(Verdict("accept", "a cow", "it is a cow"), "Ana"), setup=score(0).setup
    )
    snapshot = replace(score(1), history=(ruling,), series=MappingProxyType({"Zoë": 2}))
    play(game(), score(0), snapshot)
    assert Journal().unfinished() == (game(), snapshot)


def test_a_finished_game_is_not_offered_until_its_end_is_undone():
    saves, opened = Journal(), game()
    saves.save(opened, score(5, over=True))
    assert saves.unfinished() is None
    saves.save(opened, score(4))
    assert saves.unfinished() == (opened, score(4))


def test_resuming_continues_the_same_file(home):
    play(game(), score(1))
    saves = Journal()
    opened, _ = saves.unfinished()
    saves.save(opened, score(5, over=True))
    saves.close()
    assert len(files(home)) == 1
    assert Journal().unfinished() is None


def test_a_new_game_with_the_same_seed_leaves_the_declined_one_alone():
    play(game(), score(3))
    saves = Journal()
    saves.unfinished()
    saves.save(game(), score(5, over=True))
    assert saves.unfinished() == (game(), score(3))


def test_a_cut_at_any_byte_of_the_last_line_keeps_the_score_and_play_goes_on(home):
    play(game(), score(1), score(2))
    [path] = files(home)
    whole = path.read_bytes()
    for size in range(whole.rindex(b"\n", 0, -1), len(whole), 7):
        path.write_bytes(whole[:size])
        with contextlib.closing(Journal()) as saves:
            opened, snapshot = saves.unfinished()
            assert snapshot == score(2 if size == len(whole) - 1 else 1)
            saves.save(opened, score(3))
        assert Journal().unfinished() == (game(), score(3))


@pytest.mark.parametrize(
    "tail", [bytes(4096), b"\xff\xfe\x80 noise\n", b'{"other": 1}\n\n', b"[" * 5000], ids=len
)
def test_garbage_at_the_end_is_passed_over_and_then_removed(home, tail):
    play(game(), score(2))
    [path] = files(home)
    path.write_bytes(path.read_bytes() + tail)
    saves = Journal()
    opened, snapshot = saves.unfinished()
    assert snapshot == score(2)
    saves.save(opened, score(3))
    assert tail not in path.read_bytes()
    assert saves.unfinished() == (game(), score(3))


def test_a_ruined_journal_is_named_and_does_not_hide_an_older_one(home):
    play(game(1), score(1))
    play(game(2), score(2))
    files(home)[-1].write_bytes(bytes(100))
    assert Journal().unfinished() == (game(1), score(1))
    assert "000002.jsonl is damaged" in Journal().to_resume().notices[0]


@posix_only
@pytest.mark.parametrize("room", [0, 1, 60])
def test_a_disk_that_fills_in_mid_line_loses_nothing(home, room):
    saves, opened = Journal(), game()
    saves.save(opened, score(1))
    [path] = files(home)
    with pytest.raises(UserError, match="Could not save the game"), disk_full_at(path.stat().st_size + room):
        saves.save(opened, score(2))
    assert saves.unfinished()[1] == score(1)
    saves.save(opened, score(3))
    assert saves.unfinished()[1] == score(3)
    assert saves.to_resume().notices == ()


def test_a_failed_start_keeps_the_game_before_and_can_be_made_again(home, failing_sync):
    saves, second = Journal(), game(2)
    saves.save(game(1), score(4))
    failing_sync(True)
    with pytest.raises(UserError, match="No space left"):
        saves.save(second, score(0))
    assert Journal().unfinished() == (game(1), score(4))
    failing_sync(False)
    saves.save(second, score(1))
    assert saves.unfinished() == (second, score(1))
    assert not list(home.rglob("*.tmp"))


def test_undo_after_a_failed_sync_is_saved(failing_sync):
    saves, opened = Journal(), game()
    saves.save(opened, score(1))
    failing_sync(True)
    with pytest.raises(UserError):
        saves.save(opened, score(2))
    failing_sync(False)
    saves.save(opened, score(1))
    assert saves.unfinished()[1] == score(1)


def test_a_journal_deleted_in_mid_game_is_written_again(home):
    saves, opened = Journal(), game()
    saves.save(opened, score(1))
    files(home)[0].unlink()
    saves.save(opened, score(2))
    assert saves.unfinished() == (opened, score(2))


def test_a_second_process_plays_beside_the_first_and_gets_its_game_only_when_it_is_killed():
    script = (
        "from tests.store.test_journal import *\n"
        "saves = Journal(); saves.save(game(1), score(3)); print(flush=True); sys.stdin.read()"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root
    ) as first:
        first.stdout.readline()
        assert Journal().unfinished() is None
        play(game(2), score(5, over=True))
        first.kill()
    assert Journal().unfinished() == (game(1), score(3))


@pytest.mark.parametrize("first_has_left", [False, True])
def test_two_that_resume_one_game_get_a_file_each(home, first_has_left):
    play(game(), score(1))
    first, second = Journal(), Journal()
    offers = first.unfinished(), second.unfinished()
    first.save(offers[0][0], score(2))
    if first_has_left:
        first.close()
    before = files(home)[0].read_bytes()
    second.save(offers[1][0], score(4))
    assert files(home)[0].read_bytes() == before
    assert second.unfinished()[1] == score(4)


def test_a_later_format_is_refused_and_never_touched(home, monkeypatch):
    monkeypatch.setattr(saved_games, "KEPT_GAMES", 1)
    (home / "games").mkdir()
    (later := home / "games/000001.jsonl").write_text('{"version": 2, "unheard_of": true}\n')
    assert "format version 2" in Journal().to_resume().notices[0]
    for seed in range(4):
        play(game(seed), score(1))
    assert later.read_text() == '{"version": 2, "unheard_of": true}\n'


def test_old_games_are_pruned_but_not_one_in_play(home, monkeypatch):
    monkeypatch.setattr(saved_games, "KEPT_GAMES", 2)
    slow = Journal()
    slow.save(game(0), score(1))
    for seed in range(1, 6):
        play(game(seed), score(1))
    assert [int(path.stem) for path in files(home)] == [1, 4, 5, 6]
    assert len(list((home / "games").iterdir())) <= 8


def test_a_long_game_stays_small(home, monkeypatch):
    monkeypatch.setattr(journal_file, "MAX_BYTES", 1000)
    play(game(), *map(score, range(60)))
    assert files(home)[0].stat().st_size < 2000
    assert Journal().unfinished() == (game(), score(59))


@posix_only
def test_a_journal_is_private(home):
    play(game(), score(1))
    assert files(home)[0].stat().st_mode & 0o077 == 0


def test_starts_without_a_move_neither_prune_nor_hide_a_played_game(home, monkeypatch):
    monkeypatch.setattr(saved_games, "KEPT_GAMES", 3)
    for seed in range(3):
        play(game(seed), score(seed + 1))
    for seed in range(10):
        play(game(seed), score(0))
    assert [int(path.stem) for path in files(home)] == [1, 2, 3, 12, 13]
    assert Journal().to_offer().saves == Journal().to_resume().saves == ((game(2), score(3)),)


def test_a_game_left_for_one_that_was_finished_is_not_offered_but_is_kept_to_resume(monkeypatch):
    monkeypatch.setattr(saved_games, "KEPT_GAMES", 2)
    play(game(0), score(1))
    for seed in range(1, 6):
        play(game(seed), score(5, over=True))
    assert Journal().to_offer().saves == ()
    assert Journal().unfinished() == (game(0), score(1))


def test_a_game_that_was_put_away_goes_on_in_its_own_file(home):
    saves, first, second = Journal(), game(1), game(2)
    saves.save(first, score(1))
    saves.save(second, score(2))
    saves.save(first, score(5, over=True))
    saves.save(second, score(5, over=True))
    assert (len(files(home)), saves.unfinished()) == (2, None)


def test_each_games_latest_is_within_reach():
    sit("whatwhat").win("Ben").close()
    sit("wherewolf").win("Ana").close()
    sit("whatwhat", seed=2).close()
    offered = journal.Journal(GAMES).to_offer().saves
    assert [(opened.game, opened.seed) for opened, _ in offered] == [("wherewolf", 1), ("whatwhat", 1)]
    assert Sitting("whatwhat", "--resume").score == {"cards": {"Ana": 0, "Ben": 1, "Mia": 0}}


def test_resuming_says_that_a_named_deck_is_not_this_games():
    sit().win("Ben").close()
    deck = Path(__file__).parents[1] / "formats/v1/deck.txt"
    assert "goes on with its own cards" in Sitting("--resume", "--deck", deck).said
