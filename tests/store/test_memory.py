import json
import os
from dataclasses import replace

import numpy as np
import pytest

from voicegm.core.errors import UserError
from voicegm.core.memory import Memory, Regular
from voicegm.core.speech import Voice
from voicegm.store.memory import load_memory, memory_path, save_memory

ANA = Regular(3, 1, (Voice((0.25, -0.5), (), 1.5),))
MEMORY = Memory({"Ana": ANA, "Ben": Regular(3, 2)}, ("Ana", "Ben"), {"animal": {"quokka": True}}, rate=1.2)


def another_instance_writes(change):
    stored = json.loads(memory_path().read_text())
    change(stored)
    memory_path().write_text(json.dumps(stored))


def test_memory_comes_back_from_a_private_file():
    assert load_memory() == Memory()
    save_memory(MEMORY)
    assert load_memory() == MEMORY
    assert os.name != "posix" or memory_path().stat().st_mode & 0o077 == 0


def test_a_forgotten_voice_is_gone_from_the_disk(home):
    save_memory(MEMORY)
    save_memory(replace(MEMORY, regulars={"Ben": Regular(3, 2)}))
    assert list(load_memory().regulars) == ["Ben"]
    assert not any(b"0.25" in path.read_bytes() for path in home.iterdir())


def test_wins_at_two_tables_add_up():
    save_memory(MEMORY)
    another_instance_writes(lambda stored: stored["regulars"]["Ana"].update(games=4, wins=2))
    for games in (4, 5):
        save_memory(replace(MEMORY, regulars={**MEMORY.regulars, "Ana": replace(ANA, games=games)}))
    assert load_memory().regulars["Ana"] == replace(ANA, games=6, wins=2)


def test_a_running_host_does_not_bring_back_what_a_command_forgot():
    save_memory(MEMORY)
    another_instance_writes(lambda stored: stored.update(rulings={}))
    save_memory(replace(MEMORY, rulings={"animal": {"quokka": True, "yeti": False}}))
    assert load_memory().rulings == {"animal": {"yeti": False}}


def test_a_field_from_a_later_release_is_kept():
    save_memory(MEMORY)
    another_instance_writes(lambda stored: stored.update(streaks=[1]))
    save_memory(replace(load_memory(), rate=0.8))
    assert json.loads(memory_path().read_text())["streaks"] == [1]


@pytest.mark.parametrize("damage", [b"", bytes(64), b'{"version": 1, "regulars": 7}', b'{"version": 1, "ra'])
def test_a_damaged_file_is_set_aside_and_named(home, caplog, damage):
    for number in (1, 2):
        memory_path().write_bytes(damage)
        assert load_memory() == Memory()
        assert (home / f"memory.damaged-{number}.json").read_bytes() == damage
        assert f"memory.damaged-{number}.json" in caplog.text


def test_a_later_format_is_neither_read_nor_overwritten():
    memory_path().write_text('{"version": 2, "regulars": []}')
    for attempt in (load_memory, lambda: save_memory(MEMORY)):
        with pytest.raises(UserError, match="format version 2"):
            attempt()
    assert memory_path().read_text() == '{"version": 2, "regulars": []}'


def test_a_full_disk_keeps_the_old_file_and_the_win_is_saved_later(failing_sync):
    save_memory(MEMORY)
    after_a_win = replace(MEMORY, regulars={**MEMORY.regulars, "Ben": Regular(4, 3)})
    before = memory_path().read_bytes()
    failing_sync(True)
    with pytest.raises(UserError, match="No space left"):
        save_memory(after_a_win)
    assert memory_path().read_bytes() == before
    failing_sync(False)
    save_memory(after_a_win)
    assert load_memory() == after_a_win


def test_numpy_numbers_are_stored_and_a_print_of_nan_is_dropped():
    voices = (Voice((np.float32(0.5), np.float64(0.25))), Voice((float("nan"),)))
    save_memory(Memory({"Ana": Regular(voices=voices)}))
    assert load_memory().regulars["Ana"].voices == (Voice((0.5, 0.25)),)


def test_voices_stay_off_when_another_table_has_asked_for_that():
    save_memory(MEMORY)
    another_instance_writes(lambda stored: stored.update(keep_voices=False))
    save_memory(replace(MEMORY, regulars={"Ben": ANA}))
    assert load_memory().regulars["Ben"].voices == ()
