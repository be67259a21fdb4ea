import platform
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"


def _installed(script):
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip("the emulators are set up for Linux on x86-64")
    subprocess.run([SCRIPTS / script, "install"], check=True)
    return [SCRIPTS / script]


@pytest.fixture(scope="session")
def windows():
    """The command for Windows' Python."""
    return _installed("windows")


@pytest.fixture(scope="session")
def arm():
    return _installed("arm")
