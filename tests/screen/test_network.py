"""The links under `--lan`: their addresses, their secret and their certificate."""

import asyncio
import contextlib
import json
import os
import ssl
import subprocess
import sys

import aiohttp
import pytest

from tests.screen.served import PATIENCE
from tests.support.sealed import SealedNetwork, why_impossible
from voicegm.core.errors import UserError
from voicegm.runtime.open_screen import open_screen
from voicegm.screen import certificate, link, network, server
from voicegm.store.settings import Settings

ADAPTERS = {
    "vboxnet0": "192.168.56.1", "bridge100": "192.168.64.1", "vpn0": "169.254.3.4", "eth9": "10.1.0.7",
    "wlan0": "172.20.1.20", "ppp0": "192.0.0.9",
}  # fmt: skip


def is_private(path):
    """Windows has no file modes. There the user's own folder keeps a file private."""
    return os.name != "posix" or path.stat().st_mode & 0o077 == 0


@pytest.mark.skipif(bool(why_impossible()), reason=why_impossible())
def test_the_default_routes_address_comes_first_and_a_public_one_never():
    steps = [
        f"ip link add {name} type bridge; ip address add {address}/24 dev {name}; ip link set {name} up"
        for name, address in ADAPTERS.items()
    ]
    steps += ["ip route del local default dev lo", "ip route add default via 172.20.1.1 dev wlan0"]
    program = "from voicegm.screen.lan import lan_addresses; print(*lan_addresses())"
    with SealedNetwork() as sealed:
        subprocess.run(
            [*sealed.enter, "sh", "-ec", "PATH=$PATH:/usr/sbin:/sbin; " + "; ".join(steps)], check=True
        )
        found = subprocess.check_output([*sealed.enter, sys.executable, "-c", program], text=True).split()
    assert found == ["172.20.1.20", sealed.address, "10.1.0.7", "192.168.56.1", "192.168.64.1"]


def test_with_no_network_it_starts_all_the_same_and_prints_links_and_advice_later(monkeypatch, capsys):
    addresses, printed = [], []
    monkeypatch.setattr(network, "lan_addresses", addresses.copy)
    monkeypatch.setattr(network, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(network, "LONELY_SECONDS", 0.05)

    async def until_printed(text):
        while text not in "".join(printed):
            printed.append(capsys.readouterr().err)
            await asyncio.sleep(0.01)

    async def main():
        screen, own = await open_screen(Settings(lan=True, port=0), print)
        async with contextlib.AsyncExitStack() as stack, asyncio.timeout(PATIENCE):
            stack.push_async_callback(screen.close)
            client = await stack.enter_async_context(aiohttp.ClientSession())
            await until_printed("not on a local network")
            addresses.append("127.0.0.1")
            await until_printed(f"On a tablet or TV: {own}")
            assert (await client.get(screen.network.secure_link(), ssl=False)).status == 200
            await until_printed("firewall")
            await asyncio.sleep(0.1)

    asyncio.run(main())
    assert ("".join(printed) + capsys.readouterr().err).count("firewall") == 1


def test_the_secret_is_kept_privately_until_it_is_renewed_or_damaged(tmp_path):
    path, first = tmp_path / "link.json", link.kept_secret()
    assert link.kept_secret() == first and is_private(path)
    assert json.loads(path.read_text()) == {"version": 1, "secret": first}
    link.forget_link()
    secrets = {first, link.kept_secret()}
    for damage in (b"", b"\xff", b'{"version": 1, "secret": ""}', b'{"version": 1, "secret": "\xff"}'):
        path.write_bytes(damage)
        secrets.add(link.kept_secret())
    assert [len(secret) for secret in secrets] == [link.LENGTH] * 6


def test_a_link_file_from_a_later_release_is_named_and_left_alone(tmp_path):
    (tmp_path / "link.json").write_text('{"version": 2}')
    with pytest.raises(UserError, match="version 2"):
        link.kept_secret()
    assert (tmp_path / "link.json").read_text() == '{"version": 2}'


def test_the_certificate_is_kept_private_and_made_afresh_only_for_a_new_address_or_damage(tmp_path):
    path = tmp_path / "certificate.pem"

    def kept(address):
        certificate.kept_certificate([address])
        return path.read_bytes()

    home = kept("192.168.1.20")
    assert kept("192.168.1.20") == home and is_private(path)
    away = kept("10.0.0.7")
    assert away != home and kept("192.168.1.20") == away
    path.write_bytes(away[:-200])
    assert len(kept("10.0.0.7")) > len(away) - 100


def test_a_users_own_certificate_is_served_under_its_name_or_its_fault_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.1"])
    certificate.kept_certificate(["127.0.0.1"])
    public, _, secret = (tmp_path / "certificate.pem").read_text().partition("-----BEGIN PRIVATE")
    chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
    chain.write_text(public)
    for given, fault in [(None, "with its own key"), (key, "no such file")]:
        with pytest.raises(UserError, match=fault):
            certificate.own_certificate(chain, given)
    key.write_text(f"-----BEGIN PRIVATE{secret}")

    async def main():
        screen = server.Screen(print, 0, True, certificate.own_certificate(chain, key))
        await screen.start()
        async with aiohttp.ClientSession() as client:
            reply = await client.get(screen.network.join_link, ssl=ssl.create_default_context(cafile=chain))
        await screen.close()
        assert (reply.status, screen.network.join_link[:18]) == (200, "https://localhost:")

    asyncio.run(main())
