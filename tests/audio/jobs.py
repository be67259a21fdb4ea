"""Jobs for workers, which import them by name."""

import ctypes
import os
import time

import numpy as np

from voicegm.core.errors import UserError
from voicegm.core.events import Onset
from voicegm.runtime.ears import Expect, Report


def echo(link):
    print("a library prints", flush=True)
    while True:
        link.send((os.getpid(), link.receive()))


def hang(link):
    link.send(os.getpid())
    ctypes.PyDLL(None).sleep(600)  # Holds the interpreter's lock, as stuck native code does.


def abort(link):
    os._exit(3)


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
    link.send(Report([Onset(first_id, 0.0, message.listen.id)]))
