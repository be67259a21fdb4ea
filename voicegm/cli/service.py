"""`voicegm service`: run `voicegm listen` from power-on, as a systemd user service."""

import argparse
import contextlib
import getpass
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from voicegm.cli import Commands
from voicegm.core.errors import UserError
from voicegm.store.disk import cause, write_atomically

UNIT = "voicegm.service"
COMMAND_SECONDS = 30
SOUND_CARDS = Path("/dev/snd")

_MARK = "# Written by `voicegm service install`. To change it, use `systemctl --user edit voicegm`."
_LINGERING = "Lingering is on, so it runs with nobody logged in."
_SOUND_SERVERS = "pipewire.service pipewire-pulse.service wireplumber.service pulseaudio.service"
_FOLDER_VARIABLES = ("VOICEGM_HOME", "VOICEGM_VOSK_MODEL")
_CARRIED = re.compile(
    r"VOICEGM_\w+|XDG_(?:DATA|CONFIG|CACHE)_HOME|PATH|HF_ENDPOINT|HF_HUB_(?:OFFLINE|DOWNLOAD_TIMEOUT)"
    r"|(?i:(?:HTTPS?|ALL|NO)_PROXY)|(?:REQUESTS|CURL)_CA_BUNDLE|SSL_CERT_(?:FILE|DIR)|(?:UV|PIP)_\w*INDEX\w*",
    re.ASCII,
)
"""The service must find the same files, programs and mirrors as the shell that installed it."""


class _Failed(Exception):
    """A system command failed. The message is what it said."""


def register(commands: Commands) -> None:
    parser = commands.add_parser("service", help="start `voicegm listen` whenever this computer starts")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    actions.add_parser("install", help="write and start a systemd user service").set_defaults(run=_install)
    actions.add_parser("uninstall", help="stop the service and remove it").set_defaults(run=_uninstall)


def unit_text(program: Path, environment: Mapping[str, str]) -> str:
    variables = "".join(f"Environment={_quoted(f'{name}={value}')}\n" for name, value in environment.items())
    return f"""\
{_MARK}
[Unit]
Description=voicegm, waiting for "hey game master"
After={_SOUND_SERVERS}
# Never give up: the microphone may be plugged in much later.
StartLimitIntervalSec=0

[Service]
ExecStart={_quoted(str(program))} listen
Restart=always
RestartSec=5
{variables}
[Install]
WantedBy=default.target
"""


def _install(_: argparse.Namespace) -> int:
    path = _unit_path()
    try:
        write_atomically(path, os.fsencode(unit_text(_program(), _environment())))
    except OSError as error:
        raise UserError(f"Could not write {path}: {cause(error)}.") from error
    print(f"Wrote {path}.")
    # Lingering comes first, as it starts the user's systemd where a login has not.
    lingering = _see_to_lingering()
    try:
        for action in (["daemon-reload"], ["enable", UNIT], ["restart", UNIT]):
            _run("systemctl", "--user", *action)
    except _Failed as failure:
        raise UserError(
            f"The service could not be started ({failure}). It needs systemd, and a login as this user "
            f"without sudo or su. Then run: systemctl --user enable --now {UNIT}\n{lingering}"
        ) from failure
    print(f"The service has been started. To see what it says: journalctl --user-unit {UNIT} -f\n{lingering}")
    if advice := _group_advice():
        print(advice)
    return 0


def _uninstall(_: argparse.Namespace) -> int:
    path = _unit_path()
    if not path.exists():
        print("The service is not installed.")
        return 0
    try:
        if shutil.which("systemctl"):
            _run("systemctl", "--user", "disable", "--now", UNIT)
        path.unlink()
        if shutil.which("systemctl"):
            _run("systemctl", "--user", "daemon-reload")
    except (_Failed, OSError) as failure:
        raise UserError(f"The service could not be removed ({failure}).") from failure
    print("The service has been removed. Lingering is as it was; `loginctl disable-linger` turns it off.")
    return 0


def _see_to_lingering() -> str:
    """Turn lingering on if it is off, and say how it stands."""
    user = getpass.getuser()
    with contextlib.suppress(_Failed):
        if _run("loginctl", "show-user", user, "--property=Linger") == "Linger=yes":
            return _LINGERING
    try:
        _run("loginctl", "--no-ask-password", "enable-linger", user)
    except _Failed as failure:
        return (
            f"Lingering could not be turned on ({failure}). Without it, the service and its sound stop "
            f"at logout. Run: sudo loginctl enable-linger {shlex.quote(user)}"
        )
    return _LINGERING


def _group_advice() -> str:
    """Someone at the keyboard is lent the sound cards. With nobody logged in, only their group has them."""
    card = next(SOUND_CARDS.glob("pcm*"), None)
    if sys.platform == "win32" or card is None or not os.getuid():
        return ""
    if card.stat().st_gid in (os.getgid(), *os.getgroups()):
        return ""
    group, user = card.group(), getpass.getuser()
    return (
        f"With nobody logged in, only the group {group} may use the sound cards, and {user} is not in it. "
        f"Run: sudo usermod -aG {group} {shlex.quote(user)}, and restart the computer."
    )


def _run(*command: str) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=COMMAND_SECONDS,
        )
    except FileNotFoundError as error:
        raise _Failed(f"this computer has no {command[0]}") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _Failed(f"{command[0]} did not run to its end") from error
    if done.returncode:
        raise _Failed(" ".join(done.stderr.split()) or f"{command[0]} failed with status {done.returncode}")
    return done.stdout.strip()


def _unit_path() -> Path:
    if sys.platform != "linux":
        raise UserError(
            "The service needs Linux with systemd. Here, add `voicegm listen` to your login items."
        )
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    path = config / "systemd" / "user" / UNIT
    if path.is_file() and not path.read_bytes().startswith(_MARK.encode()):
        raise UserError(
            f"{path} was not written by voicegm, so it has been left as it is. Move it away first."
        )
    return path


def _program() -> Path:
    beside_python = Path(sys.executable).with_name("voicegm")
    if not (found := beside_python if beside_python.is_file() else shutil.which("voicegm")):
        raise UserError("The voicegm command is not on the PATH, so the service would not find it.")
    if re.search(r"""["'\\\x00-\x1f]""", str(found)):
        raise UserError(f"systemd cannot run {found}, as its path has a quotation mark or a backslash in it.")
    return Path(found).absolute()


def _environment() -> dict[str, str]:
    """A service starts in the home folder, so folders are made absolute."""
    carried = {
        name: value for name, value in sorted(os.environ.items()) if value and _CARRIED.fullmatch(name)
    }
    folders = {
        name: str(Path(carried[name]).expanduser().absolute())
        for name in _FOLDER_VARIABLES
        if name in carried
    }
    return carried | folders | {"PYTHONUNBUFFERED": "1"}


def _quoted(text: str) -> str:
    """As systemd reads it, where % starts a specifier."""
    escaped = re.sub(r'["\\\x00-\x1f]', lambda match: f"\\x{ord(match[0]):02x}", text)
    return f'"{escaped.replace("%", "%%")}"'
