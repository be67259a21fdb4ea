"""`scripts/setup` installs the satellite's library only when a satellite is named."""

import os
import subprocess
from pathlib import Path

import pytest

SETUP = Path(__file__).parents[2] / "scripts" / "setup"
STUBS = {"uv": 'echo "$@"', "dpkg-query": "echo installed"}


@pytest.mark.skipif(os.name != "posix", reason="needs bash")
@pytest.mark.parametrize(
    ("arguments", "settings", "wanted"),
    [
        (["play"], None, False),
        (["play"], b'# satellite = "a"', False),
        (["play", "--satellite=a"], None, True),
        (["doctor"], b'rate = 1\r\nsatellite = "a"', True),
        (["doctor"], 'Satellite="a"'.encode("utf-16"), True),
    ],
)
def test_the_extra(tmp_path, arguments, settings, wanted):
    for name, script in STUBS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    if settings:
        (tmp_path / "settings.toml").write_bytes(settings)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "VOICEGM_HOME": str(tmp_path)}
    said = subprocess.check_output([SETUP, "run", "voicegm", *arguments], env=environment, text=True)
    assert said.endswith(f"run {'--extra satellite ' * wanted}voicegm {' '.join(arguments)}\n")
