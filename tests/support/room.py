"""A virtual room: a private PulseAudio whose microphone hears its loudspeaker and the players."""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from tests.support.players import speak
from voicegm.core.speech import SAMPLE_RATE

PROGRAMS = ("pulseaudio", "pactl", "paplay", "parec")
START_SECONDS = 20
QUIET = 0.002
_RAW = ("--raw", "--format=float32le", f"--rate={SAMPLE_RATE}")


def missing_programs():
    return [program for program in PROGRAMS if not shutil.which(program)]


class Room:
    """A process with `env` has the room as its default microphone and loudspeaker."""

    def __init__(self, rate=48_000, channels=1, delay=0.0):
        """With a `delay` in seconds, the loudspeaker is that late, as a wireless one is."""
        self._sink = f"module-null-sink rate={rate} channels={channels} norewinds=1 sink_name="
        self._delay = delay
        self._server = None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="room"))  # Short: a socket's path is limited.
        self.env = {"PULSE_SERVER": f"unix:{self._folder}/s"}
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self):
        modules = [f"{self._sink}room"]
        if self._delay:
            loop = f"source=far.monitor sink=room latency_msec={round(self._delay * 1000)} adjust_time=0"
            modules += [f"{self._sink}far", f"module-loopback {loop}"]
        script = [f"load-module {module}" for module in modules]
        script += [f"set-default-sink {'far' if self._delay else 'room'}", "set-default-source room.monitor"]
        script += [f"load-module module-native-protocol-unix socket={self._folder}/s auth-anonymous=1"]
        (self._folder / "room.pa").write_text("\n".join(script) + "\n")
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "-F", self._folder / "room.pa"],
            env={"PATH": os.environ["PATH"], "HOME": self._folder, "XDG_RUNTIME_DIR": self._folder},
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + START_SECONDS
        while self._run("pactl", "info", check=False).returncode:
            assert time.monotonic() < deadline and self._server.poll() is None, "PulseAudio did not start"
            time.sleep(0.05)

    def stop(self):
        if self._server:
            self._server.kill()
            self._server.wait()
            (self._folder / "s").unlink(missing_ok=True)
            self._server = None

    def add_speakerphone(self, name):
        """A second loudspeaker and microphone, which hear only each other: 48 kHz out, and 16 kHz in."""
        named = f"_properties=device.description={name}"
        self._run("pactl", "load-module", *f"{self._sink}phone sink{named}".split())
        microphone = f"module-remap-source master=phone.monitor source_name=ear rate=16000 source{named}"
        self._run("pactl", "load-module", *microphone.split())
        self._run("pactl", "set-default-source", "room.monitor")
        self._run("pactl", "set-default-sink", "room")

    def mute(self, muted):
        self._run("pactl", "set-source-mute", "room.monitor", str(int(muted)))

    def play(self, samples):
        """Sound mono or [frames, channels] at 16 kHz in the room. Returns when it is over."""
        channels = samples.shape[1] if samples.ndim == 2 else 1
        command = ("paplay", *_RAW, f"--channels={channels}", "--latency-msec=100", "--device=room")
        self._run(*command, input=samples.astype("<f4").tobytes())

    def say(self, text, voice="flite-slt"):
        self.play(speak(text, voice))

    def await_quiet(self, seconds):
        """Returns once so much of the room's sound has been silence, however long that takes to play."""
        quiet, frames = threading.Event(), 0

        def listen(block):
            nonlocal frames
            frames = frames + len(block) if np.abs(block).max() < QUIET else 0
            if frames >= seconds * SAMPLE_RATE:
                quiet.set()

        with self.tape() as tape:
            tape.listener = listen
            assert quiet.wait(60), "the room never fell quiet"

    def tape(self):
        return Tape(self)

    def _run(self, *command, check=True, input=None):
        environment = os.environ | self.env
        return subprocess.run(
            command, env=environment, capture_output=True, check=check, input=input, timeout=60
        )


class Tape:
    """Records the room while it is entered, and passes each block to `listener` as it arrives."""

    FRAMES = SAMPLE_RATE // 100

    def __init__(self, room):
        self._room = room
        self._blocks = []
        self.listener = None

    def __enter__(self):
        self._recorder = subprocess.Popen(
            ["parec", *_RAW, "--channels=1", "--latency-msec=20", "--device=room.monitor"],
            env=os.environ | self._room.env,
            stdout=subprocess.PIPE,
        )
        self._take()  # Only now is it rolling.
        self._thread = threading.Thread(target=self._record, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._recorder.kill()
        self._thread.join()
        self._recorder.communicate()

    def __len__(self):
        return len(self._blocks) * self.FRAMES

    def samples(self, start=0):
        return np.concatenate(self._blocks[start // self.FRAMES :])

    def _take(self):
        data = self._recorder.stdout.read(4 * self.FRAMES)
        if whole := len(data) == 4 * self.FRAMES:
            self._blocks.append(np.frombuffer(data, "<f4"))
        return whole

    def _record(self):
        while self._take():
            if self.listener:
                self.listener(self._blocks[-1])
