"""Jobs for workers, which import them by name."""

import ctypes
import os
import sys
import threading
import time

import numpy as np

from voicegm.core.errors import UserError
from voicegm.core.events import Onset
from voicegm.runtime.workers.recogniser import Expect, Report


def echo(link):
    print("a library prints", flush=True)
    while True:
        link.send((os.getpid(), link.receive()))


def hang(link):
    link.send(os.getpid())
    # Either call holds the interpreter's lock, as stuck native code does.
    ctypes.PyDLL("kernel32").Sleep(600_000) if sys.platform == "win32" else ctypes.PyDLL(None).sleep(600)


def abort(link):
    os._exit(3)


def stumble(link):
    words = link.receive()
    print(words, file=sys.stderr, flush=True)
    try:
        {}[words]
    except KeyError as error:
        raise ValueError(words) from error


def stumble_in_a_thread(link):
    threading.Thread(target=stumble, args=(link,)).start()
    time.sleep(600)


def fault(link):
    link.receive()
    os.abort()


def refuse(link):
    raise UserError("The model is missing.")


def voices(cast, link):
    """A line's sound is as long as its text. Piper hangs on "Hang." and every voice crashes on "Crash."."""
    link.send("ready")
    while words := link.receive():
        if words.text == "Crash.":
            abort(link)
        if words.text == "Hang." and cast:
            time.sleep(600)
        link.send(np.full(len(words.text), 0.1, np.float32))


def half_hearing(files, first_id, keep_clips, link):
    """Reports an onset under the expectation that it is given, and dies before the utterance."""
    link.send(Report())
    message = link.receive()
    assert isinstance(message, Expect)
    link.send(Report([Onset(first_id, message.since, message.listen.id)]))
