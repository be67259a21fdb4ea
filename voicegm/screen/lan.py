"""How a tablet or TV finds the screen: this machine's addresses, and the link as a QR code."""

import io
from ipaddress import IPv4Address

import netifaces
import segno

VIRTUAL_ADAPTERS = (
    "br-", "bridge", "docker", "podman", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg",
)  # fmt: skip
QUIET_ZONE = 2


def lan_addresses() -> list[str]:
    """This machine's private IPv4 addresses, with the default route's first. No packet is sent."""
    routes = netifaces.gateways().get("default")
    default = routes.get(netifaces.AF_INET, ())[1:] if isinstance(routes, dict) else ()
    found = [
        (adapter not in default, adapter.lower().startswith(VIRTUAL_ADAPTERS), entry["addr"])
        for adapter, families in netifaces.allifaddresses().items()
        for entry in families.get(netifaces.AF_INET, ())
        if _is_local_network(IPv4Address(entry["addr"]))
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]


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
