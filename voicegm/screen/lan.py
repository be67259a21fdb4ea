"""How a tablet or TV finds the screen: this machine's addresses, and the link as a QR code."""

import io
from ipaddress import IPv4Address

import ifaddr
import segno

VIRTUAL_ADAPTERS = (
    "br-",
    "docker",
    "podman",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vmnet",
    "wg",
)
QUIET_ZONE = 2


def lan_addresses() -> list[str]:
    """This machine's private IPv4 addresses, the likeliest home network first. Sends nothing."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_local_network(IPv4Address(ip.ip))
    ]
    return [address for *_, address in sorted(found)]


def _is_local_network(address: IPv4Address) -> bool:
    return not (address.is_global or address.is_loopback or address.is_link_local or address.is_unspecified)


def qr_text(link: str) -> str:
    """The link as a QR code in block characters, for a terminal."""
    out = io.StringIO()
    segno.make_qr(link).terminal(out, compact=True, border=QUIET_ZONE)
    return out.getvalue()


def qr_svg(link: str) -> bytes:
    out = io.BytesIO()
    segno.make_qr(link).save(out, kind="svg", border=QUIET_ZONE, light="white", omitsize=True)
    return out.getvalue()
