"""A game outlives its sound server, its microphone and its workers."""

import time

import psutil
import pytest

from tests.support.racing import answer, fitting, settle

pytestmark = pytest.mark.room


def replaced(table, name, old):
    deadline = time.monotonic() + 30
    while table.worker(name) in (None, old):
        assert time.monotonic() < deadline, f"the {name} was not restarted"
        time.sleep(0.1)
    return not old.is_running()


def win_a_card(table):
    question = table.next("question")
    table.await_call()
    assert answer(table, "Ana", fitting(question)).get("verdict") == "accept", table.transcript()
    return settle(table, "Ana", fitting(question))["cards"]["Ana"]


def test_a_game_is_finished_whatever_breaks(whatwhat):
    with whatwhat("--seed", 5, "--option", "cards_to_win=3", "--option", "seconds=30") as table:
        assert win_a_card(table) == 1, table.transcript()

        table.room.stop()
        assert 'microphone "default"' in table.next("prompt", kind="paused")["text"]
        table.room.start()
        assert win_a_card(table) == 2, table.transcript()

        workers = {name: table.worker(name) for name in ("devices", "recogniser", "synthesiser")}
        for worker in workers.values():
            worker.kill()
        assert all(replaced(table, name, worker) for name, worker in workers.items())
        assert win_a_card(table) == 3, table.transcript()
        assert table.next("game_over")["winners"] == ["Ana"]

        children = psutil.Process(table.process.pid).children()
        children[0].suspend()
        table.process.kill()
        psutil.wait_procs(children, timeout=3)
        assert all(not child.is_running() or child.status() == psutil.STATUS_ZOMBIE for child in children)


def test_a_muted_microphone_is_named_and_hung_workers_are_replaced_on_whisper_alone(whatwhat):
    with whatwhat("--seed", 5, "--option", "seconds=30", vosk=False) as table:
        question = table.next("question")
        hung = {name: table.worker(name) for name in ("devices", "recogniser")}
        for worker in hung.values():
            worker.suspend()
        table.room.mute(True)
        assert '"default" is silent' in table.next("prompt", kind="paused")["text"]
        assert all(replaced(table, name, worker) for name, worker in hung.items())
        table.room.mute(False)
        table.next("say", text=question["text"])
        table.await_call()
        assert answer(table, "Ana", fitting(question)).get("verdict") == "accept", table.transcript()
    assert sum("Whisper alone" in event.get("text", "") for event in table.events) == 1
