"""Forgetting reaches everything that is stored, and nothing writes the player back."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.store.sitting import Sitting, sit
from voicegm.core.events import Arranged, Onset
from voicegm.games.registry import GAMES
from voicegm.runtime.audio.saved_clips import Clips
from voicegm.store import clips, paths
from voicegm.store.memory import load_memory
from voicegm.store.settings import Settings
from voicegm.store.storage import Storage

FORMATS = Path(__file__).parents[1] / "formats"
SOUND = np.zeros(1600, np.float32)


def naming(home, name):
    word = re.compile(rf"\b{name}\b".encode(), re.IGNORECASE)
    return sorted(path.name for path in home.rglob("*") if path.is_file() and word.search(path.read_bytes()))


def forget(name):
    return Storage(GAMES, Settings()).forget(name)


@pytest.fixture
def released(home):
    (home / "games").mkdir()
    for number, sample in enumerate(sorted((FORMATS / "v1-ledger").glob("*.jsonl")), 1):
        shutil.copy(sample, home / f"games/{number:06}.jsonl")
    return Path(shutil.copy(FORMATS / "v1-ledger/memory.json", home))


@pytest.mark.parametrize("name", ["Mia", "MIA", "mia"])
def test_she_goes_from_memory_saves_and_their_damaged_copies(home, released, name):
    before = load_memory()
    (home / "memory.damaged-1.json").write_bytes(released.read_bytes()[:-9])
    (home / "memory.damaged-2.json").write_bytes(b'{"regulars":{"Amias":')
    (home / "games/000009.jsonl").write_bytes(b"?" + (home / "games/000001.jsonl").read_bytes())
    paths.lines_dir().mkdir(parents=True)
    (paths.lines_dir() / "a.flac").write_bytes(b"Card to Mia")
    assert forget(name).error == ""
    assert naming(home, "Mia") == []
    assert load_memory() == before.without({"Mia"})
    assert (home / "memory.damaged-2.json").exists()


@pytest.mark.parametrize("game", GAMES)
def test_the_others_game_goes_on_with_a_guest_who_is_never_remembered(home, released, game):
    forget("Mia")
    table = Sitting(game, "--resume")
    assert table.score.get("cards") in (None, {"Ana": 3, "Mystery Guest": 1, "Raj": 0})
    table.type("undo", "undo", "pass", "pass").close()
    assert "damaged" not in table.said
    assert naming(home, "Mia") == []
    assert "memory.json" not in naming(home, "Guest")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_game_in_play_keeps_her_seat_and_never_writes_her_back(home, game, elsewhere):
    table = sit(game, "Ana,Ben,Mia", "--option", "little:Mia=true").win("Mia", "Ana")
    assert naming(home, "Mia") == ["000001.jsonl", "memory.json"]
    assert (forget if elsewhere else table.storage.forget)("mia").error == ""
    assert naming(home, "Mia") == []
    table.win("Mia").type("undo", "undo").win("Mia", "Ben").close()
    assert naming(home, "Mia") == []
    assert "Mia" in table.session.state.table.players
    assert len(list(home.glob("games/*.jsonl"))) == 1


def test_a_game_that_was_offered_before_she_was_forgotten_stays_one_game(home):
    sit().win("Mia").close()
    journal = Storage(GAMES, Settings()).journal
    [saved] = journal.to_offer().saves
    forget("Mia")
    journal.save(*saved)
    assert naming(home, "Mia") == []
    assert len(list(home.glob("games/*.jsonl"))) == 1


def test_someone_of_her_name_can_be_a_regular_on_another_day(home):
    forget("Mia")
    sit().win("Mia").close()
    assert "Mia" in load_memory().last_players


@pytest.mark.parametrize("name", ["host", "open", "round"])
def test_a_name_that_the_game_uses_too_does_not_spoil_it(name):
    sit("whatwhat", f"Ana,{name}").win("Ana", name).close()
    forget(name)
    assert Sitting("--resume").win("Ana").score == {"cards": {"Ana": 2, "Mystery Guest": 1}}


def test_a_disk_that_refuses_is_reported_and_she_goes_when_it_is_mended(home, failing_sync):
    table = sit().win("Mia")
    failing_sync(True)
    error = table.storage.forget("Mia").error
    assert "my memory and the saved games" in error and "No space left" in error
    failing_sync(False)
    table.win("Ana").close()
    table.storage.remember(table.session.state.memory)
    assert naming(home, "Mia") == []


def test_a_later_releases_save_is_left_and_reported(home):
    (home / "games").mkdir()
    (home / "games/000001.jsonl").write_text('{"version": 2, "who": "Mia"}\n')
    assert "version 2" in forget("Mia").error
    assert forget("Ben").error == ""


def test_her_clips_go_from_any_folder_and_those_of_nobody_are_offered(home, tmp_path):
    folder = tmp_path / "mine"
    shutil.copytree(FORMATS / "v1/clips", paths.clips_dir())
    for speaker in ("Mia", "Ana", None):
        clips.keep(folder, SOUND, {"game": "whatwhat", "players": ["Ana", "Mia"], "speaker": speaker})
    (folder / "song.flac").touch()
    assert forget("MIA").unnamed_clips == 2
    assert naming(tmp_path, "Mia") == []
    assert forget(None).unnamed_clips == 0
    assert sorted(path.name for path in tmp_path.rglob("*.flac")) == ["00002.flac", "song.flac"]
    assert json.loads((folder / "cases.jsonl").read_text())["speaker"] == "Ana"


def test_a_new_clip_names_its_speaker_unless_she_has_been_forgotten(home):
    table = sit()
    session, kept = table.session, Clips(table.session, paths.clips_dir())
    table.storage.forget("Mia")
    for id, speaker in enumerate(["Ana", "Mia", "Ben", "Mia"]):
        kept.notice(Onset(id, 0.0, session.state.listening.focuses[-1].id))
        steps = [lambda: kept.keep(id, SOUND), lambda: session.on_attribute(id, speaker)]  # noqa: B023
        for step in steps if id < 2 else reversed(steps):
            step()
    cases = [json.loads(line) for line in (paths.clips_dir() / "cases.jsonl").read_text().splitlines()]
    assert [(case["speaker"], case["players"]) for case in cases] == [
        (n, ["Ana", "Ben"]) for n in ("Ana", "Ben")
    ]
    assert len(list(paths.clips_dir().glob("*.flac"))) == 2


@pytest.mark.parametrize("by_setting", [True, False])
def test_voice_prints_can_be_stopped(home, released, by_setting):
    learnt = load_memory()
    if by_setting:
        (home / "settings.toml").write_text("remember_voices = false")
    table = sit()
    assert by_setting is not (b"embedding" in released.read_bytes())
    table.storage.remember(replace(learnt, keep_voices=by_setting))
    assert b"embedding" not in released.read_bytes()
    assert load_memory().regulars["Ben"].wins == 1


@pytest.mark.parametrize("then", [("undo", "undo"), ("quit", "yes")])
def test_forgetting_by_voice_reaches_the_disk(home, then):
    table = sit().win("Mia", "Ana").type("forget mia")
    assert naming(home, "Mia") != []
    table.type("yes", *then).close()
    assert naming(home, "Mia") == []


def test_once_the_host_has_slept_her_name_can_be_remembered_anew(home):
    table = Sitting(shelf=True)
    for forgetting in (True, False):
        table.session.handle(Arranged("whatwhat", ("Ana", "Mia"), {}))
        table.win("Mia").type(*["forget Mia", "yes"] * forgetting, "quit", "yes")
        assert ("memory.json" in naming(home, "Mia")) is not forgetting
