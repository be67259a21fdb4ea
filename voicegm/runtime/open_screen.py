"""Starts the screen's server, and prints its links."""

import contextlib
import sys

from voicegm.core.errors import UserError
from voicegm.runtime.ports import Post
from voicegm.screen.certificate import own_certificate
from voicegm.screen.lan import qr_text
from voicegm.screen.network import Network
from voicegm.screen.server import Screen
from voicegm.store.settings import Settings

DEFAULT_PORTS = (8737, 8739, 8741, 0)
"""The first that is free. They are tried in a fixed order, so that the link stays the same."""
NO_NETWORK = "This computer is not on a local network. Links for other devices will follow when it is."


async def open_screen(settings: Settings, post: Post) -> tuple[Screen, str]:
    """Also gives the link to open on this machine."""
    certificate = None
    if settings.lan and settings.certificate:
        certificate = own_certificate(settings.certificate, settings.certificate_key)

    async def start(port: int) -> tuple[Screen, str]:
        screen = Screen(post, port, settings.lan, certificate, _print_news)
        link = await screen.start()
        print(f"The table screen is at {link}", file=sys.stderr, flush=True)
        if settings.lan:
            _print_news(screen.network)
        return screen, link

    *preferred, last = DEFAULT_PORTS if settings.port is None else (settings.port,)
    for port in preferred:
        with contextlib.suppress(UserError):
            return await start(port)
    return await start(last)


def _print_news(network: Network) -> None:
    print(network.advice or "\n".join(_invitation(network)), file=sys.stderr, flush=True)


def _invitation(network: Network) -> list[str]:
    if not network.links:
        return [NO_NETWORK]
    first, *others = network.links
    lines = [f"On a tablet or TV: {first}", qr_text(first)]
    if secure := network.secure_link():
        warning = "" if network.trusted else " (the browser will warn; the QR code shows what to tap)"
        lines += [f"For a microphone or a phone each{warning}: {secure}", qr_text(network.join_link)]
    return lines + [f"If that address cannot be reached, try {link}" for link in others]
