"""A slow machine inside this one, on Linux: one core, which a command has for only a share of the time."""

import contextlib
import os
import signal
import subprocess
import sys
import time

PERIOD = 0.012
"""Seconds. Short against a block of sound, so that nothing is done at full speed between two stops."""


def confine(share: float) -> list[str]:
    """Put it before a command."""
    return [sys.executable, "-I", __file__, str(share)]


def _govern(group: int, share: float) -> None:
    """Time that the group gets by a late stop is taken from it afterwards."""
    while os.getppid() == group:
        began = time.perf_counter()
        os.killpg(group, signal.SIGCONT)
        time.sleep(PERIOD * share)
        os.killpg(group, signal.SIGSTOP)
        time.sleep((time.perf_counter() - began) * (1 / share - 1))
    os.killpg(group, signal.SIGCONT)


if __name__ == "__main__":
    if sys.argv[1] == "govern":
        with contextlib.suppress(ProcessLookupError):
            _govern(os.getppid(), float(sys.argv[2]))
    else:
        os.setpgid(0, 0)
        subprocess.Popen([sys.executable, "-I", __file__, "govern", sys.argv[1]], process_group=0)
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        os.execv(sys.argv[2], sys.argv[2:])
