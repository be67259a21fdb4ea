"""Whatever becomes of standard output or of the events' reader, there is no freeze and no traceback."""

import contextlib
import json
import os
import signal
import subprocess
import sys

import pytest

from tests.support.typist import COMMAND
from voicegm.runtime import outlet
from voicegm.runtime.event_log import EventLog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses named pipes and /dev/full")
PLAY = (*COMMAND, "play", "whatwhat", "--text", "--players", "Ana,Ben")


@pytest.fixture
def fifo(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path))
    os.mkfifo(tmp_path / "fifo")
    return tmp_path / "fifo"


@contextlib.contextmanager
def clogged(fifo):
    """Full, and held open by a reader that never reads."""
    descriptor = os.open(fifo, os.O_RDWR | os.O_NONBLOCK)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(descriptor, b"x")
    yield
    os.close(descriptor)


@pytest.mark.parametrize(
    ("stop", "reader"), [(signal.SIGINT, clogged), (signal.SIGTERM, contextlib.nullcontext)]
)
def test_a_game_whose_events_nobody_reads_goes_on_and_can_be_stopped(fifo, stop, reader):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with reader(fifo), subprocess.Popen([*PLAY, "--events", fifo], text=True, **pipes) as game:
        assert game.stdout.readline()
        game.send_signal(stop)
        assert game.wait(30) == 0
        assert "nothing is reading it" in game.stderr.read()


def test_a_game_whose_output_nobody_reads_goes_on_and_can_be_stopped(fifo):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with (
        clogged(fifo),
        fifo.open("w") as output,
        subprocess.Popen([*PLAY, "--events", "/dev/stderr"], stdout=output, **pipes) as game,
    ):
        assert any('"question"' in line for line in game.stderr)
        game.terminate()
        game.wait(30)
        assert "standard output: nothing is reading it" in game.stderr.read()


def test_a_late_reader_misses_no_event(fifo):
    log = EventLog(fifo)
    for number in range(100):
        log.write("say", {"number": number})
    with fifo.open() as reader:
        log.close()
        assert [json.loads(line)["number"] for line in reader] == list(range(100))


def test_the_backlog_is_bounded_and_its_loss_is_named_once(fifo, monkeypatch, capsys):
    monkeypatch.setattr(outlet, "BACKLOG_LINES", 10)
    log = EventLog(fifo)
    for _ in range(100):
        log.write("say", {})
    with fifo.open() as reader:
        log.close()
        assert len(reader.readlines()) == 10
    assert capsys.readouterr().err.count("nothing is reading it") == 1


@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space left"), (">&-", "it is closed")])
@pytest.mark.parametrize("command", [PLAY, (*COMMAND, "--help")], ids=["play", "help"])
def test_a_full_or_closed_output_is_named(fifo, command, redirection, cause):
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", *command]
    done = subprocess.run(shell, input="", capture_output=True, text=True)
    assert done.returncode == 1
    assert f"voicegm: Cannot write to standard output: {cause}" in done.stderr
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
