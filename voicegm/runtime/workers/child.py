"""The inside of a worker process. Messages are pickles, on its original standard input and output.

Its original standard error carries tracebacks, and nothing else.
"""

import ctypes
import faulthandler
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO, NoReturn, TextIO

from voicegm.core.errors import UserError
from voicegm.runtime.workers.crash_log import describe

_PR_SET_PDEATHSIG = 1


@dataclass(frozen=True)
class Failed:
    """A worker's last message."""

    cause: str
    for_user: bool


class Link:
    """A job's end of the line to its parent. Only one thread may send."""

    def __init__(self, outgoing: BinaryIO) -> None:
        self._outgoing = outgoing
        self.inbox: queue.SimpleQueue[object] = queue.SimpleQueue()

    def send(self, message: object) -> None:
        self._outgoing.write(pickle.dumps(message))
        self._outgoing.flush()

    def receive(self, timeout: float | None = None) -> object:
        """None if nothing came in time."""
        try:
            return self.inbox.get(timeout=timeout)
        except queue.Empty:
            return None


Job = Callable[[Link], None]


def release_memory() -> None:
    """glibc would keep what a job's biggest task took, tens of megabytes, until the process ends."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def main() -> None:
    # Ctrl-C reaches the whole process group, and is for the parent to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":  # Even a job that is stuck in native code then dies with its parent.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    incoming, link = os.fdopen(os.dup(0), "rb"), Link(os.fdopen(os.dup(1), "wb"))
    traces = os.fdopen(os.dup(2), "w", encoding="utf-8")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):  # Libraries print, and Kaldi's warnings quote words.
        os.dup2(nowhere, stream)
    faulthandler.enable(traces)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, traces)
    threading.excepthook = lambda failure: _die(failure.exc_value or RuntimeError(), traces)
    try:
        sys.path[:] = pickle.load(incoming)
        job: Job = pickle.load(incoming)
        threading.Thread(target=_read, args=(incoming, link), daemon=True).start()
        job(link)
    except UserError as error:
        link.send(Failed(str(error), for_user=True))
    except Exception as error:
        print(describe(error), end="", file=traces, flush=True)
        link.send(Failed(f"{type(error).__name__}: {error}", for_user=False))
    finally:
        os._exit(1)  # An orderly exit would close audio streams, which can hang.


def _die(error: BaseException, traces: TextIO) -> NoReturn:
    """A job that has lost one of its threads would go on half working."""
    print(describe(error), end="", file=traces, flush=True)
    os._exit(1)


def _read(incoming: BinaryIO, link: Link) -> None:
    try:
        while True:
            link.inbox.put(pickle.load(incoming))
    finally:  # The parent has gone.
        os._exit(1)
