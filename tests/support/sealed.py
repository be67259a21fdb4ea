"""A network with no way out, which notes every packet that was meant for one. Linux only.

It is a network namespace whose only interface is loopback. Every address is routed there, so what native code
sends is seen just as what Python sends is, and none of it leaves.
"""

import ipaddress
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS = ("unshare", "nsenter", "ip", "mount")
OWN_ADDRESSES = ("192.0.2.1", "2001:db8::1")
"""From the ranges kept for examples. With none, a library might see that it is offline, and not try."""
_SEARCH_PATH = f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin"
_DNS_PORT, _TCP, _UDP, _EVERY_PROTOCOL = 53, 6, 17, 3


class SealedNetwork:
    """A context manager. A command that starts with `enter` runs inside it."""

    address = OWN_ADDRESSES[0]

    def __enter__(self):
        user = [] if os.geteuid() == 0 else ["--user"]
        unshare = ["unshare", "--net", "--mount", *(["--map-root-user"] if user else [])]
        self._watcher = subprocess.Popen(
            [*unshare, sys.executable, "-I", __file__],
            env={"PATH": _SEARCH_PATH},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self._watcher.stdout.readline() == "sealed\n", "the network namespace could not be made"
        target = f"--target={self._watcher.pid}"
        self.enter = ["nsenter", target, "--net", "--mount", *user, "--preserve-credentials", "--wd=."]
        return self

    def __exit__(self, *_):
        self._watcher.communicate()

    def attempts(self):
        """Each name looked up, and each address but loopback that was sent a packet, so far."""
        print(file=self._watcher.stdin, flush=True)
        return set(self._watcher.stdout.readline().split())


def why_impossible():
    if sys.platform != "linux":
        return "network namespaces need Linux"
    if missing := [program for program in PROGRAMS if not shutil.which(program, path=_SEARCH_PATH)]:
        return f"a sealed network needs {', '.join(missing)}"
    if os.geteuid() and subprocess.run(["unshare", "--net", "--map-root-user", "true"]).returncode:
        return "this user may not make a network namespace"
    return ""


def bare_environment(home):
    """A family's. Libraries keep quiet where they see that they run in CI, or have been told to."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}


def _seal():
    def run(*command):
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    assert not run("ip", "link", "show", "up"), "this is not a fresh network namespace"
    run("ip", "link", "set", "lo", "up")
    for family, address in zip(("-4", "-6"), OWN_ADDRESSES, strict=True):
        if family == "-4" or Path("/proc/net/if_inet6").exists():
            run("ip", family, "address", "add", address, "dev", "lo")
            run("ip", family, "route", "add", "local", "default", "dev", "lo")
    # A resolver behind a Unix socket would look names up from outside.
    files = {"/etc/resolv.conf": "nameserver 127.0.0.1\n", "/etc/nsswitch.conf": "hosts: files dns\n"}
    for path in filter(os.path.exists, files):
        with tempfile.NamedTemporaryFile("w") as file:
            print(files[path], file=file, flush=True)
            run("mount", "--bind", file.name, path)
    for folder in filter(os.path.isdir, ("/run/nscd", "/run/systemd/resolve", "/run/avahi-daemon")):
        run("mount", "-t", "tmpfs", "none", folder)


def _attempt(packet):
    """What an IP packet was after, or None if that was loopback."""
    if packet[0] >> 4 == 4:
        protocol, address, payload = packet[9], packet[16:20], packet[(packet[0] & 15) * 4 :]
    else:
        protocol, address, payload = packet[6], packet[24:40], packet[40:]
    if protocol in (_TCP, _UDP) and int.from_bytes(payload[2:4]) == _DNS_PORT:
        labels, rest = [], payload[20:] if protocol == _UDP else b""
        while rest and rest[0]:
            labels.append(rest[1 : 1 + rest[0]].decode(errors="replace"))
            rest = rest[1 + rest[0] :]
        return f"dns:{'.'.join(labels)}"
    destination = ipaddress.ip_address(address)
    return None if destination.is_loopback else str(destination)


def _watch():
    _seal()
    wire = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(_EVERY_PROTOCOL))
    print("sealed", flush=True)
    seen = set()
    while True:
        if wire in select.select([wire, sys.stdin], [], [])[0]:
            seen.add(_attempt(wire.recv(512)))
        elif sys.stdin.readline():
            print(*filter(None, seen), flush=True)
        else:
            return


if __name__ == "__main__":
    _watch()
