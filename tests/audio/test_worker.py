import os
import queue
import signal
import subprocess
import sys

import psutil
import pytest

from tests.audio import jobs
from voicegm.core.effects import Listen
from voicegm.core.events import Onset, Recovered, Trouble, Utterance
from voicegm.core.speech import Expectation, Heard
from voicegm.runtime.health import Health
from voicegm.runtime.workers import recogniser
from voicegm.runtime.workers.supervisor import Worker, WorkerLost

SOON = 30


@pytest.mark.skipif(os.name != "posix", reason="on Windows, os.kill ends a process whatever the signal")
def test_a_worker_ignores_ctrl_c_and_keeps_the_terminal_clean(capfd):
    with Worker(jobs.echo, "echo") as worker:
        worker.send("one")
        pid, message = worker.receive(SOON)
        os.kill(pid, signal.SIGINT)
        worker.send("two")
        assert (message, worker.receive(SOON)) == ("one", (pid, "two"))
    assert not psutil.pid_exists(pid)
    assert capfd.readouterr() == ("", "")


def test_a_hung_worker_blocks_neither_sending_nor_closing():
    with Worker(jobs.hang, "hang") as worker:
        pid = worker.receive(SOON)
        worker.send(bytes(5_000_000))
        with pytest.raises(WorkerLost, match="stopped responding"):
            worker.receive(0.05)
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize(
    ("job", "cause"), [(jobs.abort, "it crashed"), (jobs.refuse, "The model is missing.")]
)
def test_a_lost_worker_gives_its_cause(job, cause):
    with Worker(job, "lost") as worker, pytest.raises(WorkerLost, match=cause) as lost:
        worker.receive(SOON)
    assert lost.value.for_user == (job is jobs.refuse)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can end a stuck process with its parent")
def test_a_hung_worker_dies_when_its_parent_is_killed(pytestconfig):
    script = (
        "from tests.audio import jobs; from voicegm.runtime.workers.supervisor import Worker\n"
        "print(Worker(jobs.hang, 'hang').receive(30), flush=True); input()"
    )
    command = [sys.executable, "-c", script]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=pytestconfig.rootpath) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    _, alive = psutil.wait_procs([child], timeout=3)
    assert not alive or child.status() == psutil.STATUS_ZOMBIE


def test_every_onset_gets_one_utterance_and_a_fresh_id_however_often_the_recogniser_dies(monkeypatch):
    monkeypatch.setattr(recogniser, "serve_hearing", jobs.half_hearing)
    events = queue.SimpleQueue()
    listening = recogniser.Recogniser(
        None, lambda: 7.0, events.put, Health(events.put), lambda level: None, None
    )
    listening.start()
    listening.wait_ready()
    listening.expect(Listen(42, Expectation("answer")))
    posted = [events.get(timeout=SOON) for _ in range(4)]
    listening.close()
    assert posted[::2] == [Onset(0, 7.0, 42), Onset(1, 7.0, 42)]
    assert posted[1::2] == [Utterance(0, 7.0, Heard()), Utterance(1, 7.0, Heard())]


def test_overlapping_faults_make_one_pause():
    events = []
    health = Health(events.append)
    health.clear("devices")
    health.fail("devices", "No microphone.")
    health.fail("recogniser", "No recogniser.")
    health.clear("devices")
    assert events == [Trouble("No microphone.", deaf=True)]
    health.clear("recogniser")
    health.clear("recogniser")
    assert events[1:] == [Recovered()]
