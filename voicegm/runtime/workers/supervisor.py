"""Child processes for work that can hang or crash, and the threads that keep them running."""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod
from typing import IO, Self

from voicegm.runtime.workers import crash_log
from voicegm.runtime.workers.child import Failed, Job

EXIT_SECONDS = 1.0
TRACE_SECONDS = 0.2
"""How long a hung worker is given to say where it is stuck."""
RESTART_PAUSES = (0.0, 0.5, 1.0, 2.0, 4.0)
"""The pause before each restart in a row. The last one repeats."""
STEADY_SECONDS = 30.0
"""A worker that lived this long starts the pauses afresh."""
_COMMAND = (sys.executable, "-P", "-c", "from voicegm.runtime.workers.child import main; main()")
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
"""numpy's thread pool would spin on the other core after every small product."""


class WorkerLost(Exception):
    """It crashed, hung or gave up."""

    def __init__(self, cause: str, for_user: bool = False) -> None:
        super().__init__(cause)
        self.for_user = for_user


class Worker:
    """One process, running one job. On Linux it also ends with the thread that made it."""

    def __init__(self, job: Job, name: str) -> None:
        """The name only labels the process, its threads and its entries in the crash log."""
        self._name = name
        self._trace = b""
        self._hung = False
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._closed = False
        self.send(sys.path)
        self.send(job)
        try:
            self._process = subprocess.Popen(
                [*_COMMAND, name],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | _ONE_THREAD,
            )
        except OSError as error:
            raise WorkerLost(f"it could not be started: {error.strerror}") from error
        for target, pipe in ((self._write, self._process.stdin), (self._read, self._process.stdout)):
            threading.Thread(target=target, args=(pipe,), name=f"{name} pipe", daemon=True).start()
        self._tracer = threading.Thread(target=self._read_trace, args=(self._process.stderr,), daemon=True)
        self._tracer.start()

    def send(self, message: object) -> None:
        """Never blocks, whatever state the process is in."""
        if not self._closed:
            self._outbox.put(pickle.dumps(message))

    def receive(self, timeout: float | None) -> object:
        try:
            message = self._inbox.get(timeout=timeout)
        except queue.Empty:
            self._hung = True
            raise WorkerLost("it stopped responding") from None
        if isinstance(message, Failed):
            raise WorkerLost(message.cause, message.for_user)
        return message

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        """A worker holds nothing that needs saving, so it is simply killed."""
        self._closed = True
        self._process.kill()
        self._outbox.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: object, __: object) -> None:
        lost = not error.for_user if isinstance(error, WorkerLost) else not self.alive
        if lost and not self._closed:
            self._log_loss()
        self.close()

    def _log_loss(self) -> None:
        if self._hung and sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(TRACE_SECONDS)
        self.close()
        self._tracer.join(TRACE_SECONDS)
        fate = "hung" if self._hung else f"ended with status {self._process.returncode}"
        crash_log.record(self._name, fate, self._trace)

    def _read_trace(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            for line in pipe:
                self._trace = (self._trace + line)[-crash_log.ENTRY_BYTES :]

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while (data := self._outbox.get()) is not None:
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                self._inbox.put(pickle.load(pipe))
        self._inbox.put(Failed("it crashed", for_user=False))


class Supervisor(ABC):
    """Runs a worker from a thread of its own, and replaces it whenever it is lost."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._worker: Worker | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if worker := self._worker:
            worker.close()
        if self._thread.is_alive():
            self._thread.join(EXIT_SECONDS)

    @abstractmethod
    def _job(self) -> Job: ...

    @abstractmethod
    def _attend(self, worker: Worker) -> None:
        """Deal with the worker until it is lost. Returning asks for a fresh one at once."""

    @abstractmethod
    def _lost(self, error: WorkerLost) -> None: ...

    def _run(self) -> None:
        failures = 0
        while not self._closed.is_set():
            began = time.perf_counter()
            try:
                with Worker(self._job(), self._name) as self._worker:
                    if not self._closed.is_set():
                        self._attend(self._worker)
            except WorkerLost as error:
                if self._closed.is_set():
                    return
                self._lost(error)
                failures = 0 if time.perf_counter() - began > STEADY_SECONDS else failures
                self._closed.wait(RESTART_PAUSES[min(failures, len(RESTART_PAUSES) - 1)])
                failures += 1
