import sys

import pytest

from tests.audio import jobs
from voicegm.runtime.workers import crash_log
from voicegm.runtime.workers.supervisor import Worker, WorkerLost

SOON = 30
PRIVATE = "what Ana said"


def lose(job):
    with pytest.raises(WorkerLost), Worker(job, "recogniser") as worker:
        worker.send(PRIVATE)
        worker.receive(SOON)
        worker.receive(0.05)


@pytest.mark.parametrize(
    ("job", "traces"),
    [
        (jobs.stumble, ["in stumble", "KeyError", "ValueError"]),
        (jobs.stumble_in_a_thread, ["in stumble", "ValueError"]),
        (jobs.fault, ["in fault", "Aborted"]),
        # Windows has no signal with which to ask a hung worker where it is.
        (jobs.hang, ["hung"] if sys.platform == "win32" else ["in hang", "hung"]),
    ],
)
def test_a_lost_worker_leaves_its_traceback_and_none_of_the_words_that_it_held(job, traces):
    lose(job)
    log = crash_log.log_path().read_text()
    assert [trace for trace in traces if trace not in log] == []
    assert PRIVATE not in log
    assert "The recogniser worker" in crash_log.last_crash()


def test_a_refusal_and_an_orderly_close_are_no_crashes():
    lose(jobs.refuse)
    with Worker(jobs.echo, "echo"):
        pass
    assert crash_log.last_crash() is None


def test_the_log_keeps_the_newest_whole_entries_within_its_size():
    for number in range(20):
        crash_log.record(f"number {number}", "hung", b"frame\n" * 2000)
    log = crash_log.log_path().read_bytes()
    assert crash_log.LOG_BYTES - crash_log.ENTRY_BYTES < len(log) <= crash_log.LOG_BYTES
    assert log.startswith(b"=== ") and "number 19" in crash_log.last_crash()
