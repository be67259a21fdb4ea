"""`voicegm service`, with stand-ins for systemctl and loginctl as the only programs on the PATH."""

import getpass
import shutil
import subprocess
import sys

import pytest

from voicegm.cli.main import main
from voicegm.cli.service import unit_text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
ANALYZE = shutil.which("systemd-analyze")


class System:
    def __init__(self, root):
        self.programs = root / "bin"
        self.programs.mkdir()
        self.unit = root / "config/systemd/user/voicegm.service"
        self._log = root / "calls"
        self._log.touch()

    def provide(self, name, behaviour="exit 0"):
        (self.programs / name).write_text(f'#!/bin/sh\necho "{name} $*" >> "{self._log}"\n{behaviour}\n')
        (self.programs / name).chmod(0o755)

    @property
    def calls(self):
        return self._log.read_text().splitlines()


@pytest.fixture
def system(tmp_path, monkeypatch):
    system = System(tmp_path)
    monkeypatch.setenv("PATH", str(system.programs))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)
    system.provide("systemctl")
    system.provide("loginctl")
    return system


def test_install_lingers_enables_and_starts(system, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGM_HOME", "my games")
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:3128")
    monkeypatch.setenv("HF_ENDPOINT", "http://127.0.0.1:8000")
    monkeypatch.setenv("SOME_TOKEN", "private")
    assert main(["service", "install"]) == 0
    assert system.calls[1:] == [
        f"loginctl --no-ask-password enable-linger {getpass.getuser()}",
        "systemctl --user daemon-reload",
        "systemctl --user enable voicegm.service",
        "systemctl --user restart voicegm.service",
    ]
    unit = system.unit.read_text()
    assert 'voicegm" listen\nRestart=always' in unit
    assert 'Environment="https_proxy=http://127.0.0.1:3128"' in unit and "HF_ENDPOINT=" in unit
    assert f'Environment="VOICEGM_HOME={tmp_path}/my games"' in unit
    assert "SOME_TOKEN" not in unit


def test_lingering_that_is_on_is_left_alone(system):
    system.provide("loginctl", "echo Linger=yes")
    assert main(["service", "install"]) == 0
    assert not any("enable-linger" in call for call in system.calls)


def test_refused_lingering_gives_the_exact_command(system, capsys):
    system.provide("loginctl", "echo Access denied >&2; exit 1")
    assert main(["service", "install"]) == 0
    printed = capsys.readouterr().out
    assert "Access denied" in printed and f"sudo loginctl enable-linger {getpass.getuser()}" in printed


def test_without_systemd_the_unit_is_written_and_the_cause_is_named(system, capsys):
    shutil.rmtree(system.programs)
    assert main(["service", "install"]) == 1
    assert "this computer has no systemctl" in capsys.readouterr().err
    assert system.unit.exists()
    assert main(["service", "uninstall"]) == 0
    assert not system.unit.exists()


def test_uninstall_stops_the_service_and_can_be_repeated(system):
    statuses = [main(["service", action]) for action in ("install", "install", "uninstall", "uninstall")]
    assert statuses == [0, 0, 0, 0]
    assert system.calls.count("systemctl --user disable --now voicegm.service") == 1
    assert not system.unit.exists()


@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_a_unit_that_the_user_wrote_is_left_alone(system, action):
    system.unit.parent.mkdir(parents=True)
    system.unit.write_text("[Service]\n")
    assert main(["service", action]) == 1
    assert system.unit.read_text() == "[Service]\n"


@pytest.mark.skipif(not ANALYZE, reason="needs systemd-analyze")
def test_systemd_reads_awkward_paths_and_values_as_they_were_meant(tmp_path):
    program = tmp_path / "100% $fun é" / "voicegm"
    program.parent.mkdir()
    program.touch(mode=0o755)
    value = 'a "b" \\c %h $d\nExecStartPre=x'
    (unit := tmp_path / "voicegm.service").write_text(unit_text(program, {"VOICEGM_HOME": value}))
    report = subprocess.run(
        [ANALYZE, "verify", "--man=no", unit],
        env={"SYSTEMD_LOG_LEVEL": "debug"},
        capture_output=True,
        text=True,
    )
    assert report.returncode == 0, report.stderr
    assert f"Environment: VOICEGM_HOME={value}\n" in report.stdout


@pytest.mark.parametrize("member", [False, True])
def test_a_user_outside_the_sound_cards_group_is_told_how_to_join(
    system, tmp_path, monkeypatch, capsys, member
):
    (card := tmp_path / "pcmC0D0c").touch()
    group = card.stat().st_gid
    monkeypatch.setattr("voicegm.cli.service.SOUND_CARDS", tmp_path)
    for name, value in {"getuid": 1000, "getgid": group + 1, "getgroups": [group] * member}.items():
        monkeypatch.setattr(f"os.{name}", lambda value=value: value)
    assert main(["service", "install"]) == 0
    assert (f"sudo usermod -aG {card.group()} " in capsys.readouterr().out) != member
